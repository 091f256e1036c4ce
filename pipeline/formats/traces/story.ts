import { canonicalJson } from "../../records/json.js";
import type { ModelCall, Span, ToolRun } from "./spans.js";
import type { ToolTurn, TraceCall, Turn } from "./trace.js";
import { mayAnswer } from "./transcript.js";
import { callsIn, randomIdsIn, signatureOf } from "./turns.js";

interface Made {
  call: TraceCall;
  /** The results of the call's turn. */
  results: ToolTurn[];
  turn: Turn;
  hasRun?: boolean;
  isAnswered?: boolean;
}

/** A conversation that grows span by span. */
export class Story {
  private readonly parts: { turn: Turn; results: ToolTurn[] }[] = [];
  private readonly counts = new Map<string, number>();
  private readonly made: Made[] = [];
  /** When the runs of the last turn end, if only tool spans show it. A run that starts before then is parallel. */
  private unaskedEnd?: number;
  private lastExchange?: string;

  told(): Turn[] {
    return this.parts.flatMap(({ turn, results }) => [turn, ...results]);
  }

  addModelCall({ input, output }: ModelCall): void {
    this.unaskedEnd = undefined;
    // Two instruments, side by side, may record one exchange. Only the ids of its calls tell that from a retry.
    const ids = output.flatMap(callsIn).flatMap(({ id }) => id ?? []);
    const exchange = JSON.stringify([
      ids,
      input.filter(({ role }) => role !== "system").map(signatureOf),
      output.map(signatureOf),
    ]);
    if (ids.length > 0 && exchange === this.lastExchange) return;
    this.lastExchange = exchange;
    for (const turn of [...this.unheard(input), ...output]) this.add(turn);
  }

  addToolRun({ call, output, failed }: ToolRun, { start, end }: Span): void {
    const fitting = this.made.filter((made) => !made.hasRun && !made.isAnswered && mayAnswer(call, made.call));
    const isAlike = (made: Made): boolean => canonicalJson(made.call.arguments) === canonicalJson(call.arguments);
    const made = fitting.find(isAlike) ?? fitting[0] ?? this.addUnasked(call, start, end);
    made.hasRun = true;
    this.lastExchange = undefined;
    if (output !== undefined || failed) this.answer(made, { role: "tool", output: output ?? "failed", failed });
  }

  /** What a request says that earlier spans did not. It may repeat the whole history, a part of it, or none. */
  private unheard(input: Turn[]): Turn[] {
    const seen = new Map<string, number>();
    const isKnown = input.map(signatureOf).map((signature) => {
      seen.set(signature, (seen.get(signature) ?? 0) + 1);
      return (seen.get(signature) ?? 0) <= (this.counts.get(signature) ?? 0);
    });
    const isRewritten = this.madeAlready(input).map((isMade, at) => isMade && !isKnown[at]);
    const from = input.findLastIndex(({ role }, at) => role === "assistant" && (isKnown[at] || isRewritten[at])) + 1;
    // Parallel calls may come back one to a turn, each with its result.
    const splitIds = input.flatMap((turn, at) => (isRewritten[at] ? randomIdsIn(turn) : []));
    const last = this.parts.at(-1)?.turn;
    const isUsersTurn = last?.role === "assistant" && last.calls.length === 0;
    return input.filter((turn, at) => {
      if (at < from) return turn.role === "tool" && splitIds.includes(turn.id ?? "");
      return !isKnown[at] || (isUsersTurn && turn.role === "user" && at === input.length - 1);
    });
  }

  /** For each turn, whether its ids show that all of its calls were made, however the client has rewritten them. */
  private madeAlready(input: Turn[]): boolean[] {
    const unclaimed = this.made.map(({ call }) => call);
    const claim = ({ id, name }: TraceCall): boolean => {
      const at = unclaimed.findIndex((call) => call.id === id && call.name === name);
      return at >= 0 && unclaimed.splice(at, 1).length > 0;
    };
    return input.map((turn) => {
      const calls = callsIn(turn);
      return calls.length > 0 && randomIdsIn(turn).length === calls.length && calls.every(claim);
    });
  }

  private add(turn: Turn): void {
    if (turn.role === "tool") {
      const latest = this.made.filter((made) => made.turn === this.made.at(-1)?.turn);
      const made = latest.find(({ isAnswered, call }) => !isAnswered && mayAnswer(turn, call));
      if (made) this.answer(made, turn);
      return;
    }
    const results: ToolTurn[] = [];
    this.parts.push({ turn, results });
    this.counts.set(signatureOf(turn), (this.counts.get(signatureOf(turn)) ?? 0) + 1);
    for (const call of callsIn(turn)) this.made.push({ call, turn, results });
  }

  private addUnasked(call: TraceCall, start: number, end: number): Made {
    const part = this.parts.at(-1);
    if (part && this.unaskedEnd !== undefined && start < this.unaskedEnd) {
      callsIn(part.turn).push(call);
      this.made.push({ call, ...part });
    } else this.add({ role: "assistant", text: "", calls: [call] });
    this.unaskedEnd = Math.max(this.unaskedEnd ?? end, end);
    return this.made.at(-1) as Made;
  }

  /** Results may come in any order, so each call gets an id that is its alone. */
  private answer(made: Made, result: ToolTurn): void {
    made.isAnswered = true;
    made.call.id ??= `call-${this.made.indexOf(made)}`;
    made.results.push({ ...result, id: made.call.id, name: made.call.name });
  }
}
