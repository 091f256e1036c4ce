// Runs the wrappers of examples/judges with the real evaluators, against a loopback model. Each test is skipped unless
// VOIRDIRE_TEST_EVALUATORS names a folder with its tool: a Python environment in NAME/, or npm packages in node/.
import { cpSync, existsSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { jsonLines, projectRoot } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";
import { ownJudge } from "./program-support.js";

const root = process.env.VOIRDIRE_TEST_EVALUATORS ?? join(projectRoot, "evaluators");
const packages = join(root, "node", "node_modules");

const python = (tool: string) => {
  const needs = join(root, tool, "bin", "python");
  return { tool, needs, model: `exec:"${needs}" ${tool}_judge.py` };
};
const node = (tool: string, file: string) => ({ tool, needs: join(packages, tool), model: `module:${file}` });
const yesOrNo = (isRight: boolean) => (isRight ? "yes" : "no");

/** Only the second plan has this value, and only in a call. The model fails a prompt that holds it. */
const WRONG = "florists";

/** With what the model replies, in the fields that each tool asks for. */
const EVALUATORS = [
  {
    ...node("agentevals", "agentevals-trajectory.mjs"),
    reply: (isRight: boolean) => ({ reasoning: "Seen.", score: isRight }),
  },
  {
    ...node("promptfoo", "promptfoo-rubric.mjs"),
    // With no threshold, promptfoo goes by `pass`, whatever the score.
    reply: (isRight: boolean) => ({ reason: "Seen.", pass: isRight, score: 0.4 }),
  },
  {
    ...python("deepeval"),
    // One right call of two is a pass, at DeepEval's own mark.
    reply: (isRight: boolean) => ({
      verdicts: [yesOrNo(isRight), "no"].map((verdict) => ({ verdict, reason: "Seen." })),
      reason: "Seen.",
    }),
  },
  {
    ...python("phoenix"),
    reply: (isRight: boolean) => ({ explanation: "Seen.", label: isRight ? "correct" : "incorrect" }),
  },
  {
    ...python("ragas"),
    // Its second request is shown only the reply to the first.
    reply: (isRight: boolean) => ({
      user_goal: "A page.",
      end_state: isRight ? "Paged." : WRONG,
      reason: "Seen.",
      verdict: isRight ? "1" : "0",
    }),
  },
  { ...python("mlflow"), reply: (isRight: boolean) => ({ rationale: "Seen.", result: yesOrNo(isRight) }) },
];

const plans = ["storage", WRONG].map((team, index) => ({
  record: `r${index}`,
  generator: "g",
  calls: [
    { id: "a", name: "get_incident", arguments: { number: `INC000${index}` }, output: { team: "storage" } },
    { id: "b", name: "page_team", arguments: { team, priority: 2 }, output: "paged" },
  ],
  // The first plan has no conversation at all.
  ...(index === 1 && { answer: "I have paged them." }),
}));

/** A proxy that passes nothing on, and lists where it was asked to connect. */
async function deadEnd() {
  const asked: string[] = [];
  const server = createServer((request, response) => {
    asked.push(`${request.url}`);
    response.writeHead(403).end();
  }).on("connect", (request, socket) => {
    asked.push(`${request.url}`);
    socket.destroy();
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  return { asked, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

for (const { tool, needs, model, reply } of EVALUATORS) {
  it.skipIf(!existsSync(needs))(
    `sends the calls to the model through ${tool} (needs ${tool})`,
    async () => {
      const server = await providerServer(({ text }) => JSON.stringify(reply(!text.includes(WRONG))));
      const proxy = await deadEnd();
      const study = ownJudge({ model, timeoutSeconds: 240 }, { "plans.jsonl": jsonLines(plans) }, { records: 2 });
      cpSync(join(projectRoot, "examples", "judges"), study.folder, { recursive: true });
      if (needs.startsWith(packages)) symlinkSync(packages, join(study.folder, "node_modules"), "junction");
      const env = {
        PATH: process.env.PATH,
        HOME: study.folder,
        OPENAI_API_KEY: "not-a-real-key",
        OPENAI_BASE_URL: `${server.url}/v1`,
        HTTP_PROXY: proxy.url,
        HTTPS_PROXY: proxy.url,
        NO_PROXY: "127.0.0.1",
        NODE_OPTIONS: `--require "${join(projectRoot, "bench", "run-loopback-only.cjs")}"`,
      };
      await study.run({ env });

      expect(study.warnings).toEqual([]);
      expect(study.column("score")).toEqual([1, 0]);
      for (const number of ["INC0000", "INC0001"]) {
        const shown = new RegExp(`get_incident[^]{0,200}${number}[^]{0,400}page_team[^]{0,200}(storage|${WRONG})`);
        expect(server.requests.map(({ prompt }) => prompt).join("\n")).toMatch(shown);
      }
      expect(proxy.asked).toEqual([]);
    },
    600_000,
  );
}
