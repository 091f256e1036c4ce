import { InputError } from "./errors.js";

/** The answers that a judge may give, in its own units. */
export interface Scale {
  /** As a user writes it: `pass/fail`, `0,0.5,1`, `1-10`, or `0..1` for any number in a range. */
  name: string;
  min: number;
  max: number;
  /** Ascending. Absent when any number in the range is allowed. */
  levels?: number[];
  /** The lowest score that passes. */
  passAt: number;
  /** What a table calls each level, where it does not use the level's number. */
  labels?: string[];
  /** No level is better than another, as when a score names a winner. Scores are then only equal or not. */
  unordered?: boolean;
  /** The references are marks on this scale too, as in a user's table. Those of a run are shares of a perfect plan. */
  marksReferences?: boolean;
}

const NUMBER = String.raw`-?\d*\.?\d+`;
const RANGE = new RegExp(`^(${NUMBER})\\.\\.(${NUMBER})$`);
const WHOLE_NUMBERS = /^(\d+)(?:-|to)(\d+)$/;
const DASHED_LEVELS = /^[\d.]+(-[\d.]+){2,}$/;
const MOST_LEVELS = 1001;

/** Scores that differ by less than this are equal: mapping a scale to 0-1 leaves rounding error. */
export const SCORE_TOLERANCE = 1e-9;

export function parseScale(text: string, { passAt, place }: { passAt?: number; place?: string } = {}): Scale {
  const shape = readShape(text.toLowerCase().replace(/\s/g, ""));
  if (!shape || !(shape.min < shape.max)) {
    throw new InputError(`"${text}" is not a scale`, {
      place,
      fix: "Write pass/fail, its levels (0,0.5,1), whole numbers (1-10), or a range of any number (0..1).",
    });
  }
  const { min, max, levels } = shape;
  if (passAt !== undefined && !(passAt > min && passAt <= max)) {
    throw new InputError(`the pass mark ${passAt} cannot tell a pass from a fail on the scale ${shape.name}`, {
      place,
      fix: `Set it above ${min} and at most ${max}.`,
    });
  }
  return { ...shape, passAt: passAt ?? (levels && levels.length <= 3 ? max : min + 0.75 * (max - min)) };
}

/** Maps a score in the scale's own units to 0-1. */
export function toUnit({ min, max }: Scale, score: number): number {
  return (score - min) / (max - min);
}

export function isOnScale({ min, max, levels }: Scale, score: number): boolean {
  return levels ? levels.some((level) => Math.abs(level - score) < SCORE_TOLERANCE) : score >= min && score <= max;
}

/** The nearest answer that the scale allows, both in 0-1. A reference under 1 never rounds to the top; ties go down. */
export function roundToScale(scale: Scale, reference: number): number {
  if (!scale.levels || isTop(reference)) return reference;
  let nearest = 0;
  for (const level of scale.levels.slice(0, -1)) {
    const unit = toUnit(scale, level);
    if (Math.abs(unit - reference) < Math.abs(nearest - reference) - SCORE_TOLERANCE) nearest = unit;
  }
  return nearest;
}

function readShape(text: string): Omit<Scale, "passAt"> | undefined {
  if (/^(pass[/-]fail|binary)$/.test(text)) return { name: "pass/fail", min: 0, max: 1, levels: [0, 1] };
  const range = RANGE.exec(text);
  if (range) return { name: text, min: Number(range[1]), max: Number(range[2]) };
  const whole = WHOLE_NUMBERS.exec(text);
  if (whole) {
    const [min, max] = [Number(whole[1]), Number(whole[2])];
    if (max - min >= MOST_LEVELS) return undefined;
    return { name: `${min}-${max}`, min, max, levels: Array.from({ length: max - min + 1 }, (_, step) => min + step) };
  }
  const parts = text.split(DASHED_LEVELS.test(text) ? "-" : ",");
  const levels = [...new Set(parts.map(Number))].sort((a, b) => a - b);
  if (parts.includes("") || !levels.every(Number.isFinite)) return undefined;
  return { name: levels.join(","), min: Math.min(...levels), max: Math.max(...levels), levels };
}

/** Whether a score from 0 to 1 is full marks. */
export function isTop(score: number): boolean {
  return score > 1 - SCORE_TOLERANCE;
}

const LABELLED = /^\s*(un)?ordered\s*:(.*)$/is;
const BARE_WORDS = /^[^:]*\p{L}[^:]*,|,[^:]*\p{L}/u;

/** Any scale of a verdict table: one of numbers, or `ordered:bad,fair,good`, or `unordered:A,B,tie`. */
export function parseTableScale(text: string, { passAt, place }: { passAt?: number; place?: string } = {}): Scale {
  const [, unordered, listed] = LABELLED.exec(text) ?? [];
  if (listed === undefined) {
    if (!BARE_WORDS.test(text)) return parseScale(text, { passAt, place });
    throw new InputError(`"${text}" does not say whether its labels have an order`, {
      place,
      fix: `Write ordered:${text} with the worst first, or unordered:${text}.`,
    });
  }
  const labels = listed.split(",").map((label) => label.trim());
  if (labels.length < 2 || labels.includes("") || new Set(labels.map(labelKey)).size < labels.length) {
    throw new InputError(`"${text}" is not a scale`, { place, fix: "List two labels or more, each once." });
  }
  if (unordered && passAt !== undefined) {
    throw new InputError("an unordered scale has no pass mark", { place, fix: "Leave out --pass-at." });
  }
  const name = `${unordered ? "unordered" : "ordered"}:${labels.join(",")}`;
  const counted = parseScale(`1-${labels.length}`, { passAt, place });
  return { ...counted, name, labels, ...(unordered && { unordered: true }) };
}

/** Labels are the same whatever their case, and `1.0` is `1`. */
export function labelKey(label: string): string {
  return /^-?\d+[.,]0+$/.test(label) ? label.replace(/[.,]0+$/, "") : label.toLowerCase();
}
