import type { AssistantTurn, Gap, ModelCall, Span, ToolRun, ToolTurn, TraceCall, Turn } from "./trace.js";
import { mayAnswer, UNANSWERING_RESULT } from "./transcript.js";
import { callsIn, isAlike, isRandomId, MISSING_CALL, randomIdsIn, signatureOf } from "./turns.js";

type Times = Pick<Span, "start" | "end">;
type TimedRun = ToolRun & Times;

/** A turn of the conversation, with its calls. */
interface Part {
  turn: Turn;
  calls: KnownCall[];
  /** Those of its calls that have a result, in the order of the results. */
  answered: KnownCall[];
  /** Where the turn was first seen. */
  source: "response" | "history" | "tool span";
}

interface KnownCall {
  call: TraceCall;
  part: Part;
  run?: TimedRun;
  result?: Pick<ToolTurn, "output" | "failed">;
}

/**
 * Builds one conversation from the spans of a trace, which must be added in the order of their start. A call may show
 * in a response, in its tool's span and in the history of every later request, and it is kept once.
 */
export class ConversationBuilder {
  gap?: Gap;
  private readonly parts: Part[] = [];
  private readonly bySignature = new Map<string, Part[]>();
  private readonly byId = new Map<string, KnownCall[]>();
  private readonly calls: KnownCall[] = [];
  /** The calls that have neither a run nor a result yet. */
  private readonly waiting = new Set<KnownCall>();
  /** Runs that fit no known call. The next request may show their calls. */
  private unplaced: TimedRun[] = [];
  /** Calls that were waiting when a run that fits none of them came, and which may be that run under another name. */
  private readonly passedOver = new Set<KnownCall>();
  /** A response that says it called a tool, and whose call is still to be found. */
  private lacking?: Times;
  private lastExchange?: { key: string; end: number };

  addModelCall({ input, output }: ModelCall, times: Times): void {
    const signatures = input.map(signatureOf);
    if (this.isCopy(input, signatures, output, times)) return;
    const { from, fresh } = this.compareHistory(input, signatures);
    const runs = this.placeRuns([...fresh].flatMap(callsIn), output.flatMap(callsIn), times);
    this.addHistory(input, { from, fresh, runs });
    if (this.lacking && output.length > 0) {
      if (times.start >= this.lacking.end) this.gap ??= MISSING_CALL;
      else if (output.some((turn) => callsIn(turn).length > 0)) this.lacking = undefined;
    }
    for (const turn of output) {
      if (turn.role === "tool") this.addResult(turn, new Map());
      else if (turn.role === "assistant" && turn.lacksCall) this.addLacking(turn, times);
      else this.add(turn, "response", runs);
    }
  }

  addToolRun(toolRun: ToolRun, { start, end }: Times): void {
    const run = { start, end, ...toolRun };
    this.lastExchange = undefined;
    const known = this.callOfRun(run);
    if (known) this.attach(known, run);
    else this.unplaced.push(run);
  }

  /** The conversation. `outputOf` gives what else is known of a call that has no result. */
  finish(outputOf: (call: TraceCall) => ToolTurn["output"] | undefined): Turn[] {
    this.placeRuns([], [], { start: 0, end: 0 });
    if (this.lacking) this.gap ??= MISSING_CALL;
    const doubted = [...this.passedOver].find(({ run }) => !run);
    if (doubted) this.gap ??= `a tool's span fits no call, and may be the call of ${doubted.call.name}`;
    // Results may come in any order, so each call gets an id that is its alone.
    for (const [position, known] of this.calls.entries()) {
      known.call.id = `call-${position}`;
      const output = known.result ? undefined : outputOf(known.call);
      if (output !== undefined) this.answer(known, { output, failed: false });
    }
    return this.parts.flatMap(({ turn, answered }) => [
      turn,
      ...answered.flatMap(({ call, result }): Turn[] => (result ? [{ role: "tool", id: call.id, ...result }] : [])),
    ]);
  }

