import { writeWire } from "../../records/arguments.js";
import { idAt } from "../../records/calls.js";
import type { Given, Goal } from "../../records/goals.js";
import type { Json } from "../../records/json.js";
import type { Step } from "../../records/record.js";
import type { Random } from "../../stats/random.js";
import {
  type Catalogue,
  type CatalogueTool,
  isBareSlot,
  type Kind,
  type Literal,
  type Output,
  type Parameter,
  valueDrawer,
} from "../catalogue/catalogue.js";

export interface Feed {
  from: Task;
  output: Output;
}

/** One use of a tool. */
export interface Task {
  tool: CatalogueTool;
  /** The parameters that are used: fed by an earlier task, or stated by the query. */
  inputs: Map<Parameter, Feed | "stated">;
  optional?: boolean;
}

/** A plan in a catalogue's terms, from which both the ground truth and the queries are written. */
export interface Workflow {
  /** Each after those that feed it. */
  tasks: Task[];
  /** The tasks that rest on a stated kind are done again for further values of it. */
  loop?: { kind: Kind; extraRounds: number };
}

export interface StatedValues {
  first: Map<Kind, Literal>;
  /** Of the loop's kind, one for each extra round. */
  further: Literal[];
}

export function feedsOf({ inputs }: Task): Feed[] {
  return [...inputs.values()].filter((input) => input !== "stated");
}

export function statedBy({ inputs }: Task): Parameter[] {
  return [...inputs.keys()].filter((parameter) => inputs.get(parameter) === "stated");
}

export function restsOn(task: Task, other: Task): boolean {
  return feedsOf(task).some(({ from }) => from === other || restsOn(from, other));
}

export function restsOnKind(task: Task, kind: Kind): boolean {
  return (
    statedBy(task).some((parameter) => parameter.kind === kind) ||
    feedsOf(task).some(({ from }) => restsOnKind(from, kind))
  );
}

/** Whether no task uses its outputs. */
export function isEnd(task: Task, tasks: Task[]): boolean {
  return !tasks.some((other) => feedsOf(other).some(({ from }) => from === task));
}

/** Where a task's outputs go. */
export function usesOf(task: Task, tasks: Task[]): Feed[] {
  return tasks.flatMap(feedsOf).filter(({ from }) => from === task);
}

/** People ask for changes and for final answers. The reads in between go without saying. */
export function isAskedFor(task: Task, tasks: Task[]): boolean {
  return task.tool.changes !== undefined || isEnd(task, tasks);
}

type Values = Map<Kind, Literal>;

function roundsOf({ loop }: Workflow, { first, further }: StatedValues): Values[] {
  return [first, ...(loop ? further.map((value) => new Map(first).set(loop.kind, value)) : [])];
}

export function stepsOf(workflow: Workflow, stated: StatedValues): Step[] {
  const { tasks, loop } = workflow;
  const steps: Step[] = [];
  const latestId = new Map<Task, string>();
  for (const [round, values] of roundsOf(workflow, stated).entries()) {
    for (const task of tasks) {
      if (round > 0 && loop && !restsOnKind(task, loop.kind)) continue;
      const idOf = ({ from }: Feed): string => latestId.get(from) as string;
      const entries = task.tool.parameters.flatMap((parameter): [string, Json][] => {
        const input = task.inputs.get(parameter);
        if (input === "stated") return [[parameter.name, values.get(parameter.kind) as Literal]];
        return input ? [[parameter.name, writeWire({ source: idOf(input), path: [input.output.field] })]] : [];
      });
      const id = idAt(steps.length);
      const dependsOn = [...new Set(feedsOf(task).map(idOf))];
      steps.push({
        id,
        name: task.tool.name,
        arguments: Object.fromEntries(entries),
        dependsOn,
        ...(task.optional && { optional: true }),
      });
      latestId.set(task, id);
    }
  }
  return steps;
}

/** What the hard query says, and no more: a lookup that it takes for granted is not in the goals. */
export function goalsOf(workflow: Workflow, stated: StatedValues): Goal[] {
  const ends = workflow.tasks.filter((task) => isEnd(task, workflow.tasks));
  return roundsOf(workflow, stated).flatMap((values) =>
    ends.map((end) => ({ reach: end.tool.changes ?? end.tool.outputs[0]?.noun ?? "", using: partsOf(end, values) })),
  );
}

function partsOf(task: Task, values: Values): (Goal | Given)[] {
  return [...task.inputs].flatMap(([{ kind }, input]): (Goal | Given)[] => {
    if (input === "stated") return [givenOf(kind, values.get(kind) as Literal)];
    const { from, output } = input;
    const using = partsOf(from, values);
    if (!from.tool.changes && !from.optional && isBareSlot(output.phrase ?? "")) return using;
    return [{ reach: from.tool.changes ?? output.noun, using, ...(from.optional && { optional: true }) }];
  });
}

function givenOf({ name, choices }: Kind, value: Literal): Given {
  return { kind: name, value, ...(choices && { wording: choices[String(value)] }) };
}

const CHANCE_OF_AN_OPTION = 0.45;

/** Draws the values that the query states, and has it state some optional parameters too, never at their defaults. */
export function drawStatedValues({ tasks, loop }: Workflow, { kinds }: Catalogue, random: Random): StatedValues {
  const draw = valueDrawer(kinds, random);
  const first = new Map<Kind, Literal>(tasks.flatMap(statedBy).map(({ kind }) => [kind, draw(kind)]));
  const fed = new Set(tasks.flatMap(feedsOf).map(({ output }) => output.kind));
  for (const { tool, inputs } of tasks) {
    for (const parameter of tool.parameters) {
      const { kind } = parameter;
      if (inputs.has(parameter) || !kind.say || first.has(kind) || fed.has(kind)) continue;
      const value = draw(kind);
      if (random() >= CHANCE_OF_AN_OPTION || value === parameter.default) continue;
      first.set(kind, value);
      inputs.set(parameter, "stated");
    }
  }
  return { first, further: loop ? Array.from({ length: loop.extraRounds }, () => draw(loop.kind)) : [] };
}
