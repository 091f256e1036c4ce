import { type JsonObject, tryParseJson } from "../../records/json.js";
import { type HttpAnswer, waitHint } from "../http.js";
import { objectOf, objectsOf, textOf } from "./fields.js";
import type { Target } from "./provider.js";

/** A provider's error, in one shape. */
interface ServerError {
  /** For an error inside a 200, the status that it stands for. */
  status: number;
  message: string;
  /** Its codes, types, parameter and quota names, and its message: the text in which to look for a cause. */
  signs: string;
  waitMs: number | undefined;
}

const STATUS_OF_SIGN: [RegExp, number][] = [
  [/rate_limit|insufficient_quota|RESOURCE_EXHAUSTED/, 429],
  [/authentication|permission|invalid_api_key/, 401],
  [/invalid_request|context_length|content_filter|unsupported_|INVALID_ARGUMENT|invalid_prompt|bio_policy/, 400],
];

export function readServerError({ status, headers, text }: HttpAnswer): ServerError {
  const parsed = tryParseJson(text);
  // Gemini's OpenAI-style route wraps its error in a list, and vLLM's may have no wrapper at all.
  const body = objectOf(Array.isArray(parsed) ? parsed[0] : parsed);
  const error = { ...body, ...objectOf(body.error) };
  const details = objectsOf([error.details].flat());
  const said =
    textOf(error.message) ??
    textOf(error.Message) ??
    textOf(body.error) ??
    textOf(body.detail) ??
    text.replace(/<[^<>]*>/g, " ");
  const message = [said, textOf(objectOf(error.metadata).raw)].filter(Boolean).join(": ");
  const signs = [error.code, error.type, error.status, error.param, ...details.flatMap(codesOf), message].join(" ");
  return {
    status: status >= 300 || !body.error ? status : statusWithin(Number(error.code), signs),
    message,
    signs,
    waitMs: retryDelay(details) ?? waitHint(headers),
  };
}

function codesOf(detail: JsonObject): unknown[] {
  return [detail.error_code, detail.reason, ...objectsOf(detail.violations).map(({ quotaId }) => quotaId)];
}

function statusWithin(code: number, signs: string): number {
  if (code >= 400 && code < 600) return code;
  return STATUS_OF_SIGN.find(([sign]) => sign.test(signs))?.[1] ?? 500;
}

/** Gemini's hint, such as `34.07s`. */
function retryDelay(details: JsonObject[]): number | undefined {
  const seconds = details.map((detail) => Number.parseFloat(String(detail.retryDelay))).find((delay) => delay >= 0);
  return seconds === undefined ? undefined : Math.round(seconds * 1000);
}

type Handling =
  | { action: "retry" | "pause"; fix?: string }
  /** The error belongs to the one request. `unexplained` means that this is only our guess. */
  | { ending: "too-long" | "refused" | "error"; unexplained?: boolean };

const NO_CREDIT =
  /insufficient_quota|credit.balance|spend_limit|usage_limit_exceeded|billing_error|billing_hard_limit|API usage limits/i;
const DAILY_QUOTA = /PerDay|Daily|Too many tokens per day/;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|(invalid|incorrect).api.key/i;
const TOO_LONG =
  /context_length_exceeded|exceed_context_size|exceeds the (available )?context|(prompt|input) is too long|input token count.*exceeds the maximum|maximum (context|model|prompt) length|exceed context limit|string_above_max_length/i;
const FILTERED =
  /content_filter|content_policy|content management policy|invalid_prompt|bio_policy|flagged|moderation/i;
