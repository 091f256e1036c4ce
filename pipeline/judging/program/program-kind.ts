import { InputError } from "../../records/errors.js";
import { parseScale } from "../../records/scale.js";
import { maskKeys, SECRETS } from "../../records/secrets.js";
import type { JudgeKind, JudgeSettings, ResolveContext } from "../judge-kind.js";
import { readAddress } from "./address.js";
import type { Program } from "./program.js";
import { programJudge } from "./program-judge.js";

const DEFAULT_SCALE = "0..1";
const FOR_MODELS = ["apiVersion", "temperature", "thinking", "structuredOutput", "extraBody"] as const;
const FOR_SERVERS = ["apiKeyEnv", "retries"] as const;

/** The user's own judge: a module, a command or a URL. */
export const programKind: JudgeKind<{ program: Program }> = {
  name: "program",
  calls: "program",
  takesRubrics: false,
  matches: (spec) => /^(module:|exec:|https?:\/\/)/.test(spec),
  resolve: (settings, context) => ({ program: resolveProgram(settings, context) }),
  build: (spec, context) => [programJudge({ ...spec, ...context })],
  shownName: ({ name, program }) => maskKeys(name, program.address[SECRETS] ?? []),
  withoutMachine({ program: { address, limits: _limits, price: _price, ...program }, ...spec }): object {
    return { ...spec, program: { ...program, address: { ...address, folder: undefined, apiKeyEnv: undefined } } };
  },
  ownPrompt: ({ program: { address, version, scale } }) => [
    "hash" in address ? address.hash : address.url,
    version,
    scale,
  ],
  checkingValues: (spec) => ({ ...spec, program: { ...spec.program, values: true } }),
};

/** Checks the settings of the user's own judge, fills in the defaults, and hashes its files. */
function resolveProgram(settings: JudgeSettings, context: ResolveContext): Program {
  const { place } = context;
  const address = readAddress(settings, context);
  const unused = [...FOR_MODELS, ...(address.kind === "http" ? [] : FOR_SERVERS)];
  const misplaced = unused.find((name) => settings[name] !== undefined);
  if (misplaced) throw new InputError(`${address.kind}: judges take no ${misplaced}`, { place, fix: "Remove it." });

  const { version, scale, passAt, values = true, price, maxTokens = 1024 } = settings;
  const { concurrency = 4, timeoutSeconds = 60, retries = 4, requestsPerMinute, tokensPerMinute } = settings;
  return {
    address,
    version,
    scale: parseScale(scale ?? DEFAULT_SCALE, {
      passAt,
      place: scale === undefined ? `${place}, which states no scale` : place,
    }),
    isScaleStated: scale !== undefined,
    values,
    limits: { concurrency, timeoutSeconds, retries, requestsPerMinute, tokensPerMinute },
    price,
    maxTokens,
  };
}
