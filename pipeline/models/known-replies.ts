import type { Warn } from "../records/errors.js";
import type { StoredReply } from "../records/reply.js";
import type { Store } from "../store/store.js";
import type { Draw, Question } from "./ask.js";

export interface KnownRepliesOptions {
  store: Store;
  /** A second level: a miss looks here, and new replies go here too. */
  sharedStore?: Store;
  /** Ask again, whatever is stored. */
  refresh?: boolean;
  /** Ask again, once, where nothing can be read from the stored reply. */
  retryFailed?: boolean;
  /** The replies that neither of those touches, since this command could not ask for them again. */
  isSpared?(draw: Draw): boolean;
  warn: Warn;
}

/** One `--refresh` or `--retry-failed`, which may take several commands. Replies after its row belong to it. */
interface Round {
  name: string;
  afterRow: number;
}

/** Decides which stored replies still count, and keeps new ones. */
export class KnownReplies {
  private readonly options: KnownRepliesOptions;
  private readonly round: Round | undefined;
  private isRoundSaved = false;

  constructor(options: KnownRepliesOptions) {
    this.options = options;
    if (options.refresh) this.round = openRound("refresh", options);
    else if (options.retryFailed) this.round = openRound("retry-failed", options);
  }

  find(key: string, question: Pick<Question<never>, "draw" | "isUsable">): StoredReply | undefined {
    const { store, sharedStore, refresh, isSpared } = this.options;
    const round = this.round && !isSpared?.(question.draw) ? this.round : undefined;
    const newest = store.findReply(key, round?.afterRow);
    if (newest || (round && refresh)) return newest;

    const older = round && store.findReply(key);
    if (older && question.isUsable(older)) return older;

    const shared = sharedStore?.findReply(key);
    if (!shared || (round && !question.isUsable(shared))) return undefined;
    if (!store.readOnly) store.saveReply(key, shared);
    return shared;
  }

  /** Comes before each call. A round is recorded only here, so that a command that calls nothing begins none. */
  prepareToSave(): void {
    const { store } = this.options;
    if (store.readOnly) throw new Error("A call was asked for, but its reply could not be kept in a read-only store");
    if (this.round && !this.isRoundSaved) store.writeValue(this.round.name, this.round.afterRow);
    this.isRoundSaved = true;
  }

  save(key: string, reply: StoredReply): void {
    const { store, sharedStore } = this.options;
    try {
      store.saveReply(key, reply);
    } finally {
      if (sharedStore && !sharedStore.readOnly) sharedStore.saveReply(key, reply);
    }
  }

  endRound(): void {
    const { store } = this.options;
    if (this.round && !store.readOnly) store.writeValue(this.round.name, undefined);
    this.isRoundSaved = false;
  }

  /** Notes that a request used up its retries, for `hasFailedBefore` in later commands. */
  noteFailure(key: string): void {
    this.options.store.writeValue(`failed:${key}`, true);
  }

  hasFailedBefore(key: string): boolean {
    return this.options.store.readValue(`failed:${key}`) === true;
  }
}

function openRound(flag: string, { store, warn }: KnownRepliesOptions): Round {
  const name = `round:${flag}`;
  const started = store.readValue(name);
  if (typeof started !== "number") return { name, afterRow: store.lastRow() };
  warn(`An earlier --${flag} was left unfinished. This one goes on from there, and keeps the replies that came since.`);
  return { name, afterRow: started };
}
