import pLimit from "p-limit";
import { DEFAULT_SEED } from "../../engine/study.js";
import { allDone } from "../../records/all-done.js";
import { InputError } from "../../records/errors.js";
import type { TaskRecord } from "../../records/record.js";
import { inHashOrder } from "../../stats/random.js";
import { askPanelist, hasRewrites, PAPER_PANEL_RECORDS, type Panelist } from "../../synth/model/panel.js";
import { type PanelSummary, summarizePanel } from "../../synth/model/unanimity.js";
import type { Work } from "./session.js";

export interface PanelOptions extends Pick<Work, "ask" | "progress"> {
  panel: Panelist[];
  seed?: number;
  limit?: number;
}

/** Puts a seeded sample to every member. Undefined while a reply is pending. */
export async function runPanel(records: TaskRecord[], options: PanelOptions): Promise<PanelSummary | undefined> {
  const { panel, seed = DEFAULT_SEED, limit = PAPER_PANEL_RECORDS, ask, progress } = options;
  const rewritten = records.filter(hasRewrites);
  if (rewritten.length === 0) {
    throw new InputError("no record has an easy, a medium and a hard query", { place: "--panel", fix: "Remove it." });
  }
  const sample = inHashOrder(rewritten, seed, "panel").slice(0, limit);
  const lanes = panel.map((member) => ({ member, inTurn: pLimit(2 * member.endpoint.limits.concurrency) }));
  let done = 0;
  const coming = sample.map((record) =>
    lanes.map(async ({ member, inTurn }) => {
      const given = await inTurn(() => askPanelist(record, member, ask));
      if (given) progress(++done, sample.length * panel.length);
      return given ?? [];
    }),
  );
  await allDone(coming.flat());
  if (done < sample.length * panel.length) return undefined;
  const answers = await Promise.all(coming.map((ofRecord) => Promise.all(ofRecord)));
  const names = panel.map(({ name }) => name);
  return { ...summarizePanel(answers, names), withoutRewrites: records.length - rewritten.length };
}
