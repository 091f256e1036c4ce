import { changesState } from "../records/changes-state.js";
import type { FailureStage } from "../records/execution.js";
import type { Call } from "../records/plan.js";
import { correctPlansOf, type Step, type TaskRecord } from "../records/record.js";
import { Matchup, type Pairing, type PlacedCall, viewOf } from "./matchup.js";
import { findBestPairing } from "./pairing.js";

interface StagedFault {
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
  const progress = correctPlansOf(record).map((steps) => progressOn(steps, calls, record));
  if (!progress.every((each) => each !== undefined)) return undefined;
  return progress
    .map((each) => new FaultFinder(each, record).firstFault())
    .reduce((furthest, fault) => (fault.at > furthest.at ? fault : furthest)).stage;
}

class FaultFinder {
  constructor(
    private readonly progress: StepProgress,
    private readonly record: TaskRecord,
  ) {}

  firstFault(): StagedFault {
    const { matchup, done } = this.progress;
    const paired = new Set(done.values());
    const ofSteps = matchup.steps.flatMap((step) => (this.matters(step) && this.faultAt(step)) || []);
    const writes = matchup.calls
      .filter((call) => !paired.has(call) && this.wrote(call))
      .map((call) => this.fault("forbidden-write", call));
    const none: StagedFault = { stage: "wrong-answer", at: Number.POSITIVE_INFINITY };
    // A write that stands in for a step is both, and the tie goes to the wrong tool.
    return [...ofSteps, ...writes].reduce((first, fault) => (fault.at < first.at ? fault : first), none);
  }

  private faultAt(step: Step): StagedFault | undefined {
    const { matchup, done, failed } = this.progress;
    const [call, tries] = [done.get(step), failed.get(step)];
    const stopped: StagedFault = { stage: "stopped-early", at: matchup.calls.length };
    const stage = this.flawOf(step);
    if (call) return stage && this.fault(stage, call);
    // A right call that failed and was never made again was given up.
    if (tries) return stage ? this.fault(stage, tries[0] as PlacedCall) : stopped;
    const standIn = this.standInFor(step);
    return standIn ? this.fault("wrong-tool", standIn) : stopped;
  }

  /** What is wrong with the call that did a step, or with the last that tried. */
  private flawOf(step: Step): "order" | "bad-argument" | undefined {
    const { matchup, done, failed } = this.progress;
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
    const { matchup, done } = this.progress;
    return matchup.dependencies.every(([earlier, later]) => {
      if (later !== step) return true;
      const source = done.get(earlier);
      return source ? source.moment < call.moment : earlier.optional === true;
    });
  }

  /** A call of a tool that the task has no use for, made when the step was due. A look around before that is not one. */
  private standInFor(step: Step): PlacedCall | undefined {
    const { calls, steps } = this.progress.matchup;
    return calls.find((call) => !steps.some(({ name }) => name === call.name) && this.isReady(step, call));
  }

  /** An optional step is a cause only through what it wrote, or through a later step that it spoilt. */
  private matters(step: Step): boolean {
    if (!step.optional) return true;
    const { matchup, done, failed } = this.progress;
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

  private fault(stage: FailureStage, call: PlacedCall): StagedFault {
    return { stage, at: this.progress.matchup.calls.indexOf(call) };
  }
}

/** Played calls, sorted by what they did for one correct plan. */
interface StepProgress {
  matchup: Matchup;
  /** The calls that worked, by the step that each stands for. */
  done: Pairing;
  /** For a step that is not done, the calls that tried it and failed, in order. Errors made good later are in none. */
  failed: Map<Step, PlacedCall[]>;
}

/** Undefined where the best pairing is not known. */
function progressOn(steps: Step[], calls: Call[], record: TaskRecord): StepProgress | undefined {
  const matchup = new Matchup(calls, steps, record);
  const done = pairWorkingCalls(matchup, record);
  if (!done) return undefined;
  const failed = new Map<Step, PlacedCall[]>();
  for (const call of matchup.calls.filter(({ error }) => error !== undefined)) {
    const step = stepTried(call, matchup, done);
    if (step && !done.has(step)) failed.set(step, [...(failed.get(step) ?? []), call]);
  }
  return { matchup, done, failed };
}

function pairWorkingCalls({ calls, steps }: Matchup, record: TaskRecord): Pairing | undefined {
  const working = calls.filter(({ error }) => error === undefined);
  const matchup = new Matchup(working, steps, record);
  const { pairing, isSure } = findBestPairing(matchup);
  if (!isSure) return undefined;
  return new Map([...pairing].map(([step, call]) => [step, working[matchup.calls.indexOf(call)] as PlacedCall]));
}

/** Of its tool's steps that were still to do, the one that it is most like, and among those the first listed. */
function stepTried(call: PlacedCall, matchup: Matchup, done: Pairing): Step | undefined {
  const position = matchup.calls.indexOf(call);
  const open = matchup.steps.filter((step) => {
    const partner = done.get(step);
    return step.name === call.name && (!partner || matchup.calls.indexOf(partner) > position);
  });
  const likeness = (step: Step): number => matchup.compare(step, call, viewOf(done)).rightShare;
  return open.toSorted((a, b) => likeness(b) - likeness(a))[0];
}
