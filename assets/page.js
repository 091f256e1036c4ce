// The report: marks the current section in the contents, and unfolds everything for printing.
import { find, findAll } from "./elements.js";

const links = findAll("a", ".contents *");

function markCurrentSection() {
  const begun = links.filter(
    ({ hash }) => find("section", `[id="${hash.slice(1)}"]`).getBoundingClientRect().top < innerHeight / 3,
  );
  const current = begun.at(-1) ?? links[0];
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
}
addEventListener("scroll", markCurrentSection, { passive: true });
markCurrentSection();

/** @type {HTMLDetailsElement[]} */
let opened = [];
addEventListener("beforeprint", () => {
  opened = findAll("details", ".fold:not([open]), .case-verdict:not([open])");
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
