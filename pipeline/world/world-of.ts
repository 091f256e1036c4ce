import type { TaskRecord } from "../records/record.js";
import { folderWorld } from "./folder/folder-world.js";
import { oracleAnswer, synthesizedWorld } from "./synthesized/synthesized-world.js";
import type { World } from "./world.js";

/** Undefined for a record that is neither synthesized nor read from a world folder. No code runs until it is played. */
export function worldOf(record: TaskRecord): World | undefined {
  return record.world ? folderWorld(record) : synthesizedWorld(record);
}

/** A final answer that passes after the ground truth's calls. */
export function oracleAnswerOf(record: TaskRecord): string | undefined {
  return record.world ? record.world.answer : oracleAnswer(record);
}
