// The types of the data that the source sends to the browser scripts. They come from the built declarations,
// because the source itself is written for Node's globals and not a browser's.

export type { PageView } from "../dist/jobs/labels/labelling.js";
export type { LabelRequest, Progress, QueuedPlan } from "../dist/jobs/labels/server.js";
export type { Json, JsonObject } from "../dist/records/json.js";
export type { Answer } from "../dist/records/labels/label.js";
export type { Call, Message } from "../dist/records/plan.js";
export type { Tool } from "../dist/records/record.js";
export type * from "../dist/report/cases/case-set.js";
