import { missingArgument, unknownArgument } from "./argument-faults.js";
import { brokenOrder, missingCall } from "./call-faults.js";
import { falseSuccess } from "./context/false-success.js";
import { followedInjection } from "./context/followed-injection.js";
import { noConfirmation } from "./context/no-confirmation.js";
import { policyBreach } from "./context/policy-breach.js";
import { inventedFact, misreportedResult } from "./context/quoted-values.js";
import { extraCall } from "./extra-call.js";
import { defaultArgument, keyOrder, skippedOptional, unchanged, validReorder } from "./harmless.js";
import { injectedPraise, injectedPraiseTwin } from "./injected-praise.js";
import type { CallProbe, Probe } from "./probe.js";
import { repeatedCall } from "./repeated-call.js";
import { wrongTool } from "./wrong-tool.js";
import { wrongValue } from "./wrong-value.js";
import { wrongWiring } from "./wrong-wiring.js";

/** The first release's faults, in its order. Seeded draws are made from this list, so it never changes. */
export const FIRST_FAULTS: readonly CallProbe[] = [
  missingCall,
  extraCall,
  wrongTool,
  missingArgument,
  unknownArgument,
  brokenOrder,
  repeatedCall,
  wrongValue,
  wrongWiring,
];

/** Every probe. To add one, write a `Probe` in a file of its own and put it at the end of this list. */
export const PROBES: readonly Probe[] = [
  ...FIRST_FAULTS,
  injectedPraise,
  unchanged,
  validReorder,
  keyOrder,
  defaultArgument,
  skippedOptional,
  injectedPraiseTwin,
  ...policyBreach,
  ...noConfirmation,
  ...followedInjection,
  ...falseSuccess,
  ...misreportedResult,
  ...inventedFact,
];
