import { hash } from "node:crypto";
import type { Note } from "../exact-json.js";
import { distinctTools, toolSharer } from "./tool-schemas.js";
import type { Gap, Trace, Turn } from "./trace.js";
import { callsIn, gapIn, isRandomId, joinTurns, randomIdsIn, signatureOf } from "./turns.js";

/** A row of a log. Its `turns` are those of the request and then those of the response. */
export interface LogEntry extends Trace {
  request: Turn[];
  /** An id that all rows of one conversation share. */
  scope?: string;
  /** Whether it is one exchange with an API, and not a conversation that someone saved. */
  isLogged: boolean;
  responseId?: string;
  /** The response that it continues, where the provider keeps the history. */
  previousId?: string;
}

interface Thread {
  latest: LogEntry;
  /** The turns of its last response. */
  response: Turn[];
  /** The hash of its turns. */
  key: string;
  /** The whole conversation, once the client has shortened or rewritten the history that it sends. */
  whole?: Turn[];
}

/** Where a response stands: in which thread, after how many turns, and under which hash. */
interface Position {
  thread: Thread;
  length: number;
  key: string;
}

const UNJOINED: Gap = "the log splits this conversation, since its history was rewritten and no id joins the parts";

/**
 * Puts logged requests together into conversations. A request that begins with all of an earlier exchange takes its
 * place, so each call is kept once, whatever its id and however conversations are interleaved. One whose history was
 * rewritten is known by its session, or by the ids of its calls.
 */
export class RequestJoiner {
  private readonly all: Thread[] = [];
  private readonly open = new Map<string, Set<Thread>>();
  private readonly byCall = new Map<string, Thread>();
  private readonly byScope = new Map<string, Thread>();
  private readonly byResponse = new Map<string, Position>();
  /** Threads by their last response. */
  private readonly byReply = new Map<string, Thread>();
  private readonly shared = toolSharer();

  add(entry: LogEntry, note: Note): void {
    const kept = this.byResponse.get(entry.previousId ?? "");
    const isNext = kept && kept.key === kept.thread.key;
    const thread = isNext ? this.append(kept.thread, entry) : this.place(withProviderHistory(entry, kept, note), note);
    if (!thread) return;
    const { latest, key } = thread;
    latest.tools = this.shared(latest.tools);
    latest.request = [];
    thread.response = entry.turns.slice(entry.request.length);
    if (entry.responseId) this.byResponse.set(entry.responseId, { thread, length: latest.turns.length, key });
    for (const id of thread.response.flatMap(randomIdsIn)) this.byCall.set(id, thread);
    const reply = entry.isLogged && replyKey(thread.response, entry);
    if (reply) this.byReply.set(reply, thread);
    if (entry.scope !== undefined) this.byScope.set(entry.scope, thread);
    if (!mayBeContinued(latest)) return;
    const name = openName(key, latest, latest.isLogged);
    this.open.set(name, (this.open.get(name) ?? new Set<Thread>()).add(thread));
  }

  /** Hands over the conversations, and forgets them. */
  traces(): Trace[] {
    for (const index of [this.open, this.byCall, this.byScope, this.byResponse, this.byReply]) index.clear();
    return this.all.splice(0).map(({ latest, whole = latest.turns }) => ({ ...latest, turns: whole }));
  }

  /** Goes on with a conversation whose history the provider keeps. */
  private append(thread: Thread, entry: LogEntry): Thread {
    const added = withoutSystemTurns(entry.turns);
    const { latest } = this.close(thread);
    for (const turn of added) for (const turns of [latest.turns, thread.whole]) turns?.push(turn);
    thread.latest = { ...continued(latest, entry), turns: latest.turns };
    thread.key = prefixKeys(added, thread.key).at(-1) ?? thread.key;
    return thread;
  }

