import { createHash } from "node:crypto";
import type { Note } from "../exact-json.js";
import { distinctTools } from "./tool-schemas.js";
import type { Trace, Turn } from "./trace.js";
import { callsIn, joinTurns, randomIdsIn, signatureOf } from "./turns.js";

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
  /** The hash of its turns. */
  key: string;
  /** The whole conversation, once the client has shortened or rewritten the history that it sends. */
  whole?: Turn[];
}

/**
 * Puts logged requests together into conversations. A request that begins with all of an earlier exchange takes its
 * place, so each call is kept once, whatever its id and however conversations are interleaved. One whose history was
 * rewritten is known by its session, or by the ids of its calls.
 */
export class RequestJoiner {
  private readonly all: Thread[] = [];
  private readonly open = new Map<string, Thread[]>();
  private readonly byCall = new Map<string, Thread>();
  private readonly byScope = new Map<string, Thread>();
  private readonly byResponse = new Map<string, { thread: Thread; entry: LogEntry }>();

  add(given: LogEntry, note: Note): void {
    const entry = this.withProviderHistory(given, note);
    const keys = prefixKeys(entry.request, entry.scope);
    const kept = this.byResponse.get(entry.previousId ?? "");
    const extended =
      kept && kept.thread.latest === kept.entry ? this.close(kept.thread) : this.takeLongest(keys, entry);
    if (extended?.whole) {
      extended.whole = [
        ...extended.whole,
        ...withoutSystemTurns(entry.turns).slice(withoutSystemTurns(extended.latest.turns).length),
      ];
    }
    const earlier = extended ?? this.takeRewritten(entry, note);
    const thread = earlier ?? { latest: entry, key: "" };
    if (earlier) thread.latest = continued(earlier.latest, entry);
    else this.all.push(thread);
    thread.key = prefixKeys(entry.turns, entry.scope).at(-1) ?? "";
    if (entry.responseId) this.byResponse.set(entry.responseId, { thread, entry: thread.latest });
    for (const id of entry.turns.slice(entry.request.length).flatMap(randomIdsIn)) this.byCall.set(id, thread);
    if (entry.scope !== undefined) this.byScope.set(entry.scope, thread);
    if (!mayBeContinued(entry)) return;
    const alike = this.open.get(thread.key);
    if (alike) alike.push(thread);
    else this.open.set(thread.key, [thread]);
  }

  traces(): Trace[] {
    return this.all.map(({ latest, whole = latest.turns }) => ({ ...latest, turns: whole }));
  }

  private withProviderHistory(entry: LogEntry, note: Note): LogEntry {
    if (entry.previousId === undefined) return entry;
    const before = this.byResponse.get(entry.previousId)?.entry.turns;
    if (!before) note("Requests that go on from a response that is not in the files, read without it");
    const after = (turns: Turn[]): Turn[] => (before ? joinTurns([...before, ...withoutSystemTurns(turns)]) : turns);
    return { ...entry, request: after(entry.request), turns: after(entry.turns) };
  }

  private takeLongest(keys: string[], entry: LogEntry): Thread | undefined {
    for (const key of keys.toReversed()) {
      // The same request again is a retry in a log, and a second run anywhere else.
      const isRepeat = key === keys.at(-1);
      const thread = this.open
        .get(key)
        ?.find(({ latest }) => (latest.isLogged || !isRepeat) && isSameRun(latest, entry));
      if (thread) return this.close(thread);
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
    const added = turnsAfterResponse(thread.latest, entry);
    if (!added) {
      if (byCall) note("Conversations that branch off an earlier one, whose shared calls are counted in both");
      return undefined;
    }
    note("Requests with a shortened or rewritten history, joined to their conversation");
    thread.whole = [...(thread.whole ?? thread.latest.turns), ...added];
    return this.close(thread);
  }

  private close(thread: Thread): Thread {
    const alike = this.open.get(thread.key) ?? [];
    if (alike.includes(thread)) alike.splice(alike.indexOf(thread), 1);
    return thread;
  }
}

/** What an exchange adds to the one before it. Undefined unless its request ends by answering that one's response. */
function turnsAfterResponse(earlier: LogEntry, later: LogEntry): Turn[] | undefined {
  const response = earlier.turns.slice(earlier.request.length).findLast(({ role }) => role === "assistant");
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
    turns: withFirstResults(later.turns, earlier.turns),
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

/** A hash of the first turn, of the first two turns, and so on. */
function prefixKeys(turns: Turn[], scope = ""): string[] {
  const hash = createHash("sha256").update(JSON.stringify(scope));
  return withoutSystemTurns(turns).map((turn) => hash.update(signatureOf(turn)).copy().digest("base64"));
}
