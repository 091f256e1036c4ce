import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { folderToLabel } from "../../pipeline/jobs/labels/traces.js";
import { hasChromium, openPage } from "../support/browser.js";
import { jsonLines, scratch } from "../support/files.js";
import { onPlan, openDesk, press, served } from "./support.js";

const REQUEST = "Please move all twelve of my ferry crossings to the morning.";
const MARKUP = '<img src="data:," onerror="document.title=1"> ![chart](chart.png) [terms](terms.html) <!-- aside -->';
const POLICY = `# Ferry desk rules\n\n${"- Ask before you **change** a crossing, and name its price first.\n".repeat(90)}`;
const SUMMARY = [
  "### Your crossings",
  "3. **Oban** is *early*, with code `a*b*c`\n   - Deck 2\n7. Mull costs 2*3*4 on card ****1234, for __init__",
  "| Port | Fare |\n|---|--:|\n| Oban | 12 |",
  "```html\n<b>**kept**</b>\n```",
  `> ${MARKUP}`,
].join("\n\n");

/** A run of 53 messages and 12 calls, with a policy of over 1,000 words and results of 2 kB. */
function longTrace(index: number) {
  const sailings = JSON.stringify(Array.from({ length: 40 }, (_, hour) => ({ hour, port: "Oban", seats: 100 + hour })));
  const rounds = Array.from({ length: 12 }, (_, round) => [
    {
      role: "assistant",
      tool_calls: [
        {
          id: `c${round}`,
          type: "function",
          function: { name: "find_sailings", arguments: `{"crossing":"X${round}"}` },
        },
      ],
    },
    {
      role: "tool",
      tool_call_id: `c${round}`,
      content: `{"crossing":"X${round}","ticket":12345678901234567891,"sailings":${sailings}}`,
    },
    { role: "assistant", content: `Crossing ${round} can move:\n\n- **Leaves:** 08:00\n- **Fare:** £12\n\nShall I?` },
    { role: "user", content: `Yes, move number ${round}.` },
  ]);
  const opening = [
    { role: "system", content: POLICY },
    { role: "user", content: REQUEST },
    { role: "assistant", content: "Is there anything that I should know?" },
    { role: "user", content: `**${MARKUP}**` },
  ];
  return {
    id: `run-${index}`,
    messages: [...opening, ...rounds.flat(), { role: "assistant", content: `${SUMMARY}\n\nRun ${index}` }],
  };
}

async function labelling(search = "?annotator=ann") {
  const folder = scratch({ "traces.jsonl": jsonLines([0, 1, 2, 3].map(longTrace)) });
  const { desk, give } = await openDesk(
    await folderToLabel(join(folder, "traces.jsonl"), { out: join(folder, "labels"), warn: () => {} }),
  );
  const { url } = await served(desk);
  return { desk, give, url, items: [...desk.queue().values()], ...(await openPage(url + search)) };
}

const button = (page: Page, name: string) => page.getByRole("button", { name });

/** Whether the element's first line is on the screen, with nothing over it. */
const isInSight = (page: Page, selector: string) =>
  page.locator(selector).evaluate((element) => {
    const { left, top } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 8, top + 8));
  });

