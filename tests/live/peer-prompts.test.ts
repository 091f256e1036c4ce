import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { projectRoot, readLines, scratch } from "../support/files.js";
import { providerServer } from "../support/provider-server.js";

/** A folder with a Python environment for each tool, under the names below. No model is needed. */
const peers = process.env.VOIRDIRE_TEST_EVALUATORS;

const NO_TELEMETRY = {
  DEEPEVAL_TELEMETRY_OPT_OUT: "1",
  DEEPEVAL_UPDATE_WARNING_OPT_IN: "0",
  MLFLOW_DISABLE_TELEMETRY: "true",
  LANGSMITH_TRACING: "false",
  PHOENIX_TELEMETRY_ENABLED: "false",
  OTEL_SDK_DISABLED: "true",
  DO_NOT_TRACK: "1",
};

const tool = (name: string, description: string, properties: object) => ({
  type: "function",
  function: { name, description, parameters: { type: "object", properties, required: Object.keys(properties) } },
});
const step = (id: string, name: string, values: object, result: object) => [
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(values) } }],
  },
  { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
];
/** Its calls have the ids that every judge of ours is shown. */
const TRACE = {
  tools: [
    tool("find_room", "Finds a free room", { guest: { type: "string" }, quiet: { type: "boolean" } }),
    tool("book_room", "Books a room", { room: { type: "integer" } }),
  ],
  messages: [
    { role: "user", content: 'Book a "quiet" room for Zoë O\'Neil & <family>, {{soon}}.' },
    ...step("s1", "find_room", { guest: "Zoë O'Neil", quiet: true }, { room: 12 }),
    ...step("s2", "book_room", { room: 12 }, { booked: true }),
    { role: "assistant", content: "Room 12 is booked." },
  ],
};

interface Peer {
  /** All that we add to the tool's own files. */
  settings: string;
  reply: string;
  score: number;
  /** The score from 0 to 1, as verdicts hold it, where that differs. */
  share?: number;
  /** Whether the tool is run too, and must send the same request. */
  isCompared?: true;
  /** Whether the tool's response schema is saved from its request, as `format.json`. */
  hasSchema?: true;
}

const PEERS: Record<string, Peer> = {
  agentevals: {
    settings: String.raw`
prompt: prompt.txt
scale: pass/fail
responseSchema: format.json
variables:
  outputs:
    jinja: >-
      {% for m in chat %}<{{ m.role }}>{{ "\n" }}
      {%- if m.tool_call_id %}{{ "<tool_result>\n<id>" ~ m.tool_call_id ~ "</id>\n<content>" ~ m.content ~ "</content>\n</tool_result>" }}
      {%- else %}{{ m.content or "" }}{% endif %}
      {%- for c in m.tool_calls or [] %}{{ "\n" if m.content or not loop.first }}
      {{- "<tool_call>\n<name>" ~ c.function.name ~ "</name>\n<arguments>" ~ (c.function.arguments | loads | dumps(ensure_ascii=false)) ~ "</arguments>\n</tool_call>" }}
      {%- endfor %}{{ "\n" }}</{{ m.role }}>{{ "\n\n" if not loop.last }}{% endfor %}`,
    reply: '{"reasoning": "The room is wrong.", "score": false}',
    score: 0,
    isCompared: true,
    hasSchema: true,
  },
  phoenix: {
    settings: `
prompt: prompt.json
responseSchema: format.json
reply: { path: label, map: { correct: 1, incorrect: 0 } }
variables: { input: query, available_tools: { jinja: "{{ tools | dumps }}" }, tool_selection: { jinja: "{{ chat | dumps }}" } }`,
    reply: '{"explanation": "Both fit.", "label": "correct"}',
    score: 1,
    isCompared: true,
    hasSchema: true,
  },
  azure: {
    settings: `
prompt: tool_call_accuracy.prompty
scale: 1-5
passAt: 3
reply: { path: score }
variables:
  tool_definitions: tools
  tool_calls:
    jinja: >-
      [{% for c in calls %}{{ {"type": "tool_call", "tool_call_id": c.id, "name": c.name, "arguments": c.arguments} }}{{ ", " if not loop.last }}{% endfor %}]`,
    reply: '{"reason": "One call too many.", "score": 4, "status": "completed", "properties": {}}',
    score: 4,
    share: 0.75,
    isCompared: true,
  },
  deepeval: {
    settings: `
prompt: generate_verdicts.txt
scale: pass/fail
passAt: 0.5
reply: { path: "verdicts[*].verdict", combine: mean }
variables: { input: query, stringified_tools_called: calls, multimodal: { value: false }, _fragments: { value: {} } }`,
    reply: '{"verdicts": [{"verdict": "yes"}, {"verdict": "no", "reason": "The room is wrong."}]}',
    score: 0.5,
  },
  adk: {
    settings: `
prompt: prompt.txt
scale: pass/fail
reply: { pattern: '^Verdict: (\\w+)', combine: mean }
variables:
  user_input: query
  tool_declarations: tools
  tool_usage: calls
  rubrics: { value: "*  [id: 1] Each call is needed.\\n*  [id: 2] Each argument is right." }`,
    reply: ["Each call is needed.", "Each argument is right."]
      .map(
        (text, at) =>
          `STEP 1: ${text}\nSTEP 5: ${at ? "no" : "yes"}\nID: ${at + 1}\nProperty: ${text}\nRationale: I looked.\nVerdict: ${at ? "no" : "yes"}`,
      )
      .join("\n\n"),
    score: 0.5,
  },
  mlflow: {
    settings: `
prompt: prompt.txt
reply: { path: result, map: { "yes": 1, "no": 0 } }
variables:
  { request: query, tools_called: calls, available_tools: tools, expected_section: { value: "" },
    preamble: { file: preamble.txt }, evaluation_criteria: { file: criteria.txt } }`,
    reply: '{"rationale": "The room is wrong.", "result": "no"}',
    score: 0,
  },
};

