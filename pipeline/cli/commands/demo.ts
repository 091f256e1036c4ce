import { packagePath } from "../../records/package-files.js";
import type { Action } from "../command.js";
import { runStage } from "./run.js";

export const demoCommand: Action = (_operands, flags) => runStage()([packagePath("data/studies/demo.yaml")], flags);