const BAD_TOOL = /invalid_function_parameters|schema for function|\btools(\.\d|\[\d)|function_?declarations|toolSpec/i;
const BAD_MODEL =
  /model_not_found|(invalid|unknown|not a valid|not a chat|unexpected) model|model\b.{0,80}\b(not found|does not exist)|model identifier is invalid/i;
const BAD_REQUEST =
  /unsupported_(parameter|value)|unknown_parameter|unrecognized request argument|unknown name|extra inputs|(n't support|not support|unsupported).{0,20}(tools|tool use|role)|role.{0,20}not supported|enable-auto-tool-choice|--jinja|FAILED_PRECONDITION|OperationNotSupported/i;

/** What Gemini, Bedrock, Ollama, llama.cpp and Groq say when the model wrote a call that is not valid. */
export const INVALID_CALL: RegExp =
  /MALFORMED_(FUNCTION_CALL|TOOL_USE)|invalid sequence as part of ToolUse|UNEXPECTED_TOOL_CALL|TOO_MANY_TOOL_CALLS|(error parsing|failed to parse) tool call|failed to call a function|tool call validation failed/i;

const CHECK_KEY = "Check the key, and what it is allowed to use.";
const CHECK_ADDRESS = "Check the model's name and the base URL, which for most OpenAI-style servers ends in /v1.";

/** Refusals whose words would point to the wrong setting, or to none. */
const REMEDIES: [RegExp, string][] = [
  [/use \/v1\/responses/, "Set api to responses (--api responses)."],
  [/Encrypted content is not supported/, "This model does not reason. Set extraBody.include to null, or api to chat."],
  [/on-demand throughput/, "Name an inference profile: the model's id with global., us. or eu. before it."],
];

/** The settings that a server may refuse, by the words that it uses for them. */
const SETTING_SIGNS = [
  ["temperature", /temperature/i],
  ["thinking", /thinking|reasoning|effort|budget|chat_template_kwargs/i],
  ["apiVersion", /api.version|anthropic-version/i],
  ["maxTokens", /max_?(completion_|output_?)?tokens/i],
] as const;
const SCHEMA_SIGN =
  /response_?format|json_?schema|response_?(schema|mime)|output_config\.format|outputConfig|text\.format|structured.output|JSON mode/i;

export function handlingOf(error: ServerError, target: Target, outputCap: number): Handling {
  const { status, signs, waitMs } = error;
  if (status < 300) return { action: "retry", fix: "That is not a model's reply. Check the base URL." };
  if (status < 400)
    return { action: "pause", fix: "Redirects are not followed. Set the base URL to the final address." };
  // To ask again until the call is valid would hide the model's failure.
  if (INVALID_CALL.test(signs)) return { ending: "error" };
  if (status >= 500 || [408, 409, 424].includes(status)) return { action: "retry" };
  if (status === 402 && waitMs !== undefined) return { action: "retry" };
  if (status === 402 || NO_CREDIT.test(signs)) return { action: "pause", fix: "Add credit, or raise the spend limit." };
  if (status === 429) {
    return DAILY_QUOTA.test(signs) ? { action: "pause", fix: "The day's quota is used up." } : { action: "retry" };
  }
  if (status === 403 && /requires moderation|input was flagged/i.test(signs)) return { ending: "refused" };
  if (status === 401 || status === 403 || BAD_KEY.test(signs)) return { action: "pause", fix: CHECK_KEY };
  if (status === 413) return { ending: "too-long" };
  if (status !== 400 && status !== 422) return { action: "pause", fix: CHECK_ADDRESS };
  return badRequest(signs, target, outputCap);
}

/** A 400 is the fault of one request, or of all of them. Only its words tell which. */
function badRequest(signs: string, target: Target, outputCap: number): Handling {
  const context = Number(/maximum context length is (\d+)/.exec(signs)?.[1]);
  if (context <= outputCap) return { action: "pause", fix: `No prompt fits: set maxTokens well below ${context}.` };
  if (TOO_LONG.test(signs)) return { ending: "too-long" };
  if (FILTERED.test(signs)) return { ending: "refused" };
  if (BAD_TOOL.test(signs)) return { ending: "error" };
  const remedy = REMEDIES.find(([sign]) => sign.test(signs))?.[1];
  if (remedy) return { action: "pause", fix: remedy };
  const fix = settingFix(signs, target);
  if (fix) return { action: "pause", fix };
  if (BAD_MODEL.test(signs)) return { action: "pause", fix: CHECK_ADDRESS };
  if (BAD_REQUEST.test(signs)) return { action: "pause", fix: "Check that the model takes this kind of request." };
  return { ending: "error", unexplained: true };
}

function settingFix(signs: string, target: Target): string | undefined {
  const words = new Set(signs.split(/\W+/));
  const extra = Object.keys(target.extraBody ?? {}).find((field) => words.has(field));
  if (extra) return `Change or remove the setting extraBody.${extra}.`;
  if (SCHEMA_SIGN.test(signs) && target.structuredOutput !== false) {
    return "Set structuredOutput to false, to ask without a response schema (--no-structured-output).";
  }
  const setting = SETTING_SIGNS.find(([name, sign]) => target[name] !== undefined && sign.test(signs))?.[0];
  return setting && `Change ${setting === "maxTokens" ? "" : "or remove "}the setting ${setting}.`;
}
