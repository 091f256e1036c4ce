import type { Page } from "playwright-core";
import { describe, expect, it, vi } from "vitest";
import { hasChromium, openPage } from "../support/browser.js";
import { finishedRun, onPlan, openDesk, press, served } from "./support.js";

/** Longer than the page's pause before a new plan, so that a stray press has had its chance. */
const AFTER_THE_PAUSE_MS = 700;

async function labelling() {
  const { desk, give } = await openDesk((await finishedRun({ records: 12 })).out);
  const { url, close } = await served(desk, { annotator: "test" });
  const { page } = await openPage(url);
  await onPlan(page, 1);
  const items = [...desk.queue().values()];
  const answers = () => items.flatMap((item) => desk.answersOf("test").get(item) ?? []);
  const newTab = async () => {
    const tab = await page.context().newPage();
    await tab.goto(url);
    return tab;
  };
  return { page, answers, newTab, close, items, give };
}

const button = (page: Page, name: string) => page.getByRole("button", { name });
const plain = (pass: boolean | null) => ({ pass, faults: [], note: "" });

async function asksBeforeClosing(page: Page) {
  const asked = new Promise((resolve) => {
    page.once("dialog", (dialog) => resolve(dialog.dismiss().then(() => true)));
    page.once("close", () => resolve(false));
  });
  await page.close({ runBeforeUnload: true });
  return asked;
}

describe.skipIf(!hasChromium)("slips on the labelling page", () => {
  it("gives one label for one gesture", async () => {
    const { page, answers } = await labelling();
    const { x, y } = await button(page, "Pass").boundingBox();
    const shown = (plan: number) => page.getByText(`Plan ${plan} of`).waitFor();
    const click = async (clickCount: number) => {
      await page.mouse.move(x + 20, y + 10);
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
    };
    /** Presses again from inside the page as soon as the next plan appears, however slow the machine is. */
    const echo = (selector: string, event: "click" | "keydown") =>
      page.evaluate(
        ([selector, event]) => {
          const again =
            event === "click"
              ? new MouseEvent(event, { detail: 1 })
              : new KeyboardEvent(event, { key: "p", bubbles: true });
          const observer = new MutationObserver(() => {
            observer.disconnect();
            setTimeout(() => document.querySelector(selector).dispatchEvent(again));
          });
          observer.observe(document.querySelector("#plan"), { childList: true });
        },
        [selector, event],
      );
    const hold = async (key: string, next: number) => {
      await page.keyboard.down(key);
      await onPlan(page, next);
      await page.keyboard.down(key);
      await page.keyboard.up(key);
    };
    const gestures: Record<string, (next: number) => Promise<void>> = {
      "a slow double click": async (next) => {
        await click(1);
        await onPlan(page, next);
        await click(2);
      },
      "a double tap": async (next) => {
        await echo('[data-pass="true"]', "click");
        await click(1);
        await shown(next);
      },
      "a key that bounces": async (next) => {
        await echo("body", "keydown");
        await page.keyboard.press("p");
        await shown(next);
      },
      "Enter and then Space": async (next) => {
        await button(page, "Pass").press("Enter");
        await onPlan(page, next);
        await page.keyboard.press("Space");
      },
      "a held Enter": async (next) => {
        await button(page, "Pass").focus();
        await hold("Enter", next);
      },
      "a held P": (next) => hold("p", next),
    };
    for (const [name, gesture] of Object.entries(gestures)) {
      const before = answers().length;
      await onPlan(page, before + 1);
      await gesture(before + 2);
      await page.waitForTimeout(AFTER_THE_PAUSE_MS);
      expect.soft(answers().length - before, name).toBe(1);
    }
  });

  it("saves an edit to a labelled plan by itself, even as the tab closes", async () => {
    const { page, answers } = await labelling();
    await press(page, "f", "ArrowLeft", "3");
    await vi.waitFor(() => expect(answers()).toEqual([{ pass: false, faults: ["sequence"], note: "" }]), 10_000);
    await press(page, "n");
    await page.keyboard.type("too early");
    await vi.waitFor(() => expect(answers()[0].note).toBe("too early"), 10_000);
    await page.getByText("Saved", { exact: true }).waitFor();
    await page.keyboard.type(", by a step");
    await page.close();
    await vi.waitFor(() => expect(answers()[0].note).toBe("too early, by a step"), 10_000);
  });

  it("shows what is not saved, and asks before closing on it", async () => {
    const { page, answers, close } = await labelling();
    await press(page, "1");
    expect(await asksBeforeClosing(page)).toBe(true);
    await press(page, "1", "p", "ArrowLeft", "2");
    expect(await page.locator("#saved").textContent()).toContain("Not saved");
    expect(await asksBeforeClosing(page)).toBe(true);
    await press(page, "ArrowRight");
    expect(await page.getByRole("alert").textContent()).toContain("only a fail has faults");

    await close();
    await press(page, "2", "n", "x");
    await page.getByRole("alert").getByText("no answer from").waitFor();
    expect(await page.locator("#saved").textContent()).toContain("Not saved");
    expect(await asksBeforeClosing(page)).toBe(true);
    await page.locator("#note").fill("");
    expect(await asksBeforeClosing(page)).toBe(false);
    expect(answers()).toEqual([plain(true)]);
  });

  it("replaces another tab's label only after showing it", async () => {
    const { page, answers, newTab } = await labelling();
    const other = await newTab();
    await onPlan(other, 1);
    await press(other, "3", "n", "x", "Enter", "f", "u", "u");

    await button(page, "Pass").dblclick({ delay: 60 });
    await page.waitForTimeout(AFTER_THE_PAUSE_MS);
    expect(answers()).toEqual([{ pass: false, faults: ["sequence"], note: "x" }, plain(null), plain(null)]);
    expect(await page.getByRole("alert").textContent()).toContain("Fail, Order, “x”");
    await press(page, "p");
    expect(answers()).toEqual([plain(true), plain(null), plain(null)]);
    await onPlan(page, 4);
  });

  it("keeps a label from elsewhere against an edit, a reload and a move", async () => {
    const { page, answers, items, give } = await labelling();
    await press(page, "f", "ArrowLeft");
    give("Test", items[0], true);
    await press(page, "n", "x", "Enter", "ArrowRight");
    expect(answers()).toEqual([plain(true)]);
    await page.reload();
    await onPlan(page, 1);
    expect(await page.getByRole("alert").textContent()).toContain("Pass");
    expect(await page.locator("#note").inputValue()).toBe("x");
    await press(page, "ArrowRight", "ArrowLeft");
    expect(await page.locator("#note").inputValue()).toBe("");
    expect(answers()).toEqual([plain(true)]);
  });
});