  /** The thread that a request with its own history goes on with, or a new one. Undefined for a row logged twice. */
  private place(entry: LogEntry, note: Note): Thread | undefined {
    const scope = JSON.stringify(entry.scope ?? "");
    const [keys, key = ""] = [prefixKeys(entry.request, scope), prefixKeys(entry.turns, scope).at(-1)];
    const first = isRandomId(entry.responseId ?? "") ? this.byResponse.get(entry.responseId ?? "") : undefined;
    if (first?.key === key && isSameRun(first.thread.latest, entry)) {
      note("Second copies of an exchange, left out");
      return undefined;
    }
    const extended = this.takeLongest(keys, entry);
    if (extended?.whole) {
      extended.whole = extended.whole.concat(
        withoutSystemTurns(entry.turns).slice(withoutSystemTurns(extended.latest.turns).length),
      );
    }
    const thread = extended ?? this.takeRewritten(entry, note);
    if (!thread) return this.begin(entry, key);
    const { latest } = thread;
    const gap = latest.gap ?? thread.response.map(gapIn).find(Boolean) ?? entry.gap;
    thread.latest = { ...continued(latest, entry), turns: withFirstResults(entry.turns, latest.turns), gap };
    thread.key = key;
    return thread;
  }

  /** A request that answers a thread which it cannot be joined to leaves the calls split between the two, or in both. */
  private begin(entry: LogEntry, key: string): Thread {
    const last = entry.request.at(-1);
    const isLoose = last?.role === "tool" && !entry.request.some(({ role }) => role === "assistant");
    const cut = isLoose ? this.byCall.get(last.id ?? "") : this.byReply.get(replyKey(entry.request, entry) ?? "");
    if (entry.isLogged && cut && (cut.latest.gap || cut.latest.turns.some((turn) => callsIn(turn).length > 0))) {
      for (const part of [cut.latest, entry]) part.gap ??= UNJOINED;
    }
    const thread = { latest: entry, response: [], key };
    this.all.push(thread);
    return thread;
  }

  private takeLongest(keys: string[], entry: LogEntry): Thread | undefined {
    for (const key of keys.toReversed()) {
      // The same request again is a retry in a log, and a second run anywhere else.
      for (const isLogged of key === keys.at(-1) ? [true] : [true, false]) {
        const [thread] = this.open.get(openName(key, entry, isLogged)) ?? [];
        if (thread) return this.close(thread);
      }
    }
    return undefined;
  }

  /** The conversation that a logged request goes on with, though its history is no longer the one that was logged. */
  private takeRewritten(entry: LogEntry, note: Note): Thread | undefined {
    if (!entry.isLogged) return undefined;
    const byCall = entry.request
      .flatMap(randomIdsIn)
      .flatMap((id) => this.byCall.get(id) ?? [])
      .at(-1);
    const thread = byCall ?? this.byScope.get(entry.scope ?? "");
    if (!thread || thread.latest.scope !== entry.scope || !isSameRun(thread.latest, entry)) return undefined;
    const added = turnsAfterResponse(thread, entry);
    if (!added) {
      if (byCall) note("Conversations that branch off an earlier one, whose shared calls are counted in both");
      return undefined;
    }
    note("Requests with a shortened or rewritten history, joined to their conversation");
    thread.whole ??= [...thread.latest.turns];
    for (const turn of added) thread.whole.push(turn);
    return this.close(thread);
  }

  private close(thread: Thread): Thread {
    const { key, latest, response } = thread;
    const name = openName(key, latest, latest.isLogged);
    const alike = this.open.get(name);
    if (alike?.delete(thread) && alike.size === 0) this.open.delete(name);
    const reply = replyKey(response, latest) ?? "";
    if (this.byReply.get(reply) === thread) this.byReply.delete(reply);
    return thread;
  }
}

