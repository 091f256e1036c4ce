import { readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { claimFolder, writeReport } from "../../pipeline/engine/run-folder.js";
import { packagePath } from "../../pipeline/records/package-files.js";
import { hasChromium, openPage } from "../support/browser.js";
import { cli } from "../support/cli.js";
import { scratch } from "../support/files.js";
import { shareSynthesis } from "../support/shared-synthesis.js";
import { judgesOf, sampleReport } from "./sample-report.js";

shareSynthesis();

const PHONE = { width: 375, height: 700 };
const DESKTOP = { width: 1400, height: 900 };

async function pageOf(judges: string[]) {
  const folder = scratch();
  const output = await claimFolder(folder, { job: { kind: "sample" }, files: [] });
  await output.save(() => writeReport(output, sampleReport(judges), { simulated: true }));
  return join(folder, "report.html");
}

/** Runs in the page. Lists chart text that overlaps other text, or is cut off. */
function misplacedText() {
  const pictures = document.body ? document.querySelectorAll(".picture > svg") : [document.documentElement];
  return [...pictures].flatMap((svg) => {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")]
      .map((node) => ({ text: node.textContent, box: node.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0);
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    return texts.flatMap(({ text, box }, at) => {
      const isWhole =
        shared(box, frame, "left", "right") > box.width - 2 && shared(box, frame, "top", "bottom") > box.height - 2;
      const hit = texts
        .slice(0, at)
        .filter((other) => shared(box, other.box, "left", "right") > 1 && shared(box, other.box, "top", "bottom") > 2);
      return [...(isWhole ? [] : [`${text} is cut off`]), ...hit.map((other) => `${text} hits ${other.text}`)];
    });
  });
}

/** Runs in the page. Lists the tables with a cell that lies beyond the right edge of the screen. */
function hiddenCells() {
  return [...document.querySelectorAll(".table-box")]
    .filter((box) => [...box.querySelectorAll("td")].some((cell) => cell.getBoundingClientRect().right > innerWidth))
    .map((box) => box.ariaLabel);
}

async function expectToFit(page) {
  for (const viewport of [DESKTOP, { width: 768, height: 900 }, PHONE]) {
    await page.setViewportSize(viewport);
    await page.$$eval("details", (all) => all.map((details) => details.toggleAttribute("open", true)));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
    expect(await page.evaluate(misplacedText)).toEqual([]);
  }
}

describe.skipIf(!hasChromium)("the report's page in Chromium", () => {
  it("shows the demo's grid with charts that agree with its advice, and its figures on a phone", async () => {
    const out = scratch();
    expect((await cli(["run", packagePath("data/studies/demo.yaml"), "--limit", "30", "--out", out])).code).toBe(0);
    const { page, errors, requests } = await openPage(join(out, "report.html"));
    await expectToFit(page);
    expect(await page.locator("main > section > figure").count()).toBe(readdirSync(join(out, "charts")).length);
    expect(await page.evaluate(hiddenCells)).toEqual([]);
    expect(await page.locator(".points li").first().innerText()).toMatch(/^Use careful/);
    // rules:schema has a scale of its own, so it may stand beside the others only on balanced accuracy.
    const charts = await page.$$eval("section > figure", (all) =>
      all.map((figure) => [figure.querySelector("h3").textContent, figure.querySelector(".wide").textContent]),
    );
    const bySlice = charts.filter(([title]) => /by (difficulty|topology|metric)$/.test(title));
    expect(bySlice.map(([title, text]) => [title, text.includes("rules:schema")])).toEqual([
      ["Balanced accuracy by difficulty", true],
      ["Alignment by difficulty", false],
      ["Alignment above the baseline, by metric", false],
      ["Balanced accuracy above a constant answer, by topology", true],
    ]);
    expect({ errors, requests }).toEqual({ errors: [], requests: [] });
  });

  it.each([1, 5, 12])("keeps labels apart and whole, on the page and in chart files, with %i judges", async (count) => {
    const path = await pageOf(judgesOf(count));
    const { page, errors } = await openPage(path);
    await expectToFit(page);
    for (const name of readdirSync(join(path, "../charts"))) {
      await page.goto(pathToFileURL(join(path, "../charts", name)).href);
      expect(await page.locator("parsererror").count()).toBe(0);
      expect(await page.evaluate(misplacedText), name).toEqual([]);
    }
    expect(errors).toEqual([]);
  });

  it("shows users' text as text, on the page and in chart files", async () => {
    const name = `</svg><img src=x>"'&amp;`;
    const path = await pageOf([`${name}\0`]);
    const { page, errors } = await openPage(path);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.locator("td").first().innerText()).toBe(name);
    for (const file of readdirSync(join(path, "../charts"))) {
      await page.goto(pathToFileURL(join(path, "../charts", file)).href);
      expect(await page.locator("parsererror, img").count()).toBe(0);
      expect((await page.locator("text").allTextContents()).join("").replaceAll(" ", "")).toContain(
        name.replace(" ", ""),
      );
    }
    expect(errors).toEqual([]);
  });

  it("is not allowed the network", async () => {
    let asked = 0;
    const server = createServer((_, response) => response.end(String(++asked)));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => void server.close());
    const { page, errors } = await openPage(await pageOf(["a"]));
    await page.evaluate((url) => fetch(url).catch(() => {}), `http://127.0.0.1:${server.address().port}`);
    expect(asked).toBe(0);
    expect(errors.join()).toContain("Content Security Policy");
  });

  it("goes to a section from the contents, and marks it", async () => {
    const { page } = await openPage(await pageOf(judgesOf(3)), { viewport: DESKTOP });
    await page.getByRole("link", { name: "kappa" }).click();
    await expect.poll(() => page.locator(".contents [aria-current]").innerText(), { timeout: 10_000 }).toBe("kappa");
  });

  it("follows a dark theme, but prints dark on light with its folds open", async () => {
    const { page } = await openPage(await pageOf(["a"]), { colorScheme: "dark" });
    const ink = page.locator(".wide text", { hasText: "easy" }).first();
    const brightness = () => ink.evaluate((node) => Number(getComputedStyle(node).fill.match(/\d+/)));
    expect(await brightness()).toBeGreaterThan(200);
    await page.evaluate(() =>
      addEventListener("beforeprint", () => (window.printedOpen = document.querySelector(".fold").open)),
    );
    await page.pdf();
    expect(await page.evaluate(() => [window.printedOpen, document.querySelector(".fold").open])).toEqual([
      true,
      false,
    ]);
    await page.emulateMedia({ media: "print" });
    expect(await brightness()).toBeLessThan(50);
  });
});
