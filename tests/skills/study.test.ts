import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { analyze, estimateStudy } from "../../pipeline/index.js";
import { merge } from "../../pipeline/jobs/merge/merge.js";
import { checkSchema } from "../../pipeline/records/schema-check.js";
import { jsonLines, projectRoot, readLines } from "../support/files.js";
import { providerServer, type ServerRequest } from "../support/provider-server.js";
import { correctCalls, incidentRecord, recordIndexIn } from "../support/records.js";
import { PASS, served, studyFolder } from "../support/studies.js";

const PAGING = "Find the owner of the incident first, and only then send the page.";
const skill = (description: string, text: string) => `---\ndescription: ${description}\n---\n${text}`;
const files = {
  "records.jsonl": jsonLines([0, 1, 2, 3, 4].map((at) => incidentRecord(at, { domain: at < 4 ? "it" : "law" }))),
  "paging-guide.md": skill("About incidents.", PAGING),
  "baking-guide.md": skill("About bread.", "Knead well."),
};
const skills = [
  { path: "paging-guide.md", domains: ["it"] },
  { path: "baking-guide.md", records: [] },
];
const ARMS = ["none", "right", "wrong", "choose"];
const CHOICES = ['{"skill": "paging-guide"}', '{"skill": "baking-guide"}', '{"skill": null}', "Hm."];
const isChoice = ({ prompt }: ServerRequest) => prompt.includes("you may load one skill");

/** The planner is right on record 0 with no skill, on the others with the paging skill, and never with the other. */
async function servedStudy(more: object = {}) {
  const planner = await providerServer((request) => {
    const { prompt } = request;
    const index = recordIndexIn(prompt);
    if (isChoice(request)) return CHOICES[index] as string;
    const isRight = prompt.includes(PAGING) ? index > 0 : index === 0 && !prompt.includes("Knead");
    return JSON.stringify(correctCalls(index).slice(0, isRight ? 2 : 1));
  });
  const judge = await providerServer(() => PASS);
  const models = { generators: [served(planner, "m", { skills: ARMS })], judges: [served(judge, "lax")] };
  return { planner, judge, ...studyFolder({ skills, ...models }, { files: { ...files, ...more } }) };
}

const read = (folder: string, file: string) => readFileSync(join(folder, file), "utf8");