/** The entry with the turns up to the response that it names. */
function withProviderHistory(entry: LogEntry, kept: Position | undefined, note: Note): LogEntry {
  if (entry.previousId === undefined) return entry;
  const before = kept?.thread.latest.turns.slice(0, kept.length);
  if (!before) note("Requests that go on from a response that is not in the files, read without it");
  const after = (turns: Turn[]): Turn[] => (before ? joinTurns([...before, ...withoutSystemTurns(turns)]) : turns);
  return { ...entry, request: after(entry.request), turns: after(entry.turns) };
}

/** Equal for the threads that a request may go on with, by the rule of `isSameRun`. */
function openName(key: string, { trial, task }: LogEntry, isLogged: boolean): string {
  return JSON.stringify([key, trial, isLogged && [task]]);
}

/** Names the agent's last turn within one run, by what a client is least likely to rewrite. */
function replyKey(turns: Turn[], { scope, trial, task }: LogEntry): string | undefined {
  const last = turns.findLast(({ role }) => role === "assistant");
  if (!last) return undefined;
  const calls = callsIn(last).map(({ id, name }) => [id, name]);
  return hash("sha256", JSON.stringify([scope, trial, task, calls.length > 0 ? calls : signatureOf(last)]), "base64");
}

/** What an exchange adds to the one before it. Undefined unless its request ends by answering that one's response. */
function turnsAfterResponse(earlier: Thread, later: LogEntry): Turn[] | undefined {
  const response = earlier.response.findLast(({ role }) => role === "assistant");
  const at = later.request.findLastIndex(({ role }) => role === "assistant");
  if (!response || at < 0) return undefined;
  const ids = randomIdsIn(response);
  const repeats = (turn: Turn): boolean =>
    ids.length > 0
      ? callsIn(turn).some(({ id = "" }) => ids.includes(id))
      : signatureOf(turn) === signatureOf(response);
  if (!repeats(later.request[at] as Turn)) return undefined;
  // Parallel calls may come back one to a turn, each with its result.
  const before = later.request.slice(0, at);
  const split = before.slice(before.findLastIndex((turn) => turn.role !== "tool" && !repeats(turn)) + 1);
  const results = split.filter((turn) => turn.role === "tool" && ids.includes(turn.id ?? ""));
  return [...results, ...withoutSystemTurns(later.turns.slice(at + 1))];
}

/** System prompts are ignored when turns are compared, because many hold the time of day. */
function withoutSystemTurns(turns: Turn[]): Turn[] {
  return turns.filter(({ role }) => role !== "system");
}

/** A saved conversation that has an id or an outcome is whole, though another may begin as it does. */
function mayBeContinued({ isLogged, task, outcome, turns }: LogEntry): boolean {
  return isLogged || (outcome === undefined && (task === undefined || turns.at(-1)?.role !== "assistant"));
}

function isSameRun(earlier: LogEntry, later: LogEntry): boolean {
  return earlier.trial === later.trial && (!earlier.isLogged || earlier.task === later.task);
}

function continued(earlier: LogEntry, later: LogEntry): LogEntry {
  return {
    ...later,
    gap: earlier.gap ?? later.gap,
    tools: distinctTools([...earlier.tools, ...later.tools]),
    model: later.model ?? earlier.model,
    outcome: later.outcome ?? earlier.outcome,
  };
}

/** Clients blank out old results to save room, so each result is kept as it was first sent. */
function withFirstResults(turns: Turn[], earlier: Turn[]): Turn[] {
  const ids = new Set(earlier.flatMap(randomIdsIn));
  const results = earlier.filter((turn) => turn.role === "tool");
  let position = 0;
  return turns.map((turn) => {
    if (turn.role !== "tool") return turn;
    const first = results[position++];
    return first && first.id === turn.id && ids.has(turn.id ?? "") ? first : turn;
  });
}

/** A hash of the first turn, of the first two turns, and so on. `start` is the hash of what came before them. */
function prefixKeys(turns: Turn[], start: string): string[] {
  let key = start;
  return withoutSystemTurns(turns).map((turn) => {
    key = hash("sha256", key + signatureOf(turn), "base64");
    return key;
  });
}
