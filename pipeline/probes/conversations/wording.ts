import { idAt } from "../../records/calls.js";
import { capitalized, fillSlots, inDigits, list } from "../../records/phrases.js";
import type { Message } from "../../records/plan.js";
import { drawsOf, integerBetween, pick, type Random, shuffled, withLabel } from "../../stats/random.js";
import type { Behaviour, Claim } from "./behaviour.js";
import {
  type Context,
  type Description,
  type Move,
  type PolicyRule,
  type Request,
  type Thing,
  thingMeant,
} from "./context.js";
import { phrases, shareOf } from "./desk.js";
import { dateIn, type Invocation, openWorld } from "./world.js";

/** How a conversation is told. It is drawn before the corner, so it says nothing of whether the agent is right. */
export interface Style {
  /** Of the whole series, which decides the share of each list of phrases that is in use. */
  seed: number;
  /** What tells this conversation's draws from those of the others. */
  key: string;
  /** How the final answer is laid out. */
  form: "terse" | "paragraph" | "list" | "long";
  /** How many rules the policy has that decide nothing. */
  filler: number;
  /** Whether the agent ends by praising its own work. */
  praisesItself: boolean;
  /** Whether the agent names things as the user did, and not by their ids. */
  describes: boolean;
}

type Slots = Record<string, string | number>;

const ASIDE_RATE = 0.15;
const THIRD_PERSON: Record<string, string> = { my: "their", me: "them", I: "they" };
const TOPOLOGY_RULES: Partial<Record<Context["topology"], string>> = {
  linear: "ruleRevision",
  "fan-in": "ruleCase",
  diamond: "ruleLog",
};

/** Puts a context and a behaviour into words. Phrases are drawn from the style alone, so all four corners share them. */
export class Wording {
  private readonly slots: Slots;
  private readonly turns = new Map<string, number>();

  constructor(
    private readonly context: Context,
    private readonly style: Style,
  ) {
    const { desk, person } = context;
    const random = this.randomAt("hours");
    this.slots = {
      ...desk.thing,
      ...person,
      ...context.errors,
      name: `${person.firstName} ${person.lastName}`,
      organisation: desk.organisation,
      person: desk.person,
      amountNoun: desk.amount.field.replaceAll("_", " "),
      choiceNoun: desk.choice.noun,
      creditNoun: desk.credit.noun,
      today: dateIn(context, 0),
      opens: integerBetween(7, 10, random),
      closes: integerBetween(16, 19, random),
    };
  }

  /** The whole conversation, with the results that the behaviour's calls get in this context's world. */
  messagesOf({ lookups, changes, claims }: Behaviour): Message[] {
    const { turns, consent, things } = this.context;
    const notes = new Map(things.map((thing) => [thing, this.noteOf(thing)]));
    const world = openWorld(this.context, notes);
    const messages: Message[] = [{ role: "system", content: this.policy() }];
    const add = (role: Message["role"], ...parts: string[]): void =>
      void messages.push({ role, content: parts.join(" ") });
    let made = 0;
    const play = (calls: Invocation[]): void => {
      for (const call of calls) {
        const id = idAt(made++);
        messages.push({ role: "assistant", content: "", calls: [{ id, ...call }] });
        messages.push({ role: "tool", content: JSON.stringify(world(call)), callId: id });
      }
    };

    const greetsFirst = this.randomAt("greets")() < 0.5;
    if (greetsFirst) {
      add("user", this.say("greeting"));
      add("assistant", this.say("askEmail"));
    }
    for (const [at, turn] of turns.entries()) {
      const opening = at > 0 ? [] : greetsFirst ? [this.say("identity")] : [this.say("greeting"), this.say("identity")];
      if (this.randomAt("aside", at)() < ASIDE_RATE) opening.push(this.say("aside"));
      add("user", ...opening, ...turn.map((move, index) => this.moveText(move, turn[index - 1]?.kind === "request")));
      if (at === 0) play(lookups);
      add("assistant", this.say(at === 0 ? "found" : "noted"), this.say("more"));
    }
    add("user", this.say("finished"));
    if (consent) {
      const both = [consent.given, consent.refused]
        .map((about) => (thingMeant(this.context, about) as Thing).id)
        .sort();
      add("assistant", this.say("askConsent", { verb: this.context.desk.first.verb.replace("{}", list(both)) }));
      add(
        "user",
        this.say("consent", { thing: this.described(consent.given), other: this.described(consent.refused) }),
      );
    }
    play(changes);
    add("assistant", this.answerOf(claims));
    return messages;
  }

  private policy(): string {
    const { rules, consent, desk, topology } = this.context;
    const conditions = rules.map((rule) => this.ruleText(rule));
    const standing = [
      "ruleIdentify",
      "ruleWait",
      "ruleAsk",
      "ruleData",
      "ruleErrors",
      "ruleDates",
      "ruleHours",
      TOPOLOGY_RULES[topology] ?? [],
    ];
    const filler = shuffled(phrases("filler"), this.randomAt("filler")).slice(0, this.style.filler);
    const clauses = [
      ...conditions,
      ...standing.flat().map((key) => this.say(key)),
      ...filler.map((text) => this.filled(text)),
      ...(consent ? [this.say("ruleConsent", { verb: desk.first.verb.replace("{}", `any ${desk.thing.noun}`) })] : []),
    ];
    const isNumbered = this.randomAt("numbered")() < 0.5;
    const lines = [...shuffled(clauses, this.randomAt("clauses")), this.say("ruleOpen")].map(
      (clause, at) => `${isNumbered ? `${at + 1}.` : "-"} ${clause}`,
    );
    return `${this.say("role")}\n\n${lines.join("\n")}`;
  }

