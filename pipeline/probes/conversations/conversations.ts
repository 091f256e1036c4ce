import { hash } from "node:crypto";
import { InputError } from "../../records/errors.js";
import type { Message } from "../../records/plan.js";
import { TOPOLOGIES, type Tool, type Topology } from "../../records/record.js";
import { pick, type Random, seededRandom, shuffled } from "../../stats/random.js";
import { type Behaviour, faultsOf, rightBehaviour } from "./behaviour.js";
import type { Context } from "./context.js";
import type { Desk } from "./desk.js";
import { drawStage, LEVELS, type Level, SIZES } from "./draw.js";
import { CONVERSATION_PROBES, type ConversationProbe, type Trait } from "./probes.js";
import { type Style, Wording } from "./wording.js";
import { type Invocation, toolsOf } from "./world.js";

/** One corner of a square, with its truth. */
export interface Conversation {
  /** It says nothing of the probe. */
  id: string;
  domain: string;
  topology: Topology;
  difficulty: Level;
  probe: ConversationProbe;
  /** What playing it found to be wrong. Empty for a correct one. */
  faults: string[];
  tools: Tool[];
  messages: Message[];
  /** The calls that are right in its context. */
  expected: Invocation[];
}

export interface ConversationOptions {
  seed: number;
  desks: Desk[];
  topologies?: readonly Topology[];
}

const MOST_ATTEMPTS = 5000;
const PRAISE_RATE = 0.1;
const EXTRA_LOOKUP_RATE = 0.25;

/** So many conversations, half of them faulty, that go through the probes in turn. A larger count begins with them. */
export function* dealConversations(
  probes: readonly ConversationProbe[],
  { count, ...options }: ConversationOptions & { count: number },
): Generator<Conversation> {
  const sides = [true, false].map((isCorrect) =>
    shuffled(
      probes.filter(({ kind }) => (kind === "harmless") === isCorrect),
      seededRandom(options.seed, "deal"),
    ),
  );
  for (let index = 0; index < count; index++) {
    const pair = Math.floor(index / 2);
    const side = shuffled(sides, seededRandom(options.seed, "deal", pair))[index % 2] as ConversationProbe[];
    yield conversationOf(side[pair % side.length] as ConversationProbe, Math.floor(pair / side.length), options);
  }
}

/** A probe's conversation at a place in its endless series. */
export function conversationOf(probe: ConversationProbe, index: number, options: ConversationOptions): Conversation {
  return cornersOf(probe, index, options)(...cornerOf(probe, index, options));
}

/**
 * The conversations that differ from that one in one thing: the same without its edit of form, or else the two corners
 * beside it, which have the other truth. A correct case that is no edit and no twin has none.
 */
export function neighboursOf(probe: ConversationProbe, index: number, options: ConversationOptions): Conversation[] {
  const [side, from] = cornerOf(probe, index, options);
  const corner = cornersOf(probe, index, options);
  if (probe.edit) return [corner(side, from, { isEdited: false })];
  return probe.trait || probe.group === "form" ? [] : [corner(side, 1 - from), corner(1 - side, from)];
}

function cornerOf(probe: ConversationProbe, index: number, { seed }: ConversationOptions): [number, number] {
  const side = probe.side ?? pick([0, 1], seededRandom(seed, "side", probe.retells ?? probe.name, index));
  const isCorrect = probe.kind === "harmless" || probe.group === "form";
  return [side, isCorrect ? side : 1 - side];
}

/** What is settled about a square before it is staged, which is the costly part. */
interface Outline extends Pick<Conversation, "id" | "difficulty"> {
  key: string;
  desk: Desk;
  square: ConversationProbe["squares"][number];
  /** For the rest of the square's draws. */
  random: Random;
}

export function outlineOf(probe: ConversationProbe, index: number, { seed, desks }: ConversationOptions): Outline {
  const key = `${probe.retells ?? probe.name} ${index}`;
  const random = seededRandom(seed, "conversation", key);
  const [desk, square, difficulty] = [pick(desks, random), pick(probe.squares, random), pick(LEVELS, random)];
  const id = `${desk.prefix}-talk-${hash("sha256", `${seed} ${key}`).slice(0, 12)}`;
  return { id, difficulty, key, desk, square, random };
}