  /** Two tracing libraries may record one request. Equal call ids or overlapping times tell such a copy from a retry. */
  private isCopy(input: Turn[], signatures: string[], output: Turn[], { start, end }: Times): boolean {
    const ids = output.flatMap(callsIn).flatMap(({ id }) => id ?? []);
    const asked =
      output.flatMap(randomIdsIn).length > 0 ? input.filter(({ role }) => role === "tool").length : undefined;
    const request = asked ?? signatures.filter((_, at) => input[at]?.role !== "system");
    const key = JSON.stringify([ids, request, output.map(signatureOf)]);
    if (key === this.lastExchange?.key && (ids.length > 0 || start < this.lastExchange.end)) return true;
    this.lastExchange = { key, end };
    return false;
  }

  /**
   * The turns of a request that no earlier span had, and the position after the agent's last known turn. A request may
   * repeat all of the history, a part, or none.
   */
  private compareHistory(input: Turn[], signatures: string[]): { from: number; fresh: Set<Turn> } {
    const seen = new Map<string, number>();
    const isSeenAgain = (key: string, known: number): boolean => {
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return (seen.get(key) ?? 0) <= known;
    };
    // Random ids show that a call was made, however the client has rewritten it.
    const wasMade = ({ id = "", name }: TraceCall): boolean =>
      isRandomId(id) &&
      isSeenAgain(`${id} ${name}`, this.byId.get(id)?.filter(({ call }) => call.name === name).length ?? 0);
    const isKnown = input.map((turn, at) => {
      const signature = signatures[at] as string;
      const made = callsIn(turn).map(wasMade);
      const isRepeat = isSeenAgain(signature, this.bySignature.get(signature)?.length ?? 0);
      if (!isRepeat && made.includes(true) && made.includes(false)) {
        this.gap ??= "a request's history holds a call that the response before it lacks";
      }
      return isRepeat || made.includes(true);
    });
    const from = input.findLastIndex(({ role }, at) => role === "assistant" && isKnown[at]) + 1;
    const last = this.parts.at(-1)?.turn;
    const isUsersTurn = last?.role === "assistant" && last.calls.length === 0;
    const fresh = input.filter(
      (turn, at) => at >= from && (!isKnown[at] || (isUsersTurn && turn.role === "user" && at === input.length - 1)),
    );
    if (last && !seen.has(signatureOf(last)) && fresh.some((turn) => mayBeRewriteOf(last, turn))) {
      this.gap ??= "a request's history holds a call that may be an earlier one, rewritten";
    }
    return { from, fresh: new Set(fresh) };
  }

  private addHistory(
    input: Turn[],
    { from, fresh, runs }: { from: number; fresh: Set<Turn>; runs: Map<TraceCall, TimedRun> },
  ): void {
    let open = this.callsRepeatedBy(input[from - 1]);
    // In a history with no calls, only the last results can be those of the latest turn.
    const results = input.flatMap(({ role }, at) => (role === "tool" ? at : []));
    const width = input.some((turn) => callsIn(turn).length > 0) ? 0 : (this.calls.at(-1)?.part.calls.length ?? 0);
    const firstResult = Math.max(from, (width > 0 && results.at(-width)) || 0);
    for (const [at, turn] of input.entries()) {
      if (turn.role === "assistant") this.gap ??= turn.gap;
      if (turn.role === "tool" && at < firstResult) {
        // Parallel calls may come back one to a turn, each with its result.
        const [known, other] = this.byId.get(turn.id ?? "") ?? [];
        if (known && !other && !known.result) this.answer(known, turn);
      } else if (turn.role === "tool") this.addResult(turn, open);
      else if (fresh.has(turn)) {
        const { calls } = this.add(turn, "history", runs);
        if (calls.length === 0) continue;
        open = new Map(calls.map((known) => [known.call, known]));
        this.lacking = undefined;
      }
    }
    const shown = Math.max(input.flatMap(callsIn).length, results.length);
    if (shown > this.calls.length) this.gap ??= "a request's history shows more calls than were read";
  }

