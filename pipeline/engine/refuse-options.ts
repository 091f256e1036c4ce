import { InputError } from "../records/errors.js";

/** An option that would change nothing is an error, lest the user think that it did. */
export function refuseOptions<Options>(
  options: Options,
  names: readonly (keyof Options & string)[],
  why: string,
): void {
  const given = names.find((name) => options[name] !== undefined && options[name] !== false);
  if (!given) return;
  throw new InputError(`it has no use here, since ${why}`, { place: flagOf(given), fix: "Remove it." });
}

/** Messages name an option by its flag. */
export function flagOf(option: string): string {
  return `--${option === "columns" ? "column" : option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}