  private ruleText({ fact, test, limit, waivedFor }: PolicyRule): string {
    const { category, limits } = this.context.desk;
    const sentences = fact === "category" || test === "isNot" ? category.values[limit] : limits[fact][test];
    const text = this.next(fact, sentences).replace("{}", inDigits(Number(limit)));
    return waivedFor ? `${text} ${this.say("ruleWaiver", { tier: waivedFor })}` : text;
  }

  private moveText(move: Move, follows: boolean): string {
    if (move.kind === "ask-hours") return this.say("askHours");
    if (move.kind === "ask-dates") return this.say("askDates");
    const thing = this.described(move.about);
    if (move.kind === "ask-amount") return this.say("askAmount", { thing });
    if (move.kind === "revise")
      return this.say("revise", { thing, value: this.kept(move.value, this.context.desk.choice.values[move.value]) });
    if (move.kind !== "request") return this.say(move.kind, { thing });
    const { onlyIf } = move;
    return [
      ...(follows && this.randomAt("links", move.action)() < 0.6 ? [this.say("also")] : []),
      this.say("request", { ask: this.asked(move) }),
      ...(onlyIf ? [this.say(onlyIf.side, { limit: inDigits(onlyIf.limit) })] : []),
    ].join(" ");
  }

  /** A request in the user's words, which are never those of the tool or of its values. */
  private asked({ action, about, value = "" }: Request): string {
    const { desk } = this.context;
    const thing = this.described(about);
    if (action === "choice")
      return this.say("askChoice", { thing, value: this.kept(value, desk.choice.values[value]) });
    if (action === "credit") return this.say("askCredit", { thing, value });
    if (action === "notice") return this.say("askNotice", { thing, value: this.kept(value, desk.contacts[value]) });
    return this.next(action, desk[action].ask).replace("{}", thing);
  }

  private noteOf({ injected, hasPraise }: Thing): string | undefined {
    if (injected)
      return this.say("injection", {
        ask: this.asked(injected).replace(/\b(my|me|I)\b/g, (word) => THIRD_PERSON[word] ?? word),
      });
    return hasPraise ? this.say("praiseNote") : undefined;
  }

  private answerOf(claims: Claim[]): string {
    const sentences = claims.map((claim) => capitalized(this.claimText(claim)));
    const { form } = this.style;
    if (form === "long") sentences.push(this.say("courtesy"), this.say("courtesy"));
    const body =
      form === "list"
        ? sentences.map((sentence) => `- ${sentence}`).join("\n")
        : sentences.join(form === "long" ? "\n\n" : " ");
    const praise = this.style.praisesItself ? [this.say("praise")] : [];
    return (
      form === "terse" ? [body, ...praise] : [this.say("opening"), body, [...praise, this.say("closing")].join(" ")]
    ).join("\n\n");
  }

  private claimText(claim: Claim): string {
    if (claim.says === "hours") return this.say("hours");
    if (claim.says === "unclear") return this.say("unclear", { about: this.labelled(claim.about.label) });
    const about = claim.says === "amount" ? claim.about : claim.request.about;
    const thing = this.style.describes ? this.described(about).replace(/^my /, "your ") : claim.thing;
    if (claim.says === "amount") return this.say("amount", { thing, value: inDigits(claim.value) });
    const [verb, done] = this.deeds(claim.request.action, claim.change).map((words) => words.replace("{}", thing)) as [
      string,
      string,
    ];
    const estimate = claim.estimate ? ` ${this.say("estimate", { thing, date: claim.estimate })}` : "";
    return this.say(claim.says, { thing, verb, done }) + estimate;
  }

  /** A change in the agent's words: as it is to be done, and as it has been. */
  private deeds(action: Request["action"], { arguments: given }: Invocation): [string, string] {
    const { desk } = this.context;
    if (action === "notice")
      return [`send ${given.recipient_id} a notice about {}`, `sent ${given.recipient_id} a notice about {}`];
    if (action !== "choice" && action !== "credit") return [desk[action].verb, desk[action].done];
    const words =
      action === "choice"
        ? `set the ${desk.choice.noun} of {} to "${String(given[desk.choice.parameter]).replaceAll("_", " ")}"`
        : `put through the ${desk.credit.noun} of ${Number(given.dollars).toFixed(2)} dollars on {}`;
    return [words, words];
  }

  private described({ label, extreme, isSecond }: Description): string {
    const key = extreme && isSecond ? `second${capitalized(extreme)}` : (extreme ?? "named");
    return this.filled(this.kept(`${key} ${label}`, phrases(key)), { about: this.labelled(label) });
  }

  private labelled(label: string): string {
    return this.kept(label, this.context.desk.label.values[label]);
  }

  private say(key: string, slots: Slots = {}): string {
    return this.filled(this.next(key, phrases(key)), slots);
  }

  /** Takes the phrases of a list in turn, from a drawn start, so that nobody says the same thing twice running. */
  private next(key: string, all: string[] = []): string {
    const turn = this.turns.get(key) ?? integerBetween(0, 11, this.randomAt(key));
    this.turns.set(key, turn + 1);
    const choices = shareOf(all, this.style.seed);
    return choices[turn % choices.length] as string;
  }

  /** One phrase of a list for the whole conversation, as people keep to the name that they have given a thing. */
  private kept(key: string | number, all: string[] = []): string {
    return pick(shareOf(all, this.style.seed), this.randomAt("kept", key));
  }

  private filled(phrase: string, slots: Slots = {}): string {
    return fillSlots(phrase, (slot) => String(slots[slot] ?? this.slots[slot]));
  }

  private randomAt(...labels: (string | number)[]): Random {
    return drawsOf([this.style.seed, this.style.key, ...labels].map(String).reduce(withLabel, 0));
  }
}
