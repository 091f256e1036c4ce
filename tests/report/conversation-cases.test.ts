import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compare } from "../../pipeline/jobs/compare/compare.js";
import type { Message, Plan } from "../../pipeline/records/plan.js";
import { caseConversation } from "../../pipeline/report/cases/conversation.js";
import { gatherCases, withCases } from "../../pipeline/report/cases/gather.js";
import { renderHtml } from "../../pipeline/report/html.js";
import { sampleCases } from "../../pipeline/table/case-sample.js";
import { row, tableOf } from "../analysis/rows.js";
import { call, plan, record } from "../scoring/builders.js";
import { hasChromium, openPage } from "../support/browser.js";
import { jsonLines, scratch } from "../support/files.js";

const PHONE = { viewport: { width: 390, height: 700 } };
const LONG_REASON = `${"The agent never checked the fare rules. ".repeat(45)}So it fails.`;

/** As long as a support trace: a policy of 1,000 words, and 15 exchanges that each have a call with a large result. */
function trace(generator: string, { bookings = 20 } = {}): Plan {
  const output = Array.from({ length: bookings }, (_, at) => ({ booking: `B${at}`, cabin: "economy", bags: at }));
  const calls = Array.from({ length: 15 }, (_, at) => ({
    ...call("find_booking", { page: at }),
    id: `c${at}`,
    output,
  }));
  const messages = calls.flatMap((made, at): Message[] => [
    { role: "user", content: `Request ${at}, for ${generator}.` },
    { role: "assistant", content: "", calls: [made] },
    { role: "tool", content: JSON.stringify(output), callId: made.id },
    { role: "assistant", content: `**Reply ${at}** <img src=x>` },
  ]);
  return { ...plan(calls), generator, messages: [{ role: "system", content: "Be fair. ".repeat(500) }, ...messages] };
}

it("keeps every turn of a huge trace, and trims only its long results", () => {
  const conversation = caseConversation(trace("g", { bookings: 5000 }), record([]));
  expect(conversation?.messages).toHaveLength(61);
  expect(conversation?.messages[3].content).toMatch(/characters trimmed\]$/);
  expect(conversation?.messages.at(-1)?.content).toBe("**Reply 14** <img src=x>");
  expect(JSON.stringify(conversation).length).toBeLessThan(75_000);
});

describe.skipIf(!hasChromium)("cases of conversations", { timeout: 60_000 }, () => {
  const both = (generator: string, reference: number | null, scores: (number | null)[]) =>
    ["keen", "lax"].map((judge, at) => {
      const reason = scores[at] === null ? "Overloaded" : LONG_REASON;
      return row({
        item: `r/${generator}/default/0`,
        record: "r",
        generator,
        judge,
        reference,
        score: scores[at],
        reason,
      });
    });
  const rows = [
    ...both("missed", 0, [0, 1]),
    ...both("alarm", 1, [0, 1]),
    ...both("lost", 1, [1, null]),
    ...both("unchecked", null, [0, 1]),
  ];
  async function open() {
    const cases = await gatherCases(sampleCases(tableOf(rows), { seed: 1 }), {
      eachRow: async (onRow) => rows.forEach(onRow),
      records: [record([])],
      plans: ["missed", "alarm", "lost", "unchecked"].map((name) => trace(name)),
    });
    const report = withCases({ title: "Title", subtitle: "", sections: [] }, cases);
    const html = renderHtml(report, { drawings: new Map(), simulated: false });
    return openPage(join(scratch({ "report.html": html }), "report.html"), PHONE);
  }

  it("lists a judge's own cases, and those that it got wrong", async () => {
    const { page } = await open();
    const listed = async (name: string, label: string) => {
      await page.getByRole("combobox", { name }).selectOption({ label });
      return (await page.locator(".case-list .case-quiet").allTextContents()).sort();
    };
    expect(await listed("Judge", "keen")).toEqual(["alarm", "unchecked"]);
    expect(await listed("Judge", "lax")).toEqual(["lost", "missed", "unchecked"]);
    expect(await listed("Disagreement", "This judge got it wrong")).toEqual(["missed"]);
    expect(await listed("Disagreement", "Judges disagree")).toEqual(["alarm", "missed", "unchecked"]);
  });

  it("opens a whole trace on a phone's screen, calls no unchecked plan correct, and prints long reasons whole", async () => {
    const { page, errors, requests } = await open();
    await page.locator(".case-title", { hasText: "unchecked" }).click();
    const detail = page.locator(".case-detail");
    expect((await detail.boundingBox())?.y).toBeLessThan(100);
    expect(await detail.locator("h4").allTextContents()).toEqual([
      "No reference: nobody has checked this plan",
      "Verdicts, without-gt",
      "Conversation",
    ]);
    expect(await detail.locator(".case-verdict summary").allTextContents()).toEqual([
      "keen flagged\u00a0it",
      "lax passed\u00a0it",
    ]);
    expect(await detail.locator(".call").count()).toBe(15);
    expect(await detail.locator(".turn").last().innerText()).toContain("Reply 14 <img src=x>");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(390);

    const reason = detail.locator(".case-reason").first();
    const isCut = () => reason.evaluate((node) => node.scrollHeight > node.clientHeight);
    expect([await reason.textContent(), await isCut()]).toEqual([LONG_REASON, true]);
    await page.emulateMedia({ media: "print" });
    expect([await isCut(), await page.locator(".case-steps").isVisible()]).toEqual([false, false]);
    expect([errors, requests]).toEqual([[], []]);
  });

  it("opens each flipped plan of a comparison, even where the cases are a sample", async () => {
    // Both judges miss 500 faults, and they differ on 10 more.
    const verdicts = Array.from({ length: 540 }, (_, at) =>
      ["new", "old"].map((judge) => {
        const score = judge === "new" && at < 10 ? 0 : 1;
        return { item: `plan-${at}`, judge, score, reference: at < 510 ? 0 : 1, reason: `${judge} on ${at}` };
      }),
    ).flat();
    const folder = scratch({ "verdicts.jsonl": jsonLines(verdicts) });
    const { out } = await compare({ source: join(folder, "verdicts.jsonl"), out: join(folder, "out") });
    const { page, errors } = await openPage(join(out, "report.html"), PHONE);
    expect(await page.locator("section[id*=paired] th.text").allTextContents()).toEqual(["Contender", "Compared with"]);
    expect(await page.locator(".case-link").count()).toBe(10);
    await page.getByRole("searchbox").fill("nothing has this");
    await page.getByRole("link", { name: "plan-7" }).click();
    const title = page.locator(".case-detail h3");
    expect(await title.textContent()).toBe("plan-7");
    const top = (await title.boundingBox())?.y ?? -1;
    expect(top >= 0 && top < 350).toBe(true);
    expect(await page.locator(".case-reason").allTextContents()).toEqual(["new on 7", "old on 7"]);
    expect(errors).toEqual([]);
  });
});