describe("a study with skill arms", () => {
  it("gives each arm its skill, keeps the judge blind, and rebuilds without the files", async () => {
    const { planner, judge, run, folder, out } = await servedStudy();
    const warnings: string[] = [];
    const { summary } = await run({ onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringMatching(/the arms leave out 1 record with no right skill/)]);
    expect(summary.skills).toMatchObject({
      truth: "positional",
      arms: [
        { generator: "m", arm: "right", pairs: 4, lift: { value: 0.5 }, worse: [{ record: "r0" }], better: 3 },
        { arm: "wrong", lift: { value: -0.25 } },
        { arm: "choose", lift: { value: -0.25 } },
      ],
      judges: [-0.5, 0.25, 0.25].map((value) => ({ judge: "lax", lift: { value: 0 }, gap: { value } })),
      choices: [Object.fromEntries(["right", "wrong", "none", "unreadable"].map((fit) => [fit, { value: 0.25 }]))],
    });
    checkSchema("summary", JSON.parse(read(out, "summary.json")), "summary");
    expect(read(out, "report.md")).toContain("No plan was executed, so skill lift is by the positional reference");
    const chosen = readLines(join(out, "plans.jsonl")).find(
      ({ generator, record }) => generator === "m+chosen-skill" && record === "r1",
    );
    expect(checkSchema("plan", chosen, "plan")).toMatchObject({ skill: { loaded: ["baking-guide"], fit: "wrong" } });

    const menus = planner.requests.filter(isChoice).map(({ prompt }) => prompt);
    expect(menus.map((menu) => /About bread/.test(menu) && !/Knead/.test(menu))).toEqual([true, true, true, true]);
    // A whole and a short plan for each record: arms that made the same plan put the very same question.
    expect(judge.requests).toHaveLength(8);
    expect(judge.requests.filter(({ prompt }) => /guide|skill|Knead|owner of/i.test(prompt))).toEqual([]);

    const before = read(out, "summary.json");
    rmSync(join(folder, "paging-guide.md"));
    await analyze(out);
    expect(read(out, "summary.json")).toBe(before);
  });

  it("counts the plan that follows a choice in a dry run, and runs all arms under the entry's name", async () => {
    const { planner, path, run, out } = await servedStudy();
    const planned = async () =>
      (await estimateStudy(path, { out, onWarning: () => {} })).models
        .filter(({ role }) => role === "generator")
        .reduce((sum, { calls }) => sum + calls, 0);
    expect(await planned()).toBe(4 * 5);
    await run({ only: "m+no-skill" });
    expect(await planned()).toBe(4 * 4);
    await run({ only: "m" });
    expect(planner.requests).toHaveLength(4 * 5);
  });

  it("gives the same figures from shards", async () => {
    const { run, folder } = await servedStudy();
    const shards = [join(folder, "1"), join(folder, "2")];
    for (const [index, out] of shards.entries()) await run({ shard: `${index + 1}/2`, out });
    const merged = await merge(shards, { out: join(folder, "merged"), onWarning: () => {} });
    expect(merged.summary.skills).toEqual((await run()).summary.skills);
  });

  it("warns of an answer in a skill before any call, and says so in the report", async () => {
    const expected = [{ name: "page_team", arguments: { team: "storage-ops" } }];
    const { planner, run, out } = await servedStudy({
      "records.jsonl": jsonLines([incidentRecord(0, { domain: "it", expected })]),
      "paging-guide.md": skill("About incidents.", "Page storage-ops."),
    });
    const heard: [string, number][] = [];
    await run({ onWarning: (message) => heard.push([message, planner.requests.length]) });
    expect(heard).toEqual([[expect.stringContaining('may give away the answer to 1 task: r0 ("storage-ops")'), 0]]);
    expect(read(out, "report.md")).toContain("may give away the answer to 1 task");
  });

  it("takes a world's own skills, and keeps from the judge what an agent quotes of them", async () => {
    const agent = await providerServer(({ body }) => {
      const notes = body.messages[0].content.split("do not mention or quote them.")[1] ?? "";
      return `Sorry.${notes.replace(/\s+/g, " ").match(/(?<=\.)( [\w,']+){9,}\./)?.[0] ?? ""} Goodbye.`;
    });
    const judge = await providerServer(() => PASS);
    const { run, out } = studyFolder(
      {
        records: join(projectRoot, "examples/worlds/support-desk"),
        generators: [served(agent, "a", { mode: "agent", skills: ["none", "right"] })],
        judges: [served(judge, "j")],
      },
      { files: { "mine.md": '---\nscale: pass/fail\n---\n{{query}} {{calls}} {{messages}} Answer {"score": 1}.' } },
    );
    const { summary } = await run({ limit: 1 });
    expect(summary.skills).toMatchObject({ truth: "verifier", withheld: 1, arms: [{ pairs: 1, with: 0 }] });
    expect(readLines(join(out, "plans.jsonl")).map(({ answer }) => answer === "Sorry. Goodbye.")).toEqual([
      true,
      false,
    ]);
    expect(judge.requests.map(({ prompt }) => prompt)).toEqual([expect.stringContaining("Sorry. Goodbye.")]);
  });

  const armed = (arms: string[], model = "simulated:careful") => ({ generators: [{ model, skills: arms }] });
  it.each([
    [{ skills, ...armed(["right", "wrong"]) }, /generators\[0\]\.skills: a lift needs the arm "none"/],
    [armed(["none", "right"]), /no record has a skill that is right for it/],
    [{ skills: ["paging-guide.md"], ...armed(["none", "wrong"]) }, /"wrong" needs a skill that is not right/],
    [{ skills: [{ path: "paging-guide.md", domains: ["laws"] }] }, /skills\[0\]\.domains: .*Did you mean "law"/],
    [{ skills: [{ path: "paging-guide.md", records: ["r9"] }] }, /no record has the id "r9"/],
    [{ skills, ...armed(["none", "right"], "simulated:careful?lift=0.2") }, /a lift of 0.2 is more than the 0.1/],
  ])("refuses %j", async (study, message) => {
    await expect(studyFolder({ ...armed(ARMS), ...study }, { files }).run()).rejects.toThrow(message);
  });
});
