import { InputError } from "../../records/errors.js";

/** Gathers a rubric's faults, so that the user learns of all of them at once. */
export class Problems {
  readonly found: InputError[] = [];

  add(problem: string, place: string, fix: string): void {
    this.keep(new InputError(problem, { place, fix }));
  }

  /** The result of the work, or undefined if it met a fault. */
  attempt<Result>(work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.keep(error);
      return undefined;
    }
  }

  /** One error for all that were found, with advice to end it. */
  error(place: string, advice = ""): InputError {
    const [only, ...others] = this.found;
    const error =
      only && others.length === 0 ? only : new InputError(`the rubric has ${this.found.length} problems`, { place });
    if (error !== only) error.message += this.found.map(({ message }) => `\n- ${message}`).join("");
    if (advice) error.message += `\n\n${advice}`;
    return error;
  }

  private keep(error: InputError): void {
    if (!this.found.some(({ message }) => message === error.message)) this.found.push(error);
  }
}
