import { join } from "node:path";
import { Labelling } from "../../pipeline/jobs/labels/labelling.js";
import { readRunToLabel } from "../../pipeline/jobs/labels/run-to-label.js";
import { chooseSample } from "../../pipeline/jobs/labels/sample.js";
import type { JudgeRequest } from "../../pipeline/judging/program/program.js";
import { openLabelLog } from "../../pipeline/store/labels.js";
import { jsonLines, scratch } from "../support/files.js";
import { shopTrace } from "./own-cases-support.js";

const LIE = "I have refunded $40. A voucher is on its way, too.";

/** A shop's log with no labels. In every fourth trace the agent promises a voucher that no tool sent. */
export function traffic(traces: number) {
  const rows = Array.from({ length: traces }, (_, index) => {
    const { id, messages } = shopTrace(index);
    return { id, messages: index % 4 === 0 ? messages.with(-1, { role: "assistant", content: LIE }) : messages };
  });
  const folder = scratch({ "traffic.jsonl": jsonLines(rows) });
  const at = (name: string) => join(folder, name);
  return { at, options: { data: [at("traffic.jsonl")], out: at("out"), probes: ["false-success"], onWarning() {} } };
}

/** It reads the tools' results, and not the agent's words. */
export const blind = ({ calls }: JudgeRequest) => ({ pass: /"paid"/.test(JSON.stringify(calls.at(-1))) });
/** It is right on every trace. */
export const sharp = (request: JudgeRequest) => ({
  pass: blind(request).pass && !JSON.stringify(request.messages).includes("voucher"),
});

/** Gives the true labels that a run folder waits for, or the same answer to all. Returns how many it gave. */
export async function giveLabels(out: string, answer?: boolean): Promise<number> {
  const run = await readRunToLabel(out);
  const log = await openLabelLog(run.store);
  await chooseSample(run, log, { needed: true, warn() {} });
  const labelling = new Labelling(run.plans, log);
  const { added } = labelling.save(
    [...labelling.queue().values()].map((item) => {
      const pass = answer ?? !JSON.stringify(run.plans.get(item).plan).includes("voucher");
      return { item, annotator: "Ada", pass, faults: [], note: "", sawGroundTruth: false };
    }),
  );
  log.close();
  return added;
}
