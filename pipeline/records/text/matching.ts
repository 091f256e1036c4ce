const WORD_END = /[\p{L}\p{N}_]$/u;
const WORD_START = /^[\p{L}\p{N}_]/u;
const IDENTIFIER = /[\d_@]|\S\.\S/;
const JOINED_BEFORE = /[\p{L}\p{N}][-.@]$/u;
const JOINED_AFTER = /^[-.@][\p{L}\p{N}]/u;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;

/** Text with one case, one kind of space and straight quotes. Each sign of a script with no spaces is a token. */
export function plainText(text: string): string {
  const ascii = /^[ -~]*$/.test(text)
    ? text
    : text.normalize("NFKC").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(UNSPACED_SCRIPT, " $& ");
  return ascii
    .toLowerCase()
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Whether plain text holds a plain phrase as whole tokens: `db-1` is in neither `db-12` nor `old-db-1`. */
export function hasPhrase(text: string, phrase: string): boolean {
  if (phrase === "") return false;
  for (let start = text.indexOf(phrase); start !== -1; start = text.indexOf(phrase, start + 1)) {
    const before = text.slice(Math.max(0, start - 2), start);
    const after = text.slice(start + phrase.length, start + phrase.length + 2);
    const cutsWord =
      (WORD_END.test(before) && WORD_START.test(phrase)) || (WORD_END.test(phrase) && WORD_START.test(after));
    const cutsIdentifier = IDENTIFIER.test(phrase) && (JOINED_BEFORE.test(before) || JOINED_AFTER.test(after));
    if (!cutsWord && !cutsIdentifier) return true;
  }
  return false;
}

/** A name as it is written, and with spaces for its underscores. */
export function spellingsOf(name: string): string[] {
  const written = plainText(name);
  return /[^_]_+[^_]/.test(written) ? [written, plainText(written.replaceAll("_", " "))] : [written];
}
