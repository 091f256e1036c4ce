const MOST_NAMES = 4;

/** With a comma between thousands. */
export function inDigits(amount: number): string {
  return amount.toLocaleString("en-US");
}

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${inDigits(amount)} ${amount === 1 ? noun : plural}`;
}

/** As in "3 of 1,200 plans". */
export function outOf(part: number, whole: number, noun: string, plural?: string): string {
  return `${inDigits(part)} of ${count(whole, noun, plural)}`;
}

export function list(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** A list for a sentence: each name once, and only the first few of many. */
export function someOf(items: readonly string[]): string {
  const names = [...new Set(items)];
  if (names.length <= MOST_NAMES) return list(names);
  return list([...names.slice(0, MOST_NAMES - 1), `${names.length - MOST_NAMES + 1} others`]);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function duration(seconds: number): string {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600 ? `${(seconds / 3600).toFixed(1)} h` : `${Math.round(seconds / 86_400)} days`;
}

export const SLOT: RegExp = /\{(\w+)\}/g;

/** Fills the slots from left to right, which is the order in which a reader meets them. */
export function fillSlots(template: string, textOf: (slot: string) => string): string {
  return template.replace(SLOT, (_, name: string) => textOf(name));
}

/** A word as a POSIX shell must be given it. */
export function shellWord(word: string): string {
  return /^[\w./:@+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
