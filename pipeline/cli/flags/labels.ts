import { STATED_SAMPLES, type StatedSample } from "../../analysis/pass-rate/evidence.js";
import type { StratumField } from "../../labelling/sample.js";
import type { FlagTable } from "./flag.js";
import { number, oneOf, repeatable, text } from "./readers.js";

/** How labels are drawn, given and used. */
export interface LabelFlags {
  annotator?: string;
  by?: (StratumField | "none")[];
  redraw?: boolean;
  showGroundTruth?: boolean;
  port?: number;
  export?: string;
  import?: string;
  labels?: string;
  sample?: StatedSample;
  width?: number;
}

export const LABEL_FLAGS: FlagTable<LabelFlags> = {
  annotator: { value: "NAME", help: "Who is labelling (default: the page asks, or the sheet says)", read: text },
  by: {
    value: "FIELD",
    help: "Strata: flags (the judges'; default), generator, difficulty, topology, domain or none; repeatable",
    read: repeatable(oneOf(["flags", "generator", "difficulty", "topology", "domain", "none"])),
  },
  redraw: { help: "Draw the sample afresh, from the run as it is now; every label is kept" },
  showGroundTruth: { help: "Show annotators the ground truth; their labels say that they saw it" },
  port: {
    value: "N",
    help: "The port on 127.0.0.1 (default: the last one, or a free one)",
    read: number("a port from 1 to 65535", (value) => Number.isInteger(value) && value >= 1 && value <= 65_535),
  },
  export: { value: "FILE", help: "Write the sample as a blind CSV sheet, and serve no page", read: text },
  import: { value: "FILE", help: "Read labels from a filled sheet, and serve no page", read: text },
  labels: {
    value: "FILE",
    help: "A table of item and label, in place of the labels that came with the verdicts",
    read: text,
  },
  sample: {
    value: "DESIGN",
    help: "How the labelled plans were drawn: random, by-verdict or by-class",
    read: oneOf(STATED_SAMPLES),
  },
  width: {
    value: "SHARE",
    help: "Say how many more labels would narrow the interval to this, from end to end",
    read: number("a share between 0 and 1, such as 0.1", (value) => value > 0 && value < 1),
  },
};
