// A chat server on loopback, in a process of its own. It counts what it is sent, and its verdicts mean nothing.
import { createServer } from "node:http";

const METRICS = ["tool_selection", "parameter_structure", "sequence", "query_coverage"];
const JUSTIFICATIONS = new Map([
  [1, "Every call that the query needs is present, and each one agrees with the schema of its tool and with the task."],
  [0.5, 'The core of the plan is right, but the step "s2" departs from what the query and the tool schemas ask for.'],
  [0, "Most of the plan departs from what the query asks for, so running it would not give the user what they want."],
]);
const SCORES = [1, 1, 0.5, 1, 1, 0, 1];
const SAMPLE_EVERY = 101;
const MOST_SAMPLES = 100;

function completion(variant) {
  const grades = METRICS.map((metric, index) => {
    const accuracy = SCORES[Math.floor(variant / SCORES.length ** index) % SCORES.length];
    return [`${metric}_accuracy`, { justification: JUSTIFICATIONS.get(accuracy), accuracy }];
  });
  const overall_assessment =
    "The plan is close to the expected one in its choice of tools, its arguments and its order.";
  const content = JSON.stringify({ ...Object.fromEntries(grades), overall_assessment }, null, 2);
  return Buffer.from(
    JSON.stringify({
      id: `chatcmpl-${variant}`,
      object: "chat.completion",
      created: 0,
      model: "loopback",
      choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
      usage: { prompt_tokens: 2700, completion_tokens: 210, total_tokens: 2910 },
    }),
  );
}

const replies = Array.from({ length: SCORES.length ** METRICS.length }, (_, variant) => completion(variant));
let tally;
let inFlight = 0;

const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  const chunks = [];
  tally.mostAtOnce = Math.max(tally.mostAtOnce, ++inFlight);
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const bytes = chunks.reduce((sum, { length }) => sum + length, 0);
    if (tally.calls++ % SAMPLE_EVERY === 0 && tally.samples.length < MOST_SAMPLES) {
      tally.samples.push(JSON.parse(Buffer.concat(chunks)));
    }
    tally.bytes += bytes;
    inFlight--;
    response.setHeader("content-type", "application/json");
    response.end(replies[(bytes * 7919) % replies.length]);
  });
});

// Each message is answered with the tally so far, and starts a new one.
process.on("message", () => {
  process.send(tally ?? {});
  tally = { calls: 0, bytes: 0, mostAtOnce: 0, samples: [] };
});
process.on("disconnect", () => process.exit());
server.listen(0, "127.0.0.1", () => process.send(`http://127.0.0.1:${server.address().port}/v1`));
