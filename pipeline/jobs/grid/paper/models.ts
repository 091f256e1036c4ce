/** By their names in the published tables. */
export type PaperModel =
  | "smollm3-3b"
  | "llama-3.1-8b"
  | "qwen3-32b"
  | "llama-3.3-70b"
  | "gpt-5.4"
  | "gpt-oss-20b"
  | "qwq-32b"
  | "gpt-oss-120b"
  | "claude-sonnet-4.5"
  | "gemini-2.5-pro"
  | "prometheus-2";

/** Other names, such as those in the released files. */
const ALIASES: Partial<Record<PaperModel, string[]>> = {
  "claude-sonnet-4.5": ["claude-4.5-sonnet", "claude-sonnet-45", "claude-large"],
  "prometheus-2": ["prometheus-2-7b", "prometheus-7b-v2", "prometheus-7b-v2.0"],
};

export const OPEN_GENERATORS: PaperModel[] = ["smollm3-3b", "llama-3.1-8b", "qwen3-32b", "llama-3.3-70b"];
export const GENERATORS: PaperModel[] = [...OPEN_GENERATORS, "gpt-5.4"];
export const OPEN_JUDGES: PaperModel[] = ["gpt-oss-20b", "qwq-32b", "gpt-oss-120b"];
/** Prometheus-2 is a baseline, and the paper keeps it out of every figure about "the judges". */
export const JUDGES: PaperModel[] = [...OPEN_JUDGES, "claude-sonnet-4.5", "gemini-2.5-pro", "gpt-5.4"];
export const PUBLISHED_JUDGES: PaperModel[] = [...JUDGES, "prometheus-2"];

const BY_KEY = new Map(
  [...GENERATORS, ...PUBLISHED_JUDGES].flatMap((model) =>
    [model, ...(ALIASES[model] ?? [])].map((name) => [keyOf(name), model] as const),
  ),
);

/** A deployment's or a server's own label, such as `azure:judge`. With a digit, it may be naming some other model. */
const LABEL = /^(azure|compatible):\D+$/;

/** The spec decides where it names a model: a judge called "gpt-5.4" that runs the mini is not the paper's. */
export function paperModelOf({ name, spec = name }: { name: string; spec?: string }): PaperModel | null {
  if (/simulated/i.test(`${name} ${spec}`)) return null;
  return BY_KEY.get(keyOf(spec)) ?? (LABEL.test(spec) ? BY_KEY.get(keyOf(name)) : null) ?? null;
}

/** Runs of letters and of digits, so that `llama3.1:8b` is `Llama-3.1-8B` and `gpt-54` is not `gpt-5.4`. */
function keyOf(name: string): string {
  const bare = name.toLowerCase().replace(/^(openai|azure|anthropic|gemini|vertex|ollama|openrouter|compatible):/, "");
  const words = bare.slice(bare.lastIndexOf("/") + 1).match(/\p{L}+|\d+/gu) ?? [];
  return words
    .join(" ")
    .replace(/^(judge|meta|openai|anthropic|google) /, "")
    .replace(/ (instruct|20\d{6}|20\d\d \d\d \d\d)$/, "");
}
