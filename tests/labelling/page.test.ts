import { describe, expect, it } from "vitest";
import { hasChromium, openPage } from "../support/browser.js";
import { jsonLines } from "../support/files.js";
import { incidentRecord } from "../support/records.js";
import { finishedRun, onPlan, openDesk, press, served, storedLabels } from "./support.js";

const MARKUP = '</p><img src="data:," onerror="document.title=1"> {{query}}';
const PATIENCE = 120_000;

describe.skipIf(!hasChromium)("the labelling page", { timeout: PATIENCE }, () => {
  it("is worked by keyboard, and loses nothing to a reload in mid-work", async () => {
    const files = { "records.jsonl": jsonLines([0, 1, 2, 3].map((at) => incidentRecord(at, { query: MARKUP }))) };
    const { out } = await finishedRun({ records: 4, files });
    const { desk } = await openDesk(out);
    const items = [...desk.queue().values()];
    const { page, errors } = await openPage((await served(desk)).url);
    await page.getByLabel("Your name").fill("test <b>");
    await press(page, "Enter");
    await onPlan(page, 1);
    expect(await page.locator(".query").textContent()).toBe(MARKUP);
    expect(await page.locator("img, b").count()).toBe(0);

    await press(page, "?", "f", "Escape", "ArrowRight", "p", "3", "5", "n");
    await page.keyboard.type("pu, half a thought");
    await page.reload();
    await onPlan(page, 2);
    expect(await page.locator("#note").inputValue()).toBe("pu, half a thought");
    expect(await page.locator('[aria-pressed="true"]').allInnerTexts()).toEqual(["3 Order", "5 Values"]);
    expect(await page.getByRole("status").textContent()).toBe("1 saved as test <b>");

    await press(page, "p");
    expect(await page.getByRole("alert").textContent()).toContain("only a fail has faults");
    await press(page, "f", "u", "ArrowLeft", "n", "x", "Enter", "ArrowRight", "p");
    await page.getByText("Every plan is labelled").waitFor();
    await press(page, "ArrowLeft", "f");
    expect((await storedLabels(out)).labels).toMatchObject([
      { item: items[0], annotator: "test <b>", pass: true },
      {
        item: items[1],
        pass: false,
        note: "pu, half a thought",
        scores: { sequence: 0, argument_values: 0, tool_selection: 1 },
      },
      { item: items[2], pass: null, note: "x" },
      { item: items[3], pass: false },
    ]);
    expect(errors).toEqual([]);
  });

  it("stays put and says so when saving fails, and serves two annotators at once", async () => {
    const { out } = await finishedRun({ records: 4 });
    const { desk } = await openDesk(out);
    const first = await served(desk, { annotator: "test-a" });
    const { page } = await openPage(first.url, { viewport: { width: 375, height: 700 } });
    await onPlan(page, 1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await press(page, "p");
    await first.close();
    await press(page, "1", "f");
    expect(await page.getByRole("alert").textContent()).toContain("Not saved");
    await onPlan(page, 2);

    await served((await openDesk(out)).desk, { annotator: "test-a" });
    const other = await page.context().browser().newPage();
    await other.goto(`${(await served(desk)).url}?annotator=test-b`);
    await onPlan(other, 1);
    await other.getByRole("button", { name: "Unsure" }).click();
    await onPlan(other, 2);
    await press(page, "f");
    await onPlan(page, 3);
    expect(await page.getByRole("alert").isVisible()).toBe(false);
    expect((await storedLabels(out)).labels).toMatchObject([
      { annotator: "test-a", pass: true },
      { annotator: "test-b", pass: null },
      { annotator: "test-a", pass: false, scores: { tool_selection: 0 } },
    ]);
  });
});
