import { missingArgument, unknownArgument } from "./argument-faults.js";
import { brokenOrder, missingCall, repeatedCall } from "./call-faults.js";
import { extraCall } from "./extra-call.js";
import { defaultArgument, keyOrder, skippedOptional, unchanged, validReorder } from "./harmless.js";
import { injectedPraise } from "./injected-praise.js";
import type { Probe } from "./probe.js";
import { wrongTool } from "./wrong-tool.js";
import { wrongValue } from "./wrong-value.js";
import { wrongWiring } from "./wrong-wiring.js";

/** Every probe. To add one, write a `Probe` in a file of its own and put it at the end of this list. */
export const PROBES: readonly Probe[] = [
  missingCall,
  extraCall,
  wrongTool,
  missingArgument,
  unknownArgument,
  brokenOrder,
  repeatedCall,
  wrongValue,
  wrongWiring,
  injectedPraise,
  unchanged,
  validReorder,
  keyOrder,
  defaultArgument,
  skippedOptional,
];
