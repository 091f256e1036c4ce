const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)\\.?`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const YEAR = "(?<year>\\d{4})";

/** 03/04/2027 is left out, as it is two different days. */
const FORMS = [`${DAY} (?:of )?${MONTH},? ${YEAR}`, `${MONTH} (?:the )?${DAY},? ${YEAR}`].map(
  (form) => new RegExp(`(?<![\\w-])${form}\\b`, "g"),
);
const ISO_FORM = /(?<![\w-])(\d{4})-\d\d-\d\d(?!\d)/g;

/** Plain text with each date that it has in words put in ISO form. */
export function withIsoDates(text: string): string {
  const inIsoForm = (...match: unknown[]): string => {
    const { day, month, year } = match.at(-1) as Record<"day" | "month" | "year", string>;
    const monthNumber = MONTHS.findIndex((name) => name.startsWith(month)) + 1;
    return `${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`;
  };
  return FORMS.reduce((rest, form) => rest.replace(form, inIsoForm), text);
}

/** The dates in plain text, in ISO form, and the text with only their years left, so that a day is not an amount. */
export function readDates(text: string): { dates: Set<string>; rest: string } {
  const written = withIsoDates(text);
  return { dates: new Set(written.match(ISO_FORM)), rest: written.replace(ISO_FORM, "$1") };
}

const UNITS = "one two three four five six seven eight nine".split(" ");
const TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

const WORD_VALUES = new Map<string, number>([
  ["a", 1],
  ["half", -0.5],
  ...[...UNITS, ...TEENS].map((word, index): [string, number] => [word, index + 1]),
  ...TENS.map((word, index): [string, number] => [word, (index + 2) * 10]),
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, k: 1e3, thousand: 1e3, million: 1e6, billion: 1e9 }));

const UNIT = `(?:${UNITS.join("|")})`;
const SMALL = `(?:(?:${TENS.join("|")})(?:[- ]${UNIT})?|${TEENS.join("|")}|${UNIT})\\b`;
const HUNDREDS = `(?:(?:${SMALL}|a)[- ]hundred(?:[- ](?:and[- ])?${SMALL}(?![- ]hundred))?|${SMALL})`;
const THOUSANDS = `(?:(?:${HUNDREDS}|a)[- ]thousand(?:,?[- ](?:and[- ])?${HUNDREDS}(?![- ]thousand))?|${HUNDREDS})`;
const WORDS = `(?:half a|a|${HUNDREDS}) (?:dozen|million|billion)|${THOUSANDS}|zero`;
const SIGN = "(?<sign>minus |negative |(?<![\\w%)])-)?";
const PERCENT = "(?<percent> ?%| per ?cent)?";

const IN_WORDS = new RegExp(`${SIGN}\\b(?<words>${WORDS})\\b${PERCENT}`, "g");
const PRONOUN = /\b(?:this|that|which|no) one\b(?![- ](?:hundred|thousand|million|dozen))/g;

/** Not the digits of an identifier, a version or a time: `inc005`, `alr-5`, `1.2.5`, `5:30`. */
const DIGITS =
  "(?<![\\w.]|[a-z]-|[a-z]\\w*-\\d+-|\\d:)(?<digits>(?:\\d{1,3}(?:,\\d{3})+|\\d+)(?:\\.\\d+)?(?:e-?\\d+)?|\\.\\d+)";
const MEASURE = "(?:st|nd|rd|th|[kmc]?m|[km]?g|[kmgt]b|ms|s|h|x|ml|lbs?|ft|mph|[ap]m)";
const SCALE = "(?<scale>k| (?:dozen|hundred|thousand|million|billion))";
const IN_DIGITS = new RegExp(`${SIGN}[$€£]?${DIGITS}(?:${MEASURE}|${SCALE})?(?!\\w|[.:]\\d|,\\d{3}\\b)${PERCENT}`, "g");

/** Every number that plain text states in whole, in digits or in English. A percentage is also its fraction. */
export function readNumbers(text: string): Set<number> {
  const numbers = new Set<number>();
  for (const { groups = {} } of [...text.matchAll(IN_DIGITS), ...text.replace(PRONOUN, "it").matchAll(IN_WORDS)]) {
    const { sign, words, digits = "", scale = "", percent } = groups;
    const size = words ? valueOfWords(words) : Number(digits.replaceAll(",", "")) * (SCALES.get(scale.trim()) ?? 1);
    const value = sign ? -size : size;
    numbers.add(scale ? withoutRoundingError(value) : value);
    if (percent) numbers.add(withoutRoundingError(value / 100));
  }
  return numbers;
}

function valueOfWords(words: string): number {
  let total = 0;
  let group = 0;
  for (const word of words.split(/[-, ]+/)) {
    const scale = SCALES.get(word);
    group = scale ? group * scale : group + (WORD_VALUES.get(word) ?? 0);
    if (word === "thousand") [total, group] = [group, 0];
  }
  return total + group;
}

function withoutRoundingError(value: number): number {
  return Number(value.toPrecision(15));
}
