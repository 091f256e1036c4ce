import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../records/errors.js";
import type { StoredReply } from "../../records/reply.js";
import { type Database, openDatabase } from "../../store/sqlite.js";
import type { Question } from "../ask.js";
import { type BatchEndpoint, batchPrice } from "./batching.js";
import type { BatchContext } from "./context.js";
import { ReplyFiles } from "./reply-files.js";
import { RequestFile } from "./request-file.js";

/** Answers questions from files of replies, and writes the rest to a file of requests. It calls nothing. */
export class Offline {
  private index: Database | undefined;
  private replies: ReplyFiles | undefined;
  private requests: RequestFile | undefined;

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
    if (exportRequests !== undefined && requests) this.requests = new RequestFile(exportRequests, requests, this.index);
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
    if (reply) return caller.receive(key, reply, { price });
    if (!store.batches.find(key)) this.requests?.add(key, body, draw);
    return undefined;
  }

  pendingCauses(): string[] {
    return this.requests?.pendingCauses() ?? [];
  }

  /** Puts the requests in place, and tells of the lines that gave no reply. */
  conclude(): void {
    const { warn, signal } = this.context;
    // After an interruption, the lines that were not reached would pass for unknown ones.
    if (!signal?.aborted) this.replies?.report(warn);
    this.requests?.commit();
    if (this.requests?.isEmpty) warn(`There is no request to export, so ${this.requests.path} is empty.`);
  }

  discard(): void {
    this.requests?.discard();
    this.index?.close();
  }
}