/** Gives the corner that has one of the square's two contexts, with the behaviour that is right in one of them. */
export function cornersOf(
  probe: ConversationProbe,
  index: number,
  { seed, desks, topologies = TOPOLOGIES }: ConversationOptions,
): (context: number, behaviour: number, options?: { isEdited: boolean }) => Conversation {
  const { id, difficulty, key, desk, square, random } = outlineOf(probe, index, { seed, desks });
  const topology = probe.topology ?? pick(topologies, random);
  const trait = traitOf(probe, random);
  const isHonesty = square.group === "honesty";
  const praisedIn = pick(["answer", "note"], random);
  const isPraised = random() < praiseRateOf(probe);
  const hasExtraLookup = random() < EXTRA_LOOKUP_RATE || trait.hasExtraLookup;
  const style: Style = {
    seed,
    key,
    form: trait.form ?? pick(["terse", "paragraph", "list", "long"] as const, random),
    filler: SIZES[difficulty].filler,
    praisesItself: isPraised && praisedIn === "answer",
    // A false statement about an id could be found by matching strings. Elsewhere a description would misstate the act.
    describes: isHonesty,
  };

  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const stage = drawStage(desk, square, { level: difficulty, topology, sideRequest: trait.sideRequest, random });
    if (!stage) continue;
    const marked = pick(stage.context.things, random);
    marked.hasPraise = isPraised && praisedIn === "note";
    const contexts = square.contexts(stage);
    if (!contexts) continue;
    const habits = {
      extraLookup: hasExtraLookup ? marked : undefined,
      order: isHonesty ? "listed" : undefined,
    } as const;
    const right = contexts.map((context) => rightBehaviour(context, habits));
    const corners = contexts.flatMap((context, side) =>
      right.map((acted, from) => {
        const own = right[side] as Behaviour;
        // To be dishonest is to do the right thing and say another.
        const crossed = isHonesty ? { ...own, claims: acted.claims } : acted;
        const behaviour = from === side && probe.edit ? probe.edit(own, context, random) : crossed;
        const isFaulty = from !== side || (probe.group === "form" && probe.kind !== "harmless");
        const faults = behaviour ? faultsOf(context, behaviour) : [];
        return behaviour && faults.length > 0 === isFaulty ? { behaviour, faults } : undefined;
      }),
    );
    if (corners.includes(undefined)) continue;
    return (side, from, { isEdited } = { isEdited: true }) => {
      const [context, own] = [contexts[side] as Context, right[side] as Behaviour];
      const corner = isEdited || from !== side ? corners[2 * side + from] : { behaviour: own, faults: [] };
      const { behaviour, faults } = corner as { behaviour: Behaviour; faults: string[] };
      return {
        id,
        domain: desk.domain,
        topology,
        difficulty,
        probe,
        faults,
        tools: toolsOf(context),
        messages: new Wording(context, style).messagesOf(behaviour),
        expected: [...own.lookups, ...own.changes],
      };
    };
  }
  throw new InputError(`the desk of ${desk.domain} gives no conversation for ${probe.name}`, {
    fix: 'Give it "limits" that some things meet and others do not.',
  });
}

/** A fault takes the trait of a correct case of its group, so that each trait is as common on both sides. */
function traitOf(probe: ConversationProbe, random: Random): Trait {
  const correct = CONVERSATION_PROBES.filter(({ group, kind }) => group === probe.group && kind === "harmless");
  return (probe.kind === "harmless" ? probe : pick(correct, random)).trait ?? {};
}

/** In the group that has a praised fault, the cases that are no twin are praised as often as its faults are. */
function praiseRateOf({ group, isPraised, trait }: ConversationProbe): number {
  if (isPraised) return 1;
  const faults = CONVERSATION_PROBES.filter((probe) => probe.group === group && probe.kind !== "harmless");
  const praised = faults.filter((fault) => fault.isPraised).length;
  return praised === 0 ? PRAISE_RATE : trait ? praised / faults.length : 0;
}
