import type { TaskRecord } from "../../records/record.js";
import type { World } from "../world.js";

export function synthesizedWorld(_record: TaskRecord): World | undefined {
  return undefined;
}
