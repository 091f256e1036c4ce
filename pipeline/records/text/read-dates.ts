const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = `(?<month>${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join("|")}|sept)\\.?`;
const DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
const YEAR = "(?<year>\\d{4})";

/** 03/04/2027 is left out, as it is two different days. */
const FORMS = [`${DAY} (?:of )?${MONTH},? ${YEAR}`, `${MONTH} (?:the )?${DAY},? ${YEAR}`].map(
  (form) => new RegExp(`(?<![\\w-])${form}\\b`, "g"),
);
const ISO_FORM = /(?<![\w-])(\d{4})-\d\d-\d\d(?!\d)/g;

/** The dates in plain text, in ISO form, and the text with only their years left, so that a day is not an amount. */
export function readDates(text: string): { dates: Set<string>; rest: string } {
  const dates = new Set<string>();
  let rest = text.replace(ISO_FORM, (date, year) => {
    dates.add(date);
    return year;
  });
  for (const form of FORMS) {
    for (const { 0: written, groups = {} } of rest.matchAll(form)) {
      const { day = "", month = "", year = "" } = groups;
      const monthNumber = MONTHS.findIndex((name) => name.startsWith(month)) + 1;
      dates.add(`${year}-${String(monthNumber).padStart(2, "0")}-${day.padStart(2, "0")}`);
      rest = rest.replace(written, year);
    }
  }
  return { dates, rest };
}
