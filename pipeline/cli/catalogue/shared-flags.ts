import type { FlagGroups } from "../command.js";
import type { FlagName } from "../flags.js";

export const OUTPUT: FlagName[] = ["out", "json"];

export const RECORDS: FlagName[] = ["limit", "seed", "assumeCorrect", "skipInvalid"];

export const JUDGE: FlagName[] = ["judge", "rubric", "condition", "passAt", "scale", "judgeVersion"];

export const MODEL_SETTINGS: FlagGroups = {
  "Model settings": ["apiKeyEnv", "temperature", "thinking", "maxTokens", "price", "timeout"],
};

export const CALLS: FlagGroups = {
  "Calls and cost": ["dryRun", "maxCost", "maxCalls", "baseUrl", "concurrency", "store", "refresh", "retryFailed"],
};

export const BATCHES: FlagGroups = {
  Batches: ["batch", "wait", "poll", "forgetBatches", "exportRequests", "importReplies"],
};
