import { createHash } from "node:crypto";
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../records/errors.js";

const BUFFER_CHARACTERS = 1 << 18;

/** A file that is written under another name and then moved into place, so that no reader ever sees half of it. */
export class Replacement {
  private readonly draft: string;
  private readonly descriptor: number;
  private readonly hash = createHash("sha256");
  private digest: string | undefined;
  private buffer = "";
  private isOpen = true;

  constructor(private readonly path: string) {
    this.draft = `${path}.partial`;
    this.descriptor = this.explained(() => {
      mkdirSync(dirname(path), { recursive: true });
      return openSync(this.draft, "w");
    });
  }

  write(text: string): void {
    this.buffer += text;
    if (this.buffer.length >= BUFFER_CHARACTERS) this.flush();
  }

  writeBytes(bytes: Uint8Array): void {
    this.flush();
    this.append(bytes);
  }

  /** Ends the draft, and gives the SHA-256 of its bytes. */
  finish(): string {
    if (this.digest === undefined) this.flush();
    this.close();
    this.digest ??= this.hash.digest("hex");
    return this.digest;
  }

  commit(): void {
    this.finish();
    this.explained(() => renameSync(this.draft, this.path));
  }

  /** Removes the draft, if it was not committed. */
  discard(): void {
    this.close();
    rmSync(this.draft, { force: true });
  }

  private flush(): void {
    this.append(Buffer.from(this.buffer));
    this.buffer = "";
  }

  private append(bytes: Uint8Array): void {
    this.explained(() => writeFileSync(this.descriptor, bytes));
    this.hash.update(bytes);
  }

  private close(): void {
    if (this.isOpen) closeSync(this.descriptor);
    this.isOpen = false;
  }

  private explained<T>(action: () => T): T {
    try {
      return action();
    } catch (cause) {
      throw new InputError(`cannot be written (${messageOf(cause)})`, {
        place: this.path,
        fix: "Check the path, its permissions and the free space on its disk.",
        cause,
      });
    }
  }
}

export function replaceFile(path: string, content: string | Iterable<string> | Uint8Array): void {
  const file = new Replacement(path);
  try {
    if (content instanceof Uint8Array) file.writeBytes(content);
    else for (const part of typeof content === "string" ? [content] : content) file.write(part);
    file.commit();
  } finally {
    file.discard();
  }
}
