import { InputError } from "../records/errors.js";
import { maskedSpec, maskKeys, SECRETS, secretsInAddress, secretsInJson } from "../records/secrets.js";
import { suggest } from "../records/suggest.js";
import type { ModelSettings } from "./chat.js";
import { outputCap } from "./providers/body.js";
import { PROVIDERS } from "./providers/list.js";
import type { Provider, Target } from "./providers/provider.js";

export interface ModelOptions {
  env: NodeJS.ProcessEnv;
  /** Where the settings were written, for messages. */
  place: string;
}

/** Checks a model's settings and fills in its base URL and output cap. A key in the URL or `extraBody` is masked. */
export function resolveModel(settings: ModelSettings, options: ModelOptions): ModelSettings {
  const { baseUrl, maxTokens } = readModel(settings, options).target;
  const keys = [...secretsInAddress(baseUrl, options.env), ...secretsInJson(settings.extraBody ?? {}, options.env)];
  const masked = keys.length > 0 && { extraBody: maskKeys(settings.extraBody, keys), [SECRETS]: keys };
  return { ...settings, baseUrl: maskKeys(baseUrl, keys), maxTokens, ...masked };
}

export function readModel(settings: ModelSettings, options: ModelOptions): { provider: Provider; target: Target } {
  const { place } = options;
  const { provider, model } = readSpec(settings.model, place);
  const maxTokens = settings.maxTokens ?? provider.maxTokens;
  const target = { ...settings, model, maxTokens, baseUrl: readBaseUrl(provider, settings, options) };
  checkKeyVariable(settings.apiKeyEnv, place);
  checkThinking(provider, target, place);
  checkOutput(provider, target, place);
  if (settings.apiVersion !== undefined && !provider.takesApiVersion) {
    throw new InputError(`${provider.name}: models take no apiVersion`, { place, fix: "Remove it." });
  }
  return { provider, target };
}

function readSpec(spec: string, place: string): { provider: Provider; model: string } {
  const names = PROVIDERS.map(({ name }) => name);
  const [name = "", ...rest] = spec.split(":");
  const provider = PROVIDERS.find((candidate) => candidate.name === name);
  if (!provider) {
    // It may be a command that lacks its `exec:`.
    const shown = maskedSpec(spec);
    if (rest.length > 0 && !/\s/.test(name)) {
      throw new InputError(`"${name}" is not a provider`, { place, fix: suggest(name, names) });
    }
    throw new InputError(`"${shown}" names no provider`, { place, fix: likelySpec(shown, names) });
  }
  const model = rest.join(":").trim();
  if (model === "") throw new InputError(`"${spec}" names no model`, { place, fix: `Write ${name}:MODEL.` });
  return { provider, model };
}

function likelySpec(spec: string, providers: string[]): string {
  if (/\.[cm]?[jt]s$/.test(spec)) return `For a judge of your own, write module:${spec}.`;
  if (/^\S+\.py$/.test(spec)) return `For a judge of your own, write 'exec:python3 ${spec}'.`;
  if (providers.some((name) => spec.startsWith(`${name}/`))) return `Did you mean "${spec.replace("/", ":")}"?`;
  return `Write PROVIDER:${spec || "MODEL"}, where PROVIDER is one of: ${providers.join(", ")}.`;
}

/** No message repeats the URL, since a faulty one may hold a key. */
function readBaseUrl(provider: Provider, settings: ModelSettings, { env, place }: ModelOptions): string {
  const { variable, standard, example = standard, fromVariable, tidy } = provider.address;
  const inVariable = variable === undefined ? undefined : env[variable]?.trim();
  const given = settings.baseUrl ?? (inVariable ? (fromVariable?.(inVariable) ?? inVariable) : standard);
  if (given === undefined) {
    throw new InputError(`${settings.model} needs a base URL`, {
      place,
      fix: `Set baseUrl${variable ? `, ${variable}` : ""} or --base-url to an address such as ${example}.`,
    });
  }
  const source = settings.baseUrl === undefined ? `the base URL in ${variable}` : "the base URL";
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`${source} is not an http or https address`, { place, fix: `Write it like ${example}.` });
  }
  refuseSecretsInUrl(url, source, place);
  // The parser escapes the space in a mask.
  const path = url.pathname
    .replaceAll("[key%20", "[key ")
    .replace(/\/+$/, "")
    .replace(/\/chat\/completions$/, "");
  return url.origin + (tidy?.(path) ?? path);
}

/** `source` names the URL in the message. */
export function refuseSecretsInUrl(url: URL, source: string, place: string): void {
  if (!(url.username || url.password || url.search || url.hash)) return;
  throw new InputError(`${source} holds credentials, a query or a fragment`, {
    place,
    fix: "The URL is stored with the run, so remove them. Put a key in an environment variable, and name it in apiKeyEnv.",
  });
}

function checkKeyVariable(name: string | undefined, place: string): void {
  if (name === undefined || (/^[A-Za-z_]\w*$/.test(name) && !/^AIza|[A-Za-z\d]{24}/.test(name))) return;
  throw new InputError("apiKeyEnv looks like a key, and not like the name of an environment variable", {
    place,
    fix: "Put the key in a variable such as MY_API_KEY, and write that name here.",
  });
}

function checkThinking({ name, efforts, leastBudget }: Provider, { thinking, maxTokens }: Target, place: string): void {
  const fix = `Set thinking to true, false or one of: ${efforts.join(", ")}.`;
  if (typeof thinking === "string" && !efforts.includes(thinking)) {
    throw new InputError(`${name}: models have no thinking effort "${thinking}"`, { place, fix });
  }
  if (typeof thinking !== "number") return;
  if (leastBudget === undefined) throw new InputError(`${name}: models take no thinking budget`, { place, fix });
  if (!Number.isInteger(thinking) || thinking < leastBudget || thinking >= maxTokens) {
    throw new InputError(`a thinking budget of ${thinking} tokens cannot be used`, {
      place,
      fix: `Give a whole number of at least ${leastBudget} and below maxTokens, which is ${maxTokens}.`,
    });
  }
}

function checkOutput(provider: Provider, target: Target, place: string): void {
  if (!Number.isInteger(target.maxTokens) || target.maxTokens < 1) {
    throw new InputError(`maxTokens is ${target.maxTokens}`, { place, fix: "Give a whole number above 0." });
  }
  if (outputCap(provider, target) === Infinity) {
    throw new InputError("extraBody removes the limit on output tokens, so no cost cap could hold", {
      place,
      fix: "Leave that field out of extraBody, and set maxTokens.",
    });
  }
  if (target.extraBody?.stream) {
    throw new InputError("extraBody asks for a stream, but replies are read whole", { place, fix: "Remove stream." });
  }
}
