// The report: marks the current section in the contents, readies tables for a phone, and unfolds everything for printing.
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

/** On a phone, the rows of a table with more columns than this are set as cards, where each cell bears its heading. */
const MOST_ABREAST = 3;
for (const table of findAll("table", ".table-box > *")) {
  const headings = [...table.querySelectorAll("th")].map(({ textContent }) => textContent ?? "");
  if (headings.length <= MOST_ABREAST) continue;
  table.classList.add("cards");
  for (const cell of table.querySelectorAll("td")) cell.dataset.heading = headings[cell.cellIndex];
}

/** @type {HTMLDetailsElement[]} */
let opened = [];
addEventListener("beforeprint", () => {
  opened = findAll("details", ".fold:not([open], .conversation *), .case-verdict:not([open])");
  for (const details of opened) details.open = true;
});
addEventListener("afterprint", () => {
  for (const details of opened) details.open = false;
});
