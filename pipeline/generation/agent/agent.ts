import type { Ask } from "../../models/ask.js";
import type { Plan, Slot } from "../../records/plan.js";
import { queryAt, type TaskRecord } from "../../records/record.js";
import { type StoredWorld, storedWorldOf } from "../stored-world.js";
import { type Policy, runLoop } from "./loop.js";

export interface Episode {
  record: TaskRecord;
  slot: Slot;
  ask: Ask;
  maxSteps: number;
}

export function worldFor({ record, slot, ask }: Episode): StoredWorld {
  const world = storedWorldOf(record, slot.generator, ask);
  if (!world) throw new Error(`An agent was given ${record.id}, which has no world`);
  return world;
}

/** The plan that a policy makes in the record's world, or undefined while a reply is pending. */
export async function act(policy: Policy, episode: Episode): Promise<Plan | undefined> {
  const { record, slot, maxSteps } = episode;
  const query = queryAt(record, slot.difficulty) ?? "";
  const trajectory = await runLoop(policy, { query, world: worldFor(episode), maxSteps });
  return trajectory && { ...slot, ...trajectory };
}
