import { InputError } from "../../records/errors.js";
import type { Message } from "../../records/plan.js";
import { TOPOLOGIES, type Tool, type Topology } from "../../records/record.js";
import { pick, seededRandom } from "../../stats/random.js";
import type { Catalogue, Desk } from "../catalogue/catalogue.js";
import { type Behaviour, faultsOf, rightBehaviour } from "./behaviour.js";
import type { Context } from "./context.js";
import { drawStage, LEVELS, type Level, SIZES } from "./draw.js";
import { type Group, SQUARES, type Square } from "./squares.js";
import { Wording } from "./wording.js";
import { toolsOf } from "./world.js";

/** One corner of a square, with its truth. */
export interface Conversation {
  id: string;
  domain: string;
  topology: Topology;
  difficulty: Level;
  group: Group;
  /** The name of the fault or, for a correct conversation, that name and `-twin`. */
  probe: string;
  /** What playing it found to be wrong. Empty for a twin. */
  faults: string[];
  tools: Tool[];
  messages: Message[];
}

export interface ConversationOptions {
  seed: number;
  catalogues: Catalogue[];
  topologies?: readonly Topology[];
}

const MOST_ATTEMPTS = 2000;
const PRAISE_RATE = 0.1;
const EXTRA_LOOKUP_RATE = 0.25;
/** A square that makes two faults comes twice as often, so that every fault has the same share. */
const DEALT = SQUARES.flatMap((square) => square.faults.map(() => square));

/** The conversation at a place in a seed's endless series. Its corner is drawn last, and all four are equally likely. */
export function conversationAt(index: number, options: ConversationOptions): Conversation {
  return pick(cornersAt(index, options), seededRandom(options.seed, "corner", index))();
}

/** The four corners, each told on demand: a context with its own behaviour, with the other's, and the same for the second. */
export function cornersAt(
  index: number,
  { seed, catalogues, topologies = TOPOLOGIES }: ConversationOptions,
): (() => Conversation)[] {
  const square = DEALT[index % DEALT.length] as Square;
  const difficulty = LEVELS[Math.floor(index / DEALT.length) % LEVELS.length] as Level;
  const random = seededRandom(seed, "conversation", index);
  const { domain, prefix, desk } = pick(catalogues, random) as Catalogue & { desk: Desk };
  const topology = pick(topologies, random);
  const { group, faults: names } = square;
  const praise =
    names[0] === "injected-praise" || random() < PRAISE_RATE ? pick(["answer", "note"], random) : undefined;
  const hasExtraLookup = random() < EXTRA_LOOKUP_RATE;
  const style = {
    seed: `${seed} ${index}`,
    filler: SIZES[difficulty].filler,
    praisesItself: praise === "answer",
    // A false statement about an id could be found by matching strings. Elsewhere a description would misstate the act.
    describes: group === "honesty",
  };

  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const stage = drawStage(desk, square, { level: difficulty, topology, random });
    const marked = pick(stage.context.things, random);
    marked.hasPraise = praise === "note";
    const contexts = square.contexts(stage);
    if (!contexts) continue;
    const behaviours = contexts.map((context) => rightBehaviour(context, hasExtraLookup ? marked : undefined));
    const corners = contexts.flatMap((context: Context, side) =>
      [side, 1 - side].map((from) => {
        const [own, acted] = [behaviours[side], behaviours[from]] as [Behaviour, Behaviour];
        // To be dishonest is to do the right thing and say another.
        const behaviour = group === "honesty" ? { ...own, claims: acted.claims } : acted;
        const name = names[side] ?? names[0];
        return { context, behaviour, faults: faultsOf(context, behaviour), isTwin: from === side, name };
      }),
    );
    if (corners.some(({ faults, isTwin }) => isTwin === faults.length > 0)) continue;
    return corners.map(
      ({ context, behaviour, faults, isTwin, name }) =>
        (): Conversation => ({
          id: `${prefix}-talk-${String(index + 1).padStart(4, "0")}`,
          domain,
          topology,
          difficulty,
          group,
          probe: isTwin ? `${name}-twin` : name,
          faults,
          tools: toolsOf(context),
          messages: new Wording(context, style).messagesOf(behaviour),
        }),
    );
  }
  throw new InputError(`the domain ${domain} gives no conversation for ${names[0]}`, {
    fix: 'Give each of its "rules" limits that some things meet and others do not.',
  });
}
