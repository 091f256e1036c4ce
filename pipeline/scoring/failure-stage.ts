import { changesState } from "../records/changes-state.js";
import type { FailureStage } from "../records/execution.js";
import type { Call } from "../records/plan.js";
import type { Step, TaskRecord } from "../records/record.js";
import { type Attempts, attemptsAt } from "./attempts.js";
import { type PlacedCall, viewOf } from "./matchup.js";

interface Fault {
  stage: FailureStage;
  /** The position of the call that shows it. Stopping comes after the last. */
  at: number;
}

/**
 * Where a failed attempt first went wrong, from its played calls. With several correct plans, it is held to the one that
 * it followed furthest. When the calls show no fault, only the answer is left. Undefined where the calls cannot
 * be paired with the steps for sure.
 */
export function failureStageOf(calls: Call[], record: TaskRecord): FailureStage | undefined {
  const attempts = [record.expected, ...(record.alternatives ?? [])].map((steps) => attemptsAt(steps, calls, record));
  if (!attempts.every((each) => each !== undefined)) return undefined;
  return attempts
    .map((each) => new Inquest(each, record).firstFault())
    .reduce((furthest, fault) => (fault.at > furthest.at ? fault : furthest)).stage;
}

class Inquest {
  constructor(
    private readonly attempts: Attempts,
    private readonly record: TaskRecord,
  ) {}

  firstFault(): Fault {
    const { matchup, done } = this.attempts;
    const paired = new Set(done.values());
    const ofSteps = matchup.steps.flatMap((step) => (this.matters(step) && this.faultAt(step)) || []);
    const writes = matchup.calls
      .filter((call) => !paired.has(call) && this.wrote(call))
      .map((call) => this.fault("forbidden-write", call));
    const none: Fault = { stage: "wrong-answer", at: Number.POSITIVE_INFINITY };
    // A write that stands in for a step is both, and the tie goes to the wrong tool.
    return [...ofSteps, ...writes].reduce((first, fault) => (fault.at < first.at ? fault : first), none);
  }

  private faultAt(step: Step): Fault | undefined {
    const { matchup, done, failed } = this.attempts;
    const [call, tries] = [done.get(step), failed.get(step)];
    const stopped: Fault = { stage: "stopped-early", at: matchup.calls.length };
    const stage = this.flawOf(step);
    if (call) return stage && this.fault(stage, call);
    // A right call that failed and was never made again was given up.
    if (tries) return stage ? this.fault(stage, tries[0] as PlacedCall) : stopped;
    const standIn = this.standInFor(step);
    return standIn ? this.fault("wrong-tool", standIn) : stopped;
  }

  /** What is wrong with the call that did a step, or with the last that tried. */
  private flawOf(step: Step): "order" | "bad-argument" | undefined {
    const { matchup, done, failed } = this.attempts;
    const call = done.get(step) ?? failed.get(step)?.at(-1);
    if (!call) return undefined;
    const isRight = matchup.compare(step, call, viewOf(done)).rightShare === 1;
    const isEarly = !this.isReady(step, call);
    // A listed order is not known to be needed, unless the world refused a call that was otherwise right.
    if (isEarly && (this.record.dependencies !== "listed" || (isRight && !done.has(step)))) return "order";
    return isRight ? undefined : "bad-argument";
  }

  /** Whether all that a step needs was done before this call. An optional step that was never done is not needed. */
  private isReady(step: Step, call: PlacedCall): boolean {
    const { matchup, done } = this.attempts;
    return matchup.dependencies.every(([earlier, later]) => {
      if (later !== step) return true;
      const source = done.get(earlier);
      return source ? source.moment < call.moment : earlier.optional === true;
    });
  }

  /** A call of a tool that the task has no use for, made when the step was due. A look around before that is not one. */
  private standInFor(step: Step): PlacedCall | undefined {
    const { calls, steps } = this.attempts.matchup;
    return calls.find((call) => !steps.some(({ name }) => name === call.name) && this.isReady(step, call));
  }

  /** An optional step is a cause only through what it wrote, or through a later step that it spoilt. */
  private matters(step: Step): boolean {
    if (!step.optional) return true;
    const { matchup, done, failed } = this.attempts;
    const call = done.get(step);
    if (call && this.wrote(call)) return true;
    return matchup.dependencies.some(
      ([earlier, later]) =>
        earlier === step && (failed.has(later) || (done.has(later) && (call !== undefined || this.flawOf(later)))),
    );
  }

  private wrote({ name, error }: Call): boolean {
    return error === undefined && changesState(this.record, name);
  }

  private fault(stage: FailureStage, call: PlacedCall): Fault {
    return { stage, at: this.attempts.matchup.calls.indexOf(call) };
  }
}
