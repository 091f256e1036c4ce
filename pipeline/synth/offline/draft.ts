import { groupBy } from "../../records/group-by.js";
import { pick, type Random, shuffled } from "../../stats/random.js";
import type { Catalogue, CatalogueTool, Output, Parameter } from "../catalogue/catalogue.js";
import { feedsOf, isEnd, restsOn, type Task } from "./workflow.js";

/** An output of one tool that can feed a parameter of another. */
interface Link {
  producer: CatalogueTool;
  output: Output;
  consumer: CatalogueTool;
  parameter: Parameter;
}

/** The links of a catalogue, by the tool at either end. */
export interface Links {
  into: Map<CatalogueTool, Link[]>;
  outOf: Map<CatalogueTool, Link[]>;
}

export function linksOf({ tools }: Catalogue): Links {
  const all = tools.flatMap((producer) =>
    producer.feeds.flatMap((output) =>
      tools.flatMap((consumer) =>
        consumer.parameters
          .filter(({ kind }) => kind === output.kind && consumer !== producer)
          .map((parameter) => ({ producer, output, consumer, parameter })),
      ),
    ),
  );
  return { into: groupBy(all, (link) => link.consumer), outOf: groupBy(all, (link) => link.producer) };
}

/** A workflow being grown at random. Each move says whether it could be made. */
export class Draft {
  readonly tasks: Task[] = [];

  constructor(
    first: CatalogueTool,
    private readonly links: Links,
    private readonly random: Random,
  ) {
    this.add(first);
  }

  /** Makes the first task the end of a chain of this many. */
  chain(length: number): boolean {
    while (this.tasks.length < length) {
      if (!this.feed(this.tasks.slice(-1), ({ parameter }) => parameter.required)) return false;
    }
    return true;
  }

  /** Adds a task that feeds a required parameter of any other. */
  join(): boolean {
    return this.feed(this.tasks, ({ parameter }) => parameter.required) !== undefined;
  }

  /** The same, with a task that can itself be fed by one that is there. */
  bridge(): boolean {
    const isFed = ({ producer }: Link): boolean =>
      (this.links.into.get(producer) ?? []).some((link) => link.parameter.required && this.has(link.producer));
    return this.feed(this.tasks, (link) => link.parameter.required && isFed(link)) !== undefined;
  }

  /** Adds an optional read, which feeds an optional parameter. */
  enrich(): boolean {
    const task = this.feed(
      this.tasks,
      ({ parameter, producer }) => !parameter.required && !parameter.kind.say && !producer.changes,
    );
    if (task) task.optional = true;
    return task !== undefined;
  }

  /** Adds a task that uses an output of any other. */
  branch(): boolean {
    const options = this.tasks.flatMap((from) =>
      (this.links.outOf.get(from.tool) ?? [])
        .filter(({ consumer, parameter }) => parameter.required && this.admits(consumer))
        .map((link) => ({ from, link })),
    );
    if (options.length === 0) return false;
    const { from, link } = pick(options, this.random);
    this.add(link.consumer).inputs.set(link.parameter, { from, output: link.output });
    return true;
  }

  /** Fills every required parameter that is still open: from an output if the draft has one, or else from the query. */
  close(): boolean {
    for (const task of this.tasks) {
      for (const parameter of task.tool.parameters) {
        if (!parameter.required || task.inputs.has(parameter)) continue;
        const fits = ({ kind }: Output): boolean => kind === parameter.kind;
        const feeds = this.tasks
          .filter((from) => from !== task && !from.optional && from.tool.feeds.some(fits))
          .flatMap((from) => from.tool.feeds.filter(fits).map((output) => ({ from, output })))
          .filter(({ from }) => !restsOn(from, task));
        if (feeds.length === 0 && !parameter.kind.say) return false;
        task.inputs.set(parameter, feeds.length > 0 ? pick(feeds, this.random) : "stated");
      }
    }
    return true;
  }

  /** Depth first, so that a branch is told to its end before the next begins. */
  inOrder(): Task[] {
    const ordered = new Set<Task>();
    const visit = (task: Task): void => {
      if (ordered.has(task)) return;
      for (const { from } of feedsOf(task)) visit(from);
      ordered.add(task);
    };
    const ends = this.tasks.filter((task) => isEnd(task, this.tasks));
    for (const end of shuffled(ends, this.random)) visit(end);
    return [...ordered];
  }

  private feed(consumers: Task[], isWanted: (link: Link) => boolean): Task | undefined {
    const open: { task: Task; link: Link }[] = [];
    for (const task of consumers) {
      for (const link of this.links.into.get(task.tool) ?? []) {
        if (!task.inputs.has(link.parameter) && isWanted(link) && this.admits(link.producer)) open.push({ task, link });
      }
    }
    if (open.length === 0) return undefined;
    const { task, link } = pick(open, this.random);
    const from = this.add(link.producer);
    task.inputs.set(link.parameter, { from, output: link.output });
    return from;
  }

  private add(tool: CatalogueTool): Task {
    const task: Task = { tool, inputs: new Map() };
    this.tasks.push(task);
    return task;
  }

  private has(tool: CatalogueTool): boolean {
    return this.tasks.some((task) => task.tool === tool);
  }

  private admits(tool: CatalogueTool): boolean {
    return this.tasks.every(
      (task) =>
        task.tool !== tool && !task.tool.excludes.includes(tool.name) && !tool.excludes.includes(task.tool.name),
    );
  }
}
