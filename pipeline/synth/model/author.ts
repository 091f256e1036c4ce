import type { Ask, Question } from "../../models/ask.js";
import type { ChatRequest } from "../../models/chat.js";
import type { Endpoint } from "../../models/endpoint.js";
import { InputError } from "../../records/errors.js";
import type { JsonObject } from "../../records/json.js";
import type { Message } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import type { Reply } from "../../records/reply.js";
import { Gatekeeper } from "../gates/gates.js";
import { type Brief, promptValuesOf } from "./briefs.js";
import { fieldOf, fillPrompt, isRejection, partsOf, type Rejection } from "./prompt.js";
import { type PartialRecord, type Stage, stagesFor } from "./stages.js";

/** A record is given up after this many rejections. */
export const MOST_REJECTIONS = 6;
/** A stage that keeps failing may have been handed an impossible scenario or tools, so the record starts over. */
const TRIES_PER_STAGE = 3;

/** What came of writing one record. */
type Authored = TaskRecord | "pending" | "given-up";

/** Takes one record through the stages. What it asks next depends only on the replies that it has had. */
export class Author {
  readonly rejections: Rejection[] = [];
  private draft: PartialRecord;
  private stagesLeft: Stage[];
  /** The turned-down replies of this stage. */
  private tries: Reply[] = [];
  private complaint: string | undefined;

  constructor(
    private readonly brief: Brief,
    private readonly endpoint: Endpoint<ChatRequest>,
  ) {
    this.draft = blankDraft(brief);
    this.stagesLeft = stagesFor(brief);
  }

  /** A record that passes every gate that it can be held to alone. */
  async write(ask: Ask): Promise<Authored> {
    while (this.rejections.length < MOST_REJECTIONS) {
      const [stage] = this.stagesLeft;
      if (!stage) return this.draft.record;
      const reply = await ask(this.question(stage, this.draft));
      if (!reply) return "pending";
      const result = this.read(stage, reply);
      if (!isRejection(result)) this.advance(result);
      else if (this.tries.push(reply) < TRIES_PER_STAGE) this.note(result);
      else this.startOver(result);
    }
    return "given-up";
  }

  startOver(rejection: Rejection): void {
    this.draft = blankDraft(this.brief);
    this.stagesLeft = stagesFor(this.brief);
    this.tries = [];
    this.note(rejection);
  }

  /** What is still to be asked if nothing more is rejected. `standIn` takes the place of what is not yet written. */
  questionsLeft(standIn: PartialRecord): { question: Question<ChatRequest>; likelyTokens: number }[] {
    return this.stagesLeft.map((stage, index) => ({
      question: this.question(stage, index === 0 ? this.draft : standIn),
      likelyTokens: stage.likelyTokens(this.brief),
    }));
  }

  private advance(draft: PartialRecord): void {
    this.draft = draft;
    this.stagesLeft.shift();
    this.tries = [];
    this.complaint = undefined;
  }

  private note(rejection: Rejection): void {
    this.rejections.push(rejection);
    this.complaint = rejection.detail;
  }

  private question(stage: Stage, { scenario, record }: PartialRecord): Question<ChatRequest> {
    const { brief, endpoint } = this;
    const index = this.rejections.length;
    const prompt = fillPrompt(stage.name, { ...promptValuesOf(brief, index), ...partsOf(record), scenario });
    return {
      endpoint,
      request: { messages: conversation(prompt, this.complaint, this.tries.at(-1)) },
      draw: { role: "synth", name: "writer", rubric: stage.name, record: brief.id, index },
      isUsable: (reply): boolean => stage.keys.every((key) => !isRejection(fieldOf(reply, key))),
    };
  }

  private read(stage: Stage, reply: Reply): PartialRecord | Rejection {
    const answer: JsonObject = {};
    for (const key of stage.keys) {
      const field = fieldOf(reply, key);
      if (isRejection(field)) return field;
      answer[key] = field.value;
    }
    try {
      const draft = stage.apply(answer, this.draft, this.brief);
      // Gated as soon as it has a trace, so that no rewrite of a broken one is paid for.
      const failure = draft.record.expected.length > 0 ? new Gatekeeper().admit(draft.record) : undefined;
      return failure ? { reason: failure.gate, detail: failure.detail } : draft;
    } catch (error) {
      if (error instanceof InputError) return { reason: "malformed", detail: error.message };
      throw error;
    }
  }
}