  /** The known call for each call of a turn in a history, whose ids the client may have changed. */
  private callsRepeatedBy(turn: Turn | undefined): Map<TraceCall, KnownCall> {
    const given = turn ? callsIn(turn) : [];
    const alike = (turn && this.bySignature.get(signatureOf(turn))) || [];
    const part = alike.findLast(({ calls }) => calls[0]?.call.id === given[0]?.id) ?? alike.at(-1);
    return new Map(part?.calls.map((known, at) => [given[at] as TraceCall, known]));
  }

  /** `open` holds the calls of the turn before the result, and loses the one that is answered. */
  private addResult(result: ToolTurn, open: Map<TraceCall, KnownCall>): void {
    const given = [...open.keys()].find((call) => mayAnswer(result, call));
    const latest = this.calls.at(-1)?.part.calls.filter(({ call }) => mayAnswer(result, call)) ?? [];
    const known =
      (given && open.get(given)) ??
      latest.find((candidate) => !candidate.result) ??
      this.byId.get(result.id ?? "")?.at(-1) ??
      latest[0];
    if (given) open.delete(given);
    if (!known) this.gap ??= UNANSWERING_RESULT;
    else if (known.result === undefined || known.result.output === null) this.answer(known, result);
  }

  private addLacking({ lacksCall: _, ...turn }: AssistantTurn, times: Times): void {
    // A second record of a response that was read may hold nothing but its finish reason.
    if (turn.text === "" && !turn.gap && this.parts.at(-1)?.calls.some((known) => this.waiting.has(known))) return;
    this.lacking = times;
    if (turn.text !== "" || turn.gap) this.add(turn, "response");
  }

  private add(turn: Turn, source: Part["source"], runs?: Map<TraceCall, TimedRun>): Part {
    const part: Part = { turn, calls: [], answered: [], source };
    this.parts.push(part);
    append(this.bySignature, signatureOf(turn), part);
    for (const call of callsIn(turn)) {
      const known = { call, part };
      part.calls.push(known);
      this.calls.push(known);
      this.waiting.add(known);
      if (call.id !== undefined) append(this.byId, call.id, known);
      const run = runs?.get(call);
      if (run) this.attach(known, run);
    }
    return part;
  }

  /** The call that another span of this run was found for, a waiting call, or one whose result a request has shown. */
  private callOfRun(run: TimedRun): KnownCall | undefined {
    const recent = [...(this.byId.get(run.call.id ?? "")?.slice(-1) ?? []), ...(this.calls.at(-1)?.part.calls ?? [])];
    const repeated = recent.find((known) => known.run && isSameRun(known.run, run));
    const waiting = bestFit(run, [...this.waiting], ({ call }) => call);
    // A model may ask for the very same call twice at once.
    const isTwin =
      waiting && isAlike(waiting.call, run.call) && (run.call.id === undefined || waiting.call.id === run.call.id);
    if (repeated && !isTwin) return repeated;
    if (waiting) return waiting;
    return recent.find(({ call, part, run: earlier }) => {
      if (earlier || call.name !== run.call.name) return false;
      const hasSameId = call.id !== undefined && call.id === run.call.id;
      if (run.lacksArguments) return hasSameId;
      return isAlike(call, run.call) && (hasSameId || (part.source === "response" && run.call.id === undefined));
    });
  }

