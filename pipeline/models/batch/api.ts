import type { JsonObject } from "../../records/json.js";
import type { Batch } from "../../store/batches.js";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** What became of one request: the answer that a live call would have got, or why it was never run. */
export type ItemOutcome = { status: number; body: unknown } | { unrun: string };

export interface ItemResult {
  key: string;
  outcome: ItemOutcome;
}

export interface JobState {
  hasEnded: boolean;
  /** Requests that the provider has done with. */
  done: number;
  /** What `download` is to be given, once the job has ended. */
  results: string[];
  /** How it ended, in the provider's word. */
  ending?: string;
  /** Why it ran none of its requests. `isQueueFull` means that it would run a smaller job, or this one later. */
  refusal?: { message: string; isQueueFull: boolean };
}

/** The calls of a provider's Batch API, for one account. None of them is retried. */
export interface BatchClient {
  /** Hands over a file of requests, which costs nothing and starts nothing. Absent where `create` takes them. */
  upload?(path: string): Promise<string>;
  /** Deletes a file that `upload` made. */
  remove?(file: string): Promise<unknown>;
  /** Starts the job, and gives its id. */
  create(batch: Batch, path: string): Promise<string>;
  /** The ids of the jobs that may be this batch's, the likeliest first. */
  search(batch: Batch): Promise<string[]>;
  state(job: string): Promise<JobState>;
  download(result: string): Promise<Response>;
}

/** The limits and the file format of a provider's Batch API. */
export interface BatchApi {
  limits: { requests: number; bytes: number };
  /** Whether a job carries our tag or file id, so that `search` is never wrong. */
  isTagged: boolean;
  /** What follows each request in the file. Default: a line feed. */
  separator?: string;
  line(key: string, body: JsonObject): object;
  /** Undefined for a line that is no result. */
  result(line: JsonObject): ItemResult | undefined;
}

/** A `BatchClient` whose every failure is a `CallError`, and whose results are read line by line. */
export interface Account {
  call<Result>(work: (client: BatchClient) => Promise<Result>): Promise<Result>;
  results(result: string): AsyncIterable<ItemResult>;
}
