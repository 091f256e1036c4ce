import { collect } from "../../engine/collect.js";
import { shareOf } from "../../engine/share.js";
import type { Ask } from "../../models/ask.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { truthOf } from "../../scoring/truth.js";
import type { Hardener } from "./options.js";
import type { Hardening } from "./report/dataset-card.js";
import type { Work } from "./session.js";

export interface Hardened {
  records: TaskRecord[];
  hardening: Hardening;
}

/** Drops the records that the generator solves in every try. Undefined while a reply is pending. */
export async function harden(records: TaskRecord[], hardener: Hardener, work: Work): Promise<Hardened | undefined> {
  const grid = { ...hardener.grid, records };
  const { session, progress } = work;
  await collect(grid, { share: shareOf(grid), session, onProgress: ({ done, total }) => progress(done, total) });
  return dropSolved(records, hardener, work.replay);
}

export async function dropSolved(
  records: TaskRecord[],
  hardener: Hardener,
  replay: Ask,
): Promise<Hardened | undefined> {
  const [generator] = hardener.grid.generators;
  if (!generator) throw new Error("A hardener has no generator");
  const kept: TaskRecord[] = [];
  let [failed, isPending] = [0, false];
  for (const record of records) {
    const plans = await Promise.all(generator.slots(record).map((slot) => generator.generate(record, slot, replay)));
    isPending ||= plans.includes(undefined);
    failed += plans.filter((plan) => plan?.status !== "ok").length;
    if (!plans.every((plan) => solves(plan, record))) kept.push(record);
  }
  if (isPending) return undefined;
  const { name, simulated } = generator;
  const counts = { tried: records.length, dropped: records.length - kept.length, failed };
  return { records: kept, hardening: { generator: name, simulated, tries: hardener.tries, ...counts } };
}

function solves(plan: Plan | undefined, record: TaskRecord): boolean {
  return plan !== undefined && truthOf(plan, record, { reference: "graph", values: true })?.faulty === false;
}
