import { rmSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import type { StoredReply } from "../records/reply.js";
import type { Ask, Question } from "./ask.js";
import { Batches, type BatchProgress } from "./batch/batches.js";
import type { BatchSettings } from "./batch/context.js";
import { Offline } from "./batch/offline.js";
import { isOffline } from "./batch/options.js";
import type { Caps } from "./budget.js";
import { Caller, type CallTotals, type CheckedEndpoint } from "./caller.js";
import type { BatchEndpoint } from "./endpoint.js";
import { KnownReplies, type KnownRepliesOptions } from "./known-replies.js";
import { replyKey } from "./reply-key.js";

/** Stored replies need no waiting, so without a pause they would starve Ctrl-C and the progress bar. */
const QUESTIONS_PER_TURN = 1024;

export interface AskerOptions extends KnownRepliesOptions, Caps {
  /** When it fires nothing more is sent. Calls in flight finish, and are stored. */
  signal?: AbortSignal;
  /** For a job that works in passes, and ends each with `endPass`. Without it every call is live. */
  bulk?: BatchSettings;
}

/** Answers the questions of one command, from the store, by live calls, by batches or from files. */
export interface Asker {
  /** A stored reply or a new one. After a failure of the store, every call rejects. */
  ask: Ask;
  /** What `ask` would give without a call. */
  replay: Ask;
  /**
   * Throws an `InputError` for an endpoint that could not be called, or whose unknown price defeats a cost cap.
   * Then reads the files to import, or the batches of these endpoints that have ended.
   */
  check(endpoints: readonly (CheckedEndpoint & BatchEndpoint)[]): Promise<void>;
  /** Holds back the first call until `approve` is done. If it throws, no call is made. The latest one given counts. */
  beforeFirstCall(approve: () => Promise<void>): void;
  /** Submits the batches that a pass has gathered, and waits. Returns whether to ask the same questions again. */
  endPass(onWait: (progress: BatchProgress) => void): Promise<boolean>;
  /** How much of the tightest cap is gone, from 0 to 1. */
  capSpent(): number;
  spend(): CallTotals;
  /** Sentences that say why work is pending, and what to do. */
  pendingCauses(): string[];
  /** Whether nothing more will be sent to any endpoint. */
  isStopped(): boolean;
  /** Notes that no work is pending. Until then, the next command resumes this one. */
  finish(): void;
  /** Puts exported requests in place, and reports on imported replies. */
  conclude(): void;
  /** Lets go of the signal, and removes its working files. */
  close(): void;
}

export function createAsker(options: AskerOptions): Asker {
  const { signal, bulk, store, warn } = options;
  const known = new KnownReplies(options);
  const caller = new Caller(known, options);
  const context = bulk && { ...bulk, store, known, caller, warn, signal };
  const batches = context && new Batches(context);
  const offline = context && isOffline(context) ? new Offline(context) : undefined;
  const inFlight = new Map<string, Promise<StoredReply | undefined>>();
  let failure: { error: unknown } | undefined;
  let questions = 0;
  let approve: (() => Promise<void>) | undefined;
  let isApproved = false;
  let approval: Promise<void> | undefined;

  const halt = (): void => caller.halt();
  if (signal?.aborted) halt();
  signal?.addEventListener("abort", halt);

  function removeScratch(): void {
    if (bulk) rmSync(bulk.scratch, { recursive: true, force: true });
  }

  function callOnce<Request>(key: string, question: Question<Request>): Promise<StoredReply | undefined> {
    const { isFree } = question.endpoint;
    if (!isFree && batches?.takes(key, question)) return batches.take(key, question);
    const call =
      inFlight.get(key) ??
      (isFree ? runLocally(key, question) : caller.call(key, question)).finally(() => inFlight.delete(key));
    inFlight.set(key, call);
    return call;
  }

  async function runLocally<Request>(key: string, { endpoint, request }: Question<Request>): Promise<StoredReply> {
    const reply = await endpoint.send(request, new AbortController().signal);
    const stored = { ...reply, cost: 0, receivedAt: Date.now() };
    known.prepareToSave();
    known.save(key, stored);
    return stored;
  }

  async function answer<Request>(question: Question<Request>, mayCall: boolean): Promise<StoredReply | undefined> {
    if (++questions % QUESTIONS_PER_TURN === 0) await setImmediate();
    if (failure) throw failure.error;
    try {
      const key = replyKey(question);
      if (mayCall && offline && !question.endpoint.isFree) return await offline.answer(key, question);
      const stored = known.find(key, question);
      if (stored || !mayCall) return stored;
      if (!approve || isApproved || question.endpoint.isFree) return await callOnce(key, question);
      approval ??= approve();
      await approval;
      isApproved = true;
      return await answer(question, true);
    } catch (error) {
      failure ??= { error };
      caller.halt();
      throw error;
    }
  }

  return {
    ask: (question) => answer(question, true),
    replay: (question) => answer(question, false),
    async check(endpoints): Promise<void> {
      if (!offline) for (const endpoint of endpoints) await caller.route(endpoint);
      removeScratch();
      if (bulk?.forgetBatches) batches?.forget();
      await (offline ?? batches)?.open(endpoints);
    },
    beforeFirstCall(given): void {
      approve = given;
    },
    endPass: async (onWait) => (await batches?.endPass(onWait)) ?? false,
    capSpent: () => caller.budget.shareUsed,
    spend: () => caller.spend(),
    pendingCauses: () => [
      ...(signal?.aborted ? ["The command was interrupted. Run it again to go on."] : []),
      ...caller.pendingCauses(),
      ...(batches?.pendingCauses() ?? []),
      ...(offline?.pendingCauses() ?? []),
    ],
    isStopped: () => caller.isStopped,
    finish: () => known.finish(),
    conclude: () => offline?.conclude(),
    close(): void {
      signal?.removeEventListener("abort", halt);
      batches?.discard();
      offline?.discard();
      removeScratch();
    },
  };
}
