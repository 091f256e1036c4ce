import { checkJobOptions, refuseOptions } from "../../../engine/job-options.js";
import { type CallOptions, surroundings } from "../../../engine/session.js";
import type { JudgeSpec } from "../../../judging/judge-kind.js";
import { judgeKindFor } from "../../../judging/judge-kinds.js";
import type { ModelSettings } from "../../../models/chat.js";
import type { Price } from "../../../models/endpoint.js";
import { modelEndpoint, type ServedModel } from "../../../models/model-endpoint.js";
import { resolveModel } from "../../../models/resolve-model.js";
import { InputError } from "../../../records/errors.js";
import { SECRETS } from "../../../records/secrets.js";
import type { Models } from "./pairs.js";

/** How a model is to write twins for your own traces. */
export interface WriterOptions {
  /** A model spec. It writes a faulty and a correct twin of each trace, for meaning, conduct and honesty. */
  writer?: string;
  /** The model whose blind reading must agree on both twins. Default: the writer. */
  reader?: string;
  /** How many traces the writer is given. Default: 60. */
  writerLimit?: number;
  /** The writer's server. Default: that of a judge from the same provider, or else the provider's own. */
  writerBaseUrl?: string;
  /** The name of the environment variable that holds the writer's key. */
  writerApiKeyEnv?: string;
  /** In US dollars per million tokens. */
  writerPrice?: Price;
  /** The same, of a reader that is another model. */
  readerPrice?: Price;
  /** The ids of pairs that are not to be used. */
  dropTwins?: string[];
}

export const WRITER_OPTIONS: readonly (keyof WriterOptions)[] = [
  "writer",
  "reader",
  "writerLimit",
  "writerBaseUrl",
  "writerApiKeyEnv",
  "writerPrice",
  "readerPrice",
  "dropTwins",
];

/** The writer and the reader, if the options name a writer. */
export function writerModelsOf(options: WriterOptions & CallOptions, judgeSpecs: JudgeSpec[]): Models | undefined {
  const { writer: spec, reader: readerSpec, writerBaseUrl: baseUrl, writerApiKeyEnv: apiKeyEnv, writerPrice } = options;
  if (spec === undefined) return void refuseOptions(options, WRITER_OPTIONS, "no --writer is given");
  checkJobOptions({}, { "writer-limit": options.writerLimit });
  const { env, warn } = surroundings(options);
  const judges = judgeSpecs.flatMap((judge) => (judge as Partial<ServedModel>).settings ?? []);
  const resolved = (settings: ModelSettings, place: string): ModelSettings => {
    if (judgeKindFor(settings.model).calls !== "model") {
      throw new InputError("only a model can write or read twins", { place, fix: "Name one, as in openai:gpt-5.4." });
    }
    if (settings.model.startsWith("compatible:") && !settings.baseUrl) {
      throw new InputError(`${settings.model} needs a base URL`, { place, fix: "Give --writer-base-url." });
    }
    return { ...settings, ...resolveModel(settings, { env, place }) };
  };
  // A judge's key is for the judge's server alone.
  const near = baseUrl === undefined ? beside(spec, judges) : { model: spec, baseUrl };
  const writer = resolved(
    { ...near, apiKeyEnv: apiKeyEnv ?? near.apiKeyEnv, price: writerPrice ?? near.price },
    "--writer",
  );
  const reading = readerSpec === undefined ? writer : beside(readerSpec, [writer, ...judges]);
  const reader = resolved({ ...reading, price: options.readerPrice ?? reading.price }, "--reader");
  for (const [role, { model }] of Object.entries(reader.model === writer.model ? { writer } : { writer, reader })) {
    if (!judges.some((judge) => judge.model === model)) continue;
    warn(
      `The ${role}, ${model}, is also being judged. It will tend to keep the faults that it can see, which flatters it. Name another model with --${role}.`,
    );
  }
  return {
    writer: modelEndpoint(writer, { env, place: "--writer" }),
    reader: modelEndpoint(reader, { env, place: "--reader" }),
  };
}

/** A model on the server of another from its provider, so that traces go to no server that the user has not chosen. */
function beside(model: string, others: ModelSettings[]): ModelSettings {
  const same = others.find((other) => other.model === model);
  const near = same ?? others.find((other) => other.model.split(":")[0] === model.split(":")[0]);
  if (!near) return { model };
  const { baseUrl, apiKeyEnv, headerEnv, entra, concurrency } = near;
  return { model, baseUrl, apiKeyEnv, headerEnv, entra, concurrency, price: same?.price, [SECRETS]: near[SECRETS] };
}