/** The complaint follows the reply that it is about, where that reply is whole. */
export function conversation(prompt: string, complaint: string | undefined, faulty: Reply | undefined): Message[] {
  if (complaint === undefined) return [{ role: "user", content: prompt }];
  const again = fillPrompt("again", { complaint });
  if (faulty?.ending !== "complete" || !faulty.text.trim()) return [{ role: "user", content: `${prompt}\n\n${again}` }];
  return [
    { role: "user", content: prompt },
    { role: "assistant", content: faulty.text },
    { role: "user", content: again },
  ];
}

function blankDraft({ id, domain, topology, ownTools = [] }: Brief): PartialRecord {
  return {
    scenario: "",
    record: { id, domain, topology, queries: {}, tools: ownTools, expected: [], dependencies: "declared" },
  };
}

/** Work starts on this many records, and widens as they succeed. It stops when this many more are lost than made. */
const TRIAL_RECORDS = 3;
const MOST_LOST_IN_A_ROW = 10;
const RECORDS_PER_CONNECTION = 2;

interface WriteOptions {
  endpoint: Endpoint<ChatRequest>;
  ask: Ask;
  /** Told how many records are made or given up. */
  onSettled?(count: number): void;
}

export interface Written {
  /** `hopeless` is a stop because too many records were given up. */
  ending: "complete" | "pending" | "hopeless";
  records: TaskRecord[];
  givenUp: number;
  rejections: Rejection[];
}

/**
 * Writes a record for each brief. Many are drafted at once, but they are admitted one by one in the order of the briefs,
 * so which of two alike records is made again never depends on whose reply came first.
 */
export async function writeRecords(briefs: Brief[], { endpoint, ask, onSettled }: WriteOptions): Promise<Written> {
  const written: Written = { ending: "complete", records: [], givenUp: 0, rejections: [] };
  const gatekeeper = new Gatekeeper();
  const drafting: { author: Author; authored: Promise<Authored> }[] = [];
  const waiting = briefs.values();
  let isOver = false;
  let lostInARow = 0;
  const askUntilOver: Ask = async (question) => (isOver ? undefined : ask(question));

  const takeNext = (): (typeof drafting)[number] | undefined => {
    const width = Math.min(
      TRIAL_RECORDS + written.records.length,
      endpoint.limits.concurrency * RECORDS_PER_CONNECTION,
    );
    while (drafting.length < width - Math.min(lostInARow, width - 1)) {
      const { done, value: brief } = waiting.next();
      if (done) break;
      const author = new Author(brief, endpoint);
      const authored = author.write(askUntilOver);
      // A failure is thrown when its record's turn comes.
      authored.catch(() => {});
      drafting.push({ author, authored });
    }
    return drafting.shift();
  };

  try {
    for (let next = takeNext(); next; next = takeNext()) {
      const authored = await admit(await next.authored, { author: next.author, gatekeeper, ask });
      if (authored === "pending") return { ...written, ending: "pending" };
      written.rejections.push(...next.author.rejections);
      lostInARow = authored === "given-up" ? lostInARow + 1 : 0;
      if (authored === "given-up") written.givenUp++;
      else written.records.push(authored);
      const { givenUp, records } = written;
      onSettled?.(givenUp + records.length);
      if (givenUp >= records.length + TRIAL_RECORDS || lostInARow >= MOST_LOST_IN_A_ROW) {
        return { ...written, ending: "hopeless" };
      }
    }
    return written.records.length > 0 ? written : { ...written, ending: "hopeless" };
  } finally {
    // Calls in flight are paid for, so they must reach the store before it closes.
    isOver = true;
    await Promise.allSettled(drafting.map(({ authored }) => authored));
  }
}

async function admit(
  drafted: Authored,
  { author, gatekeeper, ask }: { author: Author; gatekeeper: Gatekeeper; ask: Ask },
): Promise<Authored> {
  let authored = drafted;
  while (typeof authored !== "string") {
    const failure = gatekeeper.admit(authored);
    if (!failure) break;
    author.startOver({ reason: failure.gate, detail: `${failure.detail} Its request was: ${authored.queries.easy}` });
    authored = await author.write(ask);
  }
  return authored;
}

/** Every reply that was asked for is in, and they give no records. Running again would replay the same end. */
export class DeadEnd extends InputError {}
