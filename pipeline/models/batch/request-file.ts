import { basename } from "node:path";
import type { JsonObject } from "../../records/json.js";
import { count } from "../../records/phrases.js";
import type { Database } from "../../store/sqlite.js";
import type { Draw } from "../ask.js";
import type { RequestOutput } from "./context.js";
import { requestLine } from "./openai-format.js";

/** The file of `--export-requests`. */
export class RequestFile {
  private readonly file: ReturnType<RequestOutput["open"]>;
  private readonly byModel = new Map<string, number>();
  private hasPlans = false;

  /** `index` is a working database, which keeps the keys out of memory. */
  constructor(
    readonly path: string,
    private readonly output: RequestOutput,
    private readonly index: Database,
  ) {
    this.file = output.open(basename(path));
    index.exec("CREATE TABLE exported (key TEXT PRIMARY KEY) WITHOUT ROWID");
  }

  get isEmpty(): boolean {
    return this.byModel.size === 0;
  }

  add(key: string, body: JsonObject, { role }: Draw): void {
    if (this.index.get("SELECT 1 FROM exported WHERE key = ?", key)) return;
    this.index.run("INSERT INTO exported VALUES (?)", key);
    this.file.write(`${JSON.stringify(requestLine(key, body))}\n`);
    this.byModel.set(String(body.model), (this.byModel.get(String(body.model)) ?? 0) + 1);
    this.hasPlans ||= role === "generator";
  }

  pendingCauses(): string[] {
    if (this.isEmpty) return [];
    const shares = [...this.byModel].map(([model, requests]) => `${count(requests, "request")} for ${model}`);
    return [
      `${this.path} holds ${shares.join(", ")}. Run them, and give the output to --import-replies.`,
      this.byModel.size > 1 && "OpenAI and vLLM run one model at a time: export each model's share with --only NAME.",
      this.hasPlans && "Judges can be asked only about plans that exist, so export again once these are imported.",
    ].filter((cause) => typeof cause === "string");
  }

  commit(): void {
    this.output.commit();
  }

  discard(): void {
    this.output.discard();
  }
}
