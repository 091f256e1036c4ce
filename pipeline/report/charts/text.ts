import { oneLine } from "../markup.js";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 14;

/** There is no font to measure at build time, so this errs on the wide side of common sans-serif faces. */
export function textWidth(text: string): number {
  return [...text].reduce((sum, character) => sum + emsOf(character) * FONT_SIZE, 0);
}

function emsOf(character: string): number {
  if (/[ .,:;'|!ijlftr()[\]/-]/.test(character)) return 0.38;
  if (/[mwMW%@]|[^\0-\u2e7f]/u.test(character)) return 1;
  return /[\p{Lu}+]/u.test(character) ? 0.74 : 0.63;
}

export function widest(texts: readonly string[]): number {
  return Math.ceil(Math.max(0, ...texts.map(textWidth)));
}

/** The pieces between the places where a name may break. */
export function wordsOf(text: string): string[] {
  return oneLine(text).split(/(?<=[ _/:?&-])(?! )/);
}

/** Names are wrapped and never cut short, since two of them may differ only at the end. */
export function wrap(text: string, width: number): string[] {
  const pieces = wordsOf(text).flatMap((word) => (textWidth(word.trim()) > width ? [...word] : [word]));
  return fillLines(pieces, (line) => textWidth(line.trim()) <= width).map((line) => line.trim());
}

/** Puts as many pieces on each line as fit, and at least one. */
export function fillLines(pieces: string[], fits: (line: string) => boolean): string[] {
  const lines = [""];
  for (const piece of pieces) {
    const last = lines.pop() ?? "";
    lines.push(...(last === "" || fits(last + piece) ? [last + piece] : [last, piece]));
  }
  return lines;
}
