import type { TaskRecord } from "../../records/record.js";
import type { World } from "../world.js";

export function folderWorld(_record: TaskRecord): World {
  throw new Error("not built");
}
