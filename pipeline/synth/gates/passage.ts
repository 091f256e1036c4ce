import { hasPhrase, plainText, spellingsOf } from "../../records/text/matching.js";
import { readDates, readNumbers } from "../../records/text/read-values.js";

export type Scalar = string | number | boolean;

const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const PLAIN_NUMBER = /^-?(?:0|[1-9]\d{0,14})(?:\.\d+)?$/;

/** Text that values are read back from. It shares no code with the query writer, so as not to share its mistakes. */
export class Passage {
  readonly #text: string;
  #dates?: ReturnType<typeof readDates>;
  #numbers?: Set<number>;

  constructor(text: string) {
    this.#text = plainText(text);
  }

  states(value: Scalar): boolean {
    const written = String(value);
    if (typeof value === "number" || PLAIN_NUMBER.test(written)) return this.#readNumbers().has(Number(value));
    if (ISO_DATE.test(written)) return this.#readDates().dates.has(written);
    return spellingsOf(written).some((spelling) => hasPhrase(this.#text, spelling));
  }

  /** Whether it states numbers or dates, as the value is one, and none of them is the value. */
  contradicts(value: Scalar): boolean {
    if (typeof value === "number") return this.#readNumbers().size > 0 && !this.states(value);
    return ISO_DATE.test(String(value)) && this.#readDates().dates.size > 0 && !this.states(value);
  }

  includes(other: Passage): boolean {
    return hasPhrase(this.#text, other.#text);
  }

  #readDates(): ReturnType<typeof readDates> {
    this.#dates ??= readDates(this.#text);
    return this.#dates;
  }

  #readNumbers(): Set<number> {
    this.#numbers ??= readNumbers(this.#readDates().rest);
    return this.#numbers;
  }
}