  /** Pairs the unplaced runs with the calls that a request is about to add. The others become calls of their own. */
  private placeRuns(history: TraceCall[], response: TraceCall[], request: Times): Map<TraceCall, TimedRun> {
    const placed = new Map<TraceCall, TimedRun>();
    const turns: { runs: TimedRun[]; end: number }[] = [];
    for (const run of this.unplaced) {
      // Clocks differ, so a tool may seem to start before the request that called it.
      const early = response.filter(
        (call) =>
          overlap(run, request) || (isRandomId(call.id ?? "") && call.id === run.call.id && isAlike(call, run.call)),
      );
      const free = [...history, ...early].filter((call) => !placed.has(call));
      const call = bestFit(run, free, (candidate) => candidate);
      const turn = turns.at(-1);
      const twin = [...placed.values(), ...(turn?.runs ?? [])].find((other) => isSameRun(other, run));
      if (call) placed.set(call, run);
      else if (twin) {
        twin.output ??= run.output;
        if (twin.call.id === undefined && turn?.runs.includes(twin)) {
          this.gap ??= `two spans of ${run.call.name} may be one call or two`;
        }
      } else if (turn && run.start < turn.end) {
        turn.runs.push(run);
        turn.end = Math.max(turn.end, run.end);
      } else turns.push({ runs: [run], end: run.end });
    }
    this.unplaced = [];
    for (const { runs } of turns) this.addCallsOf(runs);
    return placed;
  }

  private addCallsOf(runs: TimedRun[]): void {
    const latest = this.calls.at(-1)?.part;
    for (const known of latest?.calls ?? []) if (this.waiting.has(known)) this.passedOver.add(known);
    const unstated = runs.find(({ lacksArguments }) => lacksArguments);
    if (unstated) this.gap ??= `the span of ${unstated.call.name} does not hold its arguments`;
    const again = runs.find(({ call }) =>
      latest?.calls.some((known) => isAlike(known.call, call) && mayAnswer(call, known.call)),
    );
    if (again && latest?.source === "response" && !this.lacking) {
      this.gap ??= `${again.call.name} has more spans than calls`;
    }
    const turn: Turn = { role: "assistant", text: "", calls: runs.map(({ call }) => call) };
    this.add(turn, "tool span", new Map(runs.map((run) => [run.call, run])));
    this.lacking = undefined;
  }

  private attach(known: KnownCall, run: TimedRun): void {
    known.run ??= run;
    this.waiting.delete(known);
    if (known.result || (run.output === undefined && !run.failed)) return;
    this.answer(known, { output: run.output ?? "failed", failed: run.failed });
  }

  private answer(known: KnownCall, { output, failed }: Pick<ToolTurn, "output" | "failed">): void {
    if (!known.result) known.part.answered.push(known);
    known.result = { output, failed };
    this.waiting.delete(known);
  }
}

/** A framework may give a tool's span an id or a name of its own, so equal arguments also make a fit. */
function bestFit<Item>({ call: run }: ToolRun, items: Item[], callOf: (item: Item) => TraceCall): Item | undefined {
  const tests = [
    (call: TraceCall): boolean => mayAnswer(run, call) && isAlike(call, run),
    (call: TraceCall): boolean => mayAnswer(run, call),
    (call: TraceCall): boolean => run.name.includes(call.name) && isAlike(call, run),
  ];
  for (const test of tests) {
    const found = items.find((item) => test(callOf(item)));
    if (found) return found;
  }
  return undefined;
}

function isSameRun(a: TimedRun, b: TimedRun): boolean {
  return overlap(a, b) && a.call.name === b.call.name && mayAnswer(a.call, b.call) && isAlike(a.call, b.call);
}

function overlap(a: Times, b: Times): boolean {
  return (a.start === b.start && a.start !== 0) || (a.start < b.end && b.start < a.end);
}

/** Whether a turn calls the same tools as an earlier one, with no random id to tell the two apart. */
function mayBeRewriteOf(earlier: Turn, turn: Turn): boolean {
  const namesIn = (own: Turn): string => JSON.stringify(callsIn(own).map(({ name }) => name));
  return callsIn(turn).length > 0 && randomIdsIn(turn).length === 0 && namesIn(earlier) === namesIn(turn);
}

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