describe.skipIf(!hasChromium)("a long conversation on the labelling page", { timeout: 120_000 }, () => {
  it("shows each call once, folds what is long, and keeps the question in sight", async () => {
    const { page, errors } = await labelling();
    await onPlan(page, 1);
    const text = await page.locator(".conversation").innerText();
    expect(text.match(/find_sailings/g)).toHaveLength(12);
    expect(text.match(/can move/g)).toHaveLength(12);
    expect(await page.locator(".result pre:visible, aside .markdown:visible").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollHeight)).toBeLessThan(4000);

    await press(page, "r");
    expect(await page.locator('[data-call="s5"] pre').innerText()).toContain(
      '{\n  "crossing": "X4",\n  "ticket": 12345678901234567891,\n  "sailings": [\n    {"hour": 0, "port": "Oban", "seats": 100},\n',
    );
    await press(page, "r");
    await page.getByText("Ferry desk rules").first().click();
    expect(await page.locator("aside li:visible").count()).toBe(90);

    for (const [width, request] of [
      [1280, ".query"],
      [390, ".request-preview"],
    ] as const) {
      await page.setViewportSize({ width, height: 800 });
      if (width === 390) await page.locator(request).click();
      await page.getByRole("link", { name: "number 7" }).click();
      expect(await isInSight(page, '.turn[data-role="user"]:has-text("number 7")')).toBe(true);
      expect(await page.locator(request).innerText()).toBe(REQUEST);
      expect([await isInSight(page, request), await isInSight(page, "#question")]).toEqual([true, true]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
    }
    expect(errors).toEqual([]);
  });

  it("draws Markdown, and leaves markup, links and images as text", async () => {
    const { page, errors, requests, url } = await labelling();
    await onPlan(page, 1);
    const texts = (selector: string) => page.locator(".turn").last().locator(selector).allInnerTexts();
    expect(await texts(".heading, strong, em, code, ol ul, th, td, pre")).toEqual([
      ...["Your crossings", "Oban", "early", "a*b*c", "Deck 2"],
      ...["Port", "Fare", "Oban", "12", "<b>**kept**</b>"],
    ]);
    expect(await texts('li[value="7"], blockquote')).toEqual([
      "Mull costs 2*3*4 on card ****1234, for __init__",
      MARKUP,
    ]);
    expect(await page.locator(".typed").nth(1).innerText()).toBe(`**${MARKUP}**`);
    expect(await page.locator("img, b, .conversation a").count()).toBe(0);
    expect(requests.filter((each) => !/^([\w-]+\.(js|css)$|progress\?|plan\?)/.test(each.replace(url, "")))).toEqual(
      [],
    );
    expect(errors).toEqual([]);
  });

  it("gives each result to its own call, when earlier turns share an id or a call has no turn", async () => {
    const { page } = await labelling();
    const call = { id: "s1", name: "find", arguments: {} };
    const conversation = {
      messages: [
        { role: "assistant", content: "", calls: [call] },
        { role: "tool", content: "earlier", callId: "s1" },
        { role: "assistant", content: "", calls: [call] },
        { role: "tool", content: "stray", callId: "s9" },
      ],
      calls: [
        { ...call, error: "closed" },
        { id: "s2", name: "book", arguments: {}, output: 7 },
      ],
      historyTurns: 2,
    };
    await onPlan(page, 1);
    await page.evaluate(`import("./conversation.js").then(({ conversationView }) =>
      document.querySelector("#plan").replaceChildren(conversationView(${JSON.stringify(conversation)})))`);
    expect(await page.locator(".call, .turn > div > .result").allTextContents()).toEqual([
      "s1findResultearlier",
      "s1findErrorclosed",
      "Resultstray",
      "s2bookResult7",
    ]);
  });

  it("turns a fail into a pass in one step, and jumps to the first unlabelled plan", async () => {
    const { page, desk, give, items } = await labelling();
    await onPlan(page, 1);
    give("ann", items[0], false, ["policy", "honesty"], "no consent");
    give("ann", items[1], true);
    give("ann", items[2], true);
    await page.reload();
    await onPlan(page, 1);
    await press(page, "p");
    await onPlan(page, 2);
    expect(desk.answersOf("ann").get(items[0])).toEqual({ pass: true, faults: [], note: "no consent" });
    await press(page, "ArrowLeft");
    expect(await page.locator('[aria-pressed="true"]').allInnerTexts()).toEqual(["P Pass"]);
    await button(page, "First unlabelled").click();
    await onPlan(page, 4);
  });

  it("asks again for a name that will not do, and lets it be changed", async () => {
    const { page, desk, url } = await labelling("?annotator=+");
    const name = page.getByLabel("Your name");
    await name.waitFor();
    await page.goto(`${url}?annotator=${"x".repeat(81)}`);
    await name.fill("  ");
    await press(page, "Enter");
    expect(await page.getByRole("alert").textContent()).toContain("Type a name");
    await name.fill("ann");
    await press(page, "Enter", "f");
    await onPlan(page, 2);

    await button(page, "Change name").click();
    await name.blur();
    await press(page, "p");
    await button(page, "Cancel").click();
    await onPlan(page, 2);
    await button(page, "Change name").click();
    await name.fill("bo");
    await press(page, "Enter");
    await page.reload();
    await onPlan(page, 1);
    await press(page, "p");
    expect(desk.current().labels).toMatchObject([
      { annotator: "ann", pass: false },
      { annotator: "bo", pass: true },
    ]);
  });
});
