import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { Replacement } from "../../formats/write-file.js";
import type { ToolNames } from "../../store/batches.js";
import type { Hold } from "../budget.js";
import type { BatchEndpoint } from "../endpoint.js";
import type { BatchApi } from "./api.js";

/** A batch that is being gathered. Its prompts wait in a file, and only its keys are in memory. */
export class Draft {
  /** Random, since no two batches of any run may share it. */
  readonly tag: string = `voirdire-${randomUUID()}`;
  readonly items: Map<string, ToolNames> = new Map();
  readonly hold: Hold = { calls: 0, cost: 0 };
  readonly path: string;
  private readonly file: Replacement;
  private bytes = 0;

  constructor(
    readonly endpoint: BatchEndpoint,
    folder: string,
  ) {
    this.path = join(folder, `${this.tag}.jsonl`);
    this.file = new Replacement(this.path);
  }

  hasRoomFor(text: string, { requests, bytes }: BatchApi["limits"]): boolean {
    return this.items.size < requests && this.bytes + Buffer.byteLength(text) <= bytes;
  }

  add(key: string, text: string, names: ToolNames): void {
    this.file.write(text);
    this.bytes += Buffer.byteLength(text);
    this.items.set(key, names);
  }

  seal(): void {
    this.file.commit();
  }

  remove(): void {
    this.file.discard();
    rmSync(this.path, { force: true });
  }
}
