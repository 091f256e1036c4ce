/** Among a handful of descriptions BM25 cannot learn that these say nothing. */
const FUNCTION_WORDS = new Set(
  "a an and are as at be but by can for from has have i if in is it its me my of on or our please s so that the their then this to was we what which with you your".split(
    " ",
  ),
);

/** Without case or punctuation. A Han character counts as a word, since no spaces part them. */
export function tokensOf(text: string): string[] {
  const spaced = text.normalize("NFKC").replace(/\p{sc=Han}/gu, " $& ");
  return spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The words that a search goes by, less any plural s. */
export function termsOf(text: string): string[] {
  return tokensOf(text)
    .filter((word) => !FUNCTION_WORDS.has(word))
    .map((word) => word.replace(/(?<=..[^s])s$/, ""));
}