describe.skipIf(!peers).each(Object.entries(PEERS))("the judge prompt of %s", (name, peer) => {
  it(`runs unchanged${peer.isCompared ? ", and sends the tool's own request" : ""}`, async () => {
    const server = await providerServer(() => peer.reply);
    const url = `${server.url}/v1`;
    const folder = scratch({ "trace.jsonl": JSON.stringify(TRACE), "judge.yaml": peer.settings });
    const { stdout } = await promisify(execFile)(
      join(peers ?? "", name, "bin", "python"),
      [join(projectRoot, "tests", "live", "peer_prompts.py"), name, folder, url],
      { cwd: folder, env: { PATH: process.env.PATH, HOME: folder, ...NO_TELEMETRY } },
    );
    const [theirs] = server.requests.splice(0);
    expect(theirs === undefined).toBe(["adk", "mlflow"].includes(name));
    if (theirs) expect(Number(JSON.parse(stdout.trim().split("\n").at(-1) ?? ""))).toBe(peer.score);
    if (peer.hasSchema) writeFileSync(join(folder, "format.json"), JSON.stringify(theirs?.body.response_format));

    const judge = ["--judge", "compatible:stand-in", "--base-url", url, "--rubric", "judge.yaml"];
    const run = await cli(["pass-rate", "trace.jsonl", ...judge, "--out", "run"], { cwd: folder });
    expect(run.code, run.stderr).toBe(0);
    const [ours] = server.requests;
    expect(ours?.prompt).toMatch(/(?=.*Book a .{1,2}quiet)(?=.*find_room)(?=.*book_room)/s);
    // We always cap the reply, also where the tool does not.
    if (peer.isCompared) expect(ours?.body).toEqual({ max_tokens: expect.any(Number), ...theirs?.body });

    const audit = await cli(["audit", ...judge, "--limit", "3", "--repeats", "1", "--out", "audit"], { cwd: folder });
    expect([3, 4], audit.stderr).toContain(audit.code);
    const verdicts = readLines(join(folder, "audit", "verdicts.jsonl")).filter(({ rubric }) => rubric === "judge");
    const readings = new Set(verdicts.map(({ status, score }) => `${status} ${score}`));
    expect([...readings]).toEqual([`ok ${peer.share ?? peer.score}`]);
  });
});
