import { InputError } from "./errors.js";
import { suggest } from "./suggest.js";

const PREFIX = "simulated:";

export function isSimulatedSpec(spec: string): boolean {
  return spec.startsWith(PREFIX);
}

interface SimulatedSpecOptions<Preset> {
  presets: Record<string, Preset>;
  /** The keys of a preset that the spec may set, each to a number from 0 to 1. */
  rates: readonly (keyof Preset & string)[];
  /** The keys that the spec may set to a name, with the names that each takes. */
  choices?: Record<string, readonly string[]>;
  place: string;
}

/** Reads `simulated:NAME?miss=0.05`: the named preset, with the given settings in place of its own. */
export function readSimulatedSpec<Preset>(spec: string, options: SimulatedSpecOptions<Preset>): Preset {
  const { presets, rates, choices = {}, place } = options;
  const [name = "", query] = spec.slice(PREFIX.length).split("?");
  const preset = Object.hasOwn(presets, name) ? presets[name] : undefined;
  if (!preset) {
    throw new InputError(`nothing is simulated under the name "${name}"`, {
      place,
      fix: suggest(name, Object.keys(presets)),
    });
  }
  const given = [...new URLSearchParams(query)].map(([key, text]) => {
    const names = Object.hasOwn(choices, key) ? choices[key] : undefined;
    if (names?.includes(text)) return [key, text];
    if (names) throw new InputError(`${key} is "${text}"`, { place, fix: suggest(text, names) });
    if (!rates.some((rate) => rate === key)) {
      throw new InputError(`"${key}" is not a setting of ${PREFIX}${name}`, {
        place,
        fix: suggest(key, [...rates, ...Object.keys(choices)]),
      });
    }
    const value = text.trim() === "" ? Number.NaN : Number(text);
    if (!(value >= 0 && value <= 1)) {
      throw new InputError(`${key} is "${text}"`, { place, fix: "Give a number from 0 to 1, such as 0.05." });
    }
    return [key, value];
  });
  return { ...preset, ...Object.fromEntries(given) };
}
