import { mkdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import { count } from "../../records/phrases.js";
import type { StoredReply } from "../../records/reply.js";
import { type Database, openDatabase } from "../../store/sqlite.js";
import type { Draw, Question } from "../ask.js";
import type { BatchEndpoint } from "../endpoint.js";
import { batchPrice } from "./batching.js";
import type { BatchContext, RequestOutput } from "./context.js";
import { requestLine } from "./openai-batches.js";
import { ReplyFiles } from "./reply-files.js";

/** Answers questions from the files of `--import-replies`, and writes the rest for `--export-requests`. It calls nothing. */
export class Offline {
  /** A working database, which keeps imported lines and exported keys out of memory. */
  private index: Database | undefined;
  private replies: ReplyFiles | undefined;
  private requests: ReturnType<RequestOutput["open"]> | undefined;
  private readonly exportedByModel = new Map<string, number>();
  private hasExportedPlans = false;

  constructor(private readonly context: BatchContext) {}

  async open(endpoints: readonly BatchEndpoint[]): Promise<void> {
    const { scratch, exportRequests, requests, importReplies = [], warn } = this.context;
    const unfit = new Set(endpoints.filter(({ batching }) => !batching?.fitsFiles).map(({ label }) => label));
    if (unfit.size > 0)
      warn(`OpenAI's batch format cannot carry the requests of ${[...unfit].join(", ")}, so they are left out.`);
    const keyed = endpoints.find(({ batching }) => batching?.fitsFiles && batching.sendsKeyInBody);
    if (keyed && exportRequests !== undefined) {
      throw new InputError(`the extraBody of ${keyed.label} holds a key, which would be written to the file`, {
        place: "--export-requests",
        fix: "Take the key out of extraBody, and give it to whatever runs the requests.",
      });
    }
    mkdirSync(scratch, { recursive: true });
    this.index = await openDatabase(resolve(scratch, "index.sqlite"), scratch);
    // Nothing in it outlives the command.
    this.index.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA locking_mode = EXCLUSIVE");
    if (importReplies.length > 0) this.replies = new ReplyFiles(this.index);
    for (const path of importReplies) await this.replies?.load(path);
    this.index.exec("CREATE TABLE exported (key TEXT PRIMARY KEY) WITHOUT ROWID");
    if (exportRequests !== undefined) this.requests = requests?.open(basename(exportRequests));
  }

  async answer<Request>(key: string, question: Question<Request>): Promise<StoredReply | undefined> {
    const { known, caller, store } = this.context;
    const { endpoint, request, draw } = question;
    const { batching } = endpoint;
    // Nothing is awaited after this, so a question that is asked twice at once is imported once.
    const price = await batchPrice(endpoint);
    const stored = known.find(key, question);
    if (stored) this.replies?.passOver(key);
    if (stored || !batching?.fitsFiles) return stored;
    known.prepareToSave();
    const { body, names } = batching.write(request);
    // Each line gets a new reader, so that what is stored does not depend on the lines before it.
    const reply = this.replies?.take(key, (outcome) => batching.reader()(outcome, { names, request }));
    if (reply) return caller.receive(key, reply, price);
    if (!store.batches.find(key)) this.export(key, body, draw);
    return undefined;
  }

  pendingCauses(): string[] {
    const shares = [...this.exportedByModel].map(([model, requests]) => `${count(requests, "request")} for ${model}`);
    if (shares.length === 0) return [];
    return [
      `${this.context.exportRequests} holds ${shares.join(", ")}. Run them, and give the output to --import-replies.`,
      shares.length > 1 && "OpenAI and vLLM run one model at a time: export each model's share with --only NAME.",
      this.hasExportedPlans &&
        "Judges can be asked only about plans that exist, so export again once these are imported.",
    ].filter((cause) => typeof cause === "string");
  }

  /** Puts the requests in place, and tells of the lines that gave no reply. */
  conclude(): void {
    const { warn, signal, requests, exportRequests } = this.context;
    // After an interruption, the lines that were not reached would pass for unknown ones.
    if (!signal?.aborted) this.replies?.report(warn);
    if (!this.requests) return;
    requests?.commit();
    if (this.exportedByModel.size === 0) warn(`There is no request to export, so ${exportRequests} is empty.`);
  }

  discard(): void {
    if (this.requests) this.context.requests?.discard();
    this.index?.close();
  }

  private export(key: string, body: JsonObject, { role }: Draw): void {
    if (!this.requests || this.index?.get("SELECT 1 FROM exported WHERE key = ?", key)) return;
    this.index?.run("INSERT INTO exported VALUES (?)", key);
    this.requests.write(`${JSON.stringify(requestLine(key, body))}\n`);
    const model = String(body.model);
    this.exportedByModel.set(model, (this.exportedByModel.get(model) ?? 0) + 1);
    this.hasExportedPlans ||= role === "generator";
  }
}
