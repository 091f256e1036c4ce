import type { Json, JsonObject } from "../../records/json.js";
import type { Note } from "../exact-json.js";
import type { Format } from "../format.js";
import { badField, stemOf } from "../source.js";
import { fieldOf } from "../tidy-rows.js";
import { addTraces } from "./add-traces.js";
import { readMessages } from "./messages.js";
import { showsCall } from "./signs.js";
import type { Trace, Turn } from "./trace.js";
import { mayAnswer } from "./transcript.js";
import { callsIn, callTurn, gapTurn, joinTurns, objectOf, objectsIn, textOf } from "./turns.js";

const READ_KEY = /^(tool_?(uses|responses)|invocation_?events|intermediate_?responses)$/i;

/** The `.evalset.json` and `.test.json` files of Google's Agent Development Kit. */
export const adkEvalSets: Format = {
  name: "Google ADK eval sets",
  detects: (row) => fieldOf(row, "eval_cases") !== undefined,
  async read(sources, context): Promise<void> {
    const traces: Trace[] = [];
    await context.eachRow(sources, (row) => {
      const cases = fieldOf(row.value, "eval_cases");
      if (!Array.isArray(cases)) throw badField(row, "eval_cases", "a list of cases");
      const set = textOf(fieldOf(row.value, "eval_set_id")) ?? stemOf(row.file);
      for (const [at, evalCase] of cases.map(objectOf).entries()) {
        const origin = { file: row.file, placeOf: (): string => row.placeOf(["eval_cases", at]) };
        const invocations = objectsIn(evalCase.conversation);
        // A case is what the agent should do. One that gives answers alone does not say that no call is needed.
        const statesCalls = invocations.every((invocation) => fieldOf(invocation, "intermediate_data"));
        context.attempt(origin, (note) =>
          traces.push({
            origin,
            task: `${set}-${textOf(fieldOf(evalCase, "eval_id")) ?? at}`,
            model: "eval-set",
            turns: invocations.flatMap((invocation) => turnsOf(invocation, note)),
            tools: [],
            outcome: statesCalls ? 1 : undefined,
          }),
        );
      }
    });
    addTraces(traces, context);
  },
};

function turnsOf(invocation: JsonObject, note: Note): Turn[] {
  const {
    userContent,
    finalResponse,
    user_content = userContent,
    final_response = finalResponse,
    ...rest
  } = invocation;
  const { intermediateData, intermediate_data = intermediateData, ...others } = rest;
  const data = objectOf(intermediate_data);
  const events = objectsIn(fieldOf(data, "invocation_events")).map(({ content = null }) => content);
  const remarks = [fieldOf(data, "intermediate_responses") ?? []]
    .flat()
    .map((entry) => ({ role: "model", parts: (Array.isArray(entry) ? entry[1] : entry) ?? null }));
  const unread = Object.fromEntries(Object.entries(data).filter(([key]) => !READ_KEY.test(key)));
  const hasUnread = showsCall(unread) || showsCall({ ...others, app_details: null, appDetails: null });
  return [
    ...readMessages(user_content, "user", note),
    ...(events.length > 0 ? readMessages(events, "assistant", note) : listedCalls(data, note)),
    ...joinTurns([
      ...readMessages(remarks, "assistant", note),
      ...readMessages(final_response, "assistant", note),
      ...(hasUnread ? [gapTurn("an invocation shows a call under an unknown key")] : []),
    ]),
  ];
}

/** Calls and results are listed apart, each in order of time. Each call gets a turn, followed by its result. */
function listedCalls(data: JsonObject, note: Note): Turn[] {
  const parts = objectsIn(fieldOf(data, "tool_responses")).map((result): Json => ({ functionResponse: result }));
  const results = readMessages({ role: "user", parts }, "user", note);
  const turns = objectsIn(fieldOf(data, "tool_uses")).flatMap(({ id, name, args }) => {
    const turn = callTurn({ id, name, input: args }, note);
    const at = results.findIndex(
      (result) => result.role === "tool" && callsIn(turn).some((call) => mayAnswer(result, call)),
    );
    return at < 0 ? [turn] : [turn, ...results.splice(at, 1)];
  });
  return [...turns, ...results];
}
