import { pick, type Random } from "../../stats/random.js";
import { isBareSlot } from "../catalogue/catalogue.js";
import { type Frames, joined, Mentions, Sentences, sayLoosely, sayPlainly } from "./wording.js";
import {
  type Feed,
  feedsOf,
  isAskedFor,
  restsOnKind,
  type StatedValues,
  type Task,
  usesOf,
  type Workflow,
} from "./workflow.js";

const EASY_FRAMES: Frames = {
  first: ["{}.", "Please {}."],
  next: ["Then {}.", "Next, {}.", "After that, {}."],
  also: ["Also {}.", "{} as well.", "In addition, {}."],
};
const OPTIONAL_CALL = ["Optionally, {}.", "If you like, {}; this step is optional."];
const CALL_VERBS = ["call", "run", "use"];

/** Names every tool, parameter and value. */
export function easyQuery({ tasks, loop }: Workflow, values: StatedValues, random: Random): string {
  const query = new Sentences(EASY_FRAMES, random);
  for (const task of tasks) {
    const call = `${pick(CALL_VERBS, random)} ${task.tool.name}`;
    const text = task.inputs.size > 0 ? `${call} with ${joined(argumentsOf(task, values))}` : call;
    if (task.optional) query.add(OPTIONAL_CALL, text);
    else query.request(task, text);
  }
  if (loop) {
    const repeated = tasks.filter((task) => restsOnKind(task, loop.kind)).map(({ tool }) => tool.name);
    const others = values.further.map((value) => `for ${JSON.stringify(value)}`);
    const first = JSON.stringify(values.first.get(loop.kind));
    query.add(["Repeat {}."], `${joined(repeated)} ${joined(others)} in place of ${first}`);
  }
  return query.toString();
}

function argumentsOf({ tool, inputs }: Task, { first }: StatedValues): string[] {
  return tool.parameters.flatMap((parameter) => {
    const input = inputs.get(parameter);
    if (input === undefined) return [];
    if (input === "stated") return `${parameter.name} set to ${JSON.stringify(first.get(parameter.kind))}`;
    const { from, output } = input;
    const source = `the ${output.field} from ${from.tool.name}${output.field === parameter.name ? "" : ` as ${parameter.name}`}`;
    return from.optional ? `${source} (if you ran it)` : source;
  });
}

const MEDIUM_FRAMES: Frames = {
  first: ["Could you {}?", "Please {}.", "I'd like you to {}.", "Can you {}?"],
  next: ["Then {}.", "Once you have that, {}.", "After that, {}.", "With that done, {}."],
  also: ["Also {}.", "Please also {}.", "I'd also like you to {}.", "Could you also {}?"],
};
const LOOKUP_VERBS = ["look up", "find", "check"];

/** Tells every step in a person's words, and names no tool or parameter. */
export function mediumQuery(workflow: Workflow, values: StatedValues, random: Random): string {
  const { tasks } = workflow;
  const mentions = new Mentions(values, sayPlainly);
  const lookUp = (task: Task): string => {
    const outputs = new Set(usesOf(task, tasks).map(({ output }) => output));
    const phrases = [...outputs].map((output) => {
      const { phrase = "", noun } = output;
      return mentions.describe({ from: task, output }, isBareSlot(phrase) ? `the ${noun} for ${phrase}` : phrase);
    });
    return `${task.tool.verb ?? pick(LOOKUP_VERBS, random)} ${joined(phrases)}`;
  };
  const query = new Sentences(MEDIUM_FRAMES, random);
  // An optional read is told where it is used, so that no sentence asks for it outright.
  for (const task of tasks.filter(({ optional }) => !optional)) {
    query.request(task, isAskedFor(task, tasks) ? mentions.fill(task.tool.ask?.[0] ?? "", task) : lookUp(task));
  }
  addClosingRemarks(query, workflow, values);
  return query.toString();
}

const HARD_FRAMES: Frames = {
  first: ["{}.", "Can you {}?", "Just {}, please.", "I need you to {}.", "Do me a favour and {}."],
  next: ["Then {}.", "From there, {}.", "And then {}."],
  also: ["And {}.", "Also, {}.", "While you're at it, {}.", "Oh, and {}."],
};
const FIRST_TOPIC = ["This is about {}.", "I'm looking at {}.", "It's about {}."];
const OTHER_TOPIC = ["It also involves {}.", "It also concerns {}."];
const FIGURE = ["Work from {}.", "Go by {}."];
const DEEPEST_PHRASE = 2;

/** Asks only for the outcomes. Every read on the way is folded into a noun phrase, and values are paraphrased. */
export function hardQuery(workflow: Workflow, values: StatedValues, random: Random): string {
  const { tasks } = workflow;
  const mentions = new Mentions(values, (kind, value) => sayLoosely(kind, value, random));
  const query = new Sentences(HARD_FRAMES, random);

  /** Gives a sentence of its own to whatever would be nested too deep to follow, or is about to be named twice. */
  const introduce = (feed: Feed, room: number): void => {
    if (mentions.depthOf(feed) === 0) return;
    const isSilent = isBareSlot(feed.output.phrase ?? "");
    for (const inner of feedsOf(feed.from)) introduce(inner, isSilent ? room : DEEPEST_PHRASE - 1);
    const isShared = usesOf(feed.from, tasks).filter(({ output }) => output === feed.output).length > 1;
    if (isSilent || feed.from.optional || (mentions.depthOf(feed) <= room && !(isShared && random() < 0.5))) return;
    const topic = query.isEmpty ? FIRST_TOPIC : OTHER_TOPIC;
    query.add(feed.output.kind.range ? FIGURE : topic, mentions.describe(feed));
  };

  for (const task of tasks.filter((each) => isAskedFor(each, tasks))) {
    const [plain = "", ...casual] = task.tool.ask ?? [];
    const template = casual.length > 0 ? pick(casual, random) : plain;
    const last = mentions.lastFeed(template, task);
    for (const feed of feedsOf(task)) introduce(feed, feed === last ? DEEPEST_PHRASE : 1);
    query.request(task, mentions.fill(template, task));
  }
  addClosingRemarks(query, workflow, values);
  return query.toString();
}

const OPTIONAL = [
  "The {} is optional.",
  "The {} is only a nice-to-have.",
  "It's fine to leave out the {}.",
  "You can skip the {} if you like.",
];
const AGAIN = ["Do the same for {}.", "Same again for {}.", "I need the same for {}.", "The same goes for {}."];

/** Adds what is said after the request itself: that a part is optional, or that it all goes for other things too. */
function addClosingRemarks(query: Sentences, { tasks, loop }: Workflow, { further }: StatedValues): void {
  for (const { from, output } of tasks.flatMap(feedsOf)) if (from.optional) query.add(OPTIONAL, output.noun);
  if (loop) query.add(AGAIN, joined(further.map((value) => sayPlainly(loop.kind, value))));
}
