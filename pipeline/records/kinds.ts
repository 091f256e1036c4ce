import { InputError } from "./errors.js";

/** The two look-ups in a list of the kinds of judge or of generator. */
export interface Kinds<Kind> {
  /** The kind that takes a spec such as `module:judge.ts`. */
  forSpec(spec: string): Kind;
  /** The kind that a resolved or stored spec names. */
  of(spec: { kind: string }): Kind;
}

/** The first of `special` that matches a spec takes it, and `usual` takes the rest. */
export function kindsOf<Kind extends { name: string; matches(spec: string): boolean }>(
  role: "judge" | "generator",
  special: Kind[],
  usual: Kind,
): Kinds<Kind> {
  return {
    forSpec: (spec) => special.find(({ matches }) => matches(spec)) ?? usual,
    of({ kind }): Kind {
      const known = [...special, usual].find(({ name }) => name === kind);
      if (known) return known;
      throw new InputError(`this run has a ${role} of the unknown kind "${kind}"`, { fix: "Upgrade voirdire." });
    },
  };
}
