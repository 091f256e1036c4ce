import type { Random } from "../../stats/random.js";

// The random draws of simulated judges.
// Simulations of the gate draw tens of millions of verdicts, and seeding each by SHA-256 would be most of their cost.

/** Folds a label into a 32-bit key. */
export function withLabel(key: number, label: string | number): number {
  if (typeof label === "number") return scramble(key + label + 1);
  let hash = key;
  for (let index = 0; index < label.length; index++) {
    hash = Math.imul(hash ^ label.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return scramble(hash + label.length);
}

/** A random source that depends on the key alone: SplitMix, on 32 bits. */
export function drawsOf(key: number): Random {
  let state = key;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (scramble(state) >>> 0) / 2 ** 32;
  };
}

/** The finalizer of Austin Appleby's MurmurHash3. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** How far the two confidences lie from their mean, as a share of the room that there is. */
const SPREAD = 0.8;

/**
 * A confidence that is calibrated on any mix of plans. Half of the verdicts get a high one and half a low one, whose mean
 * is the chance of being right. Bayes' rule says which to give once it is known whether this verdict is right.
 */
export function calibratedConfidence(chance: number, isRight: boolean, random: Random): number {
  const spread = SPREAD * Math.min(chance, 1 - chance);
  const high = chance + spread;
  const chanceOfHigh = isRight ? high / chance / 2 : (1 - high) / (1 - chance) / 2;
  return Math.round((random() < chanceOfHigh ? high : chance - spread) * 1e6) / 1e6;
}
