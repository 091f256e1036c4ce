import { type Kinds, kindsOf } from "../records/kinds.js";
import type { JudgeKind } from "./judge-kind.js";
import { modelKind } from "./model-judge.js";
import { programKind } from "./program/program-judge.js";
import { schemaKind } from "./schema-judge.js";
import { shortcutsKind } from "./shortcuts-judge.js";
import { simulatedKind } from "./simulated/simulated-judge.js";

const KINDS = kindsOf<JudgeKind>("judge", [programKind, schemaKind, shortcutsKind, simulatedKind], modelKind);

export const judgeKindFor: Kinds<JudgeKind>["forSpec"] = KINDS.forSpec;
export const judgeKindOf: Kinds<JudgeKind>["of"] = KINDS.of;
