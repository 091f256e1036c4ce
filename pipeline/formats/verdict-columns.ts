import { InputError } from "../records/errors.js";
import { suggest } from "../records/suggest.js";
import { TableError } from "./tables/read-table.js";
import { plainName } from "./tables/table-row.js";

const FIELDS = [
  "item",
  "score",
  "reference",
  "judge",
  "rubric",
  "condition",
  "repeat",
  "metric",
  "record",
  "generator",
  "difficulty",
  "topology",
  "status",
  "confidence",
  "faulty",
  "samplingWeight",
  "reason",
  "scale",
  "passAt",
  "formatVersion",
  "repaired",
  "simulatedJudge",
  "simulatedGenerator",
] as const;
export type Field = (typeof FIELDS)[number];

/** The header of the column that holds a field, where it is not the field's name. Several scores are several judges. */
export type ColumnNames = Partial<Record<Field, string | string[]>>;

/** Where each field stands in a row. */
export interface Layout {
  at: Partial<Record<Field, number>>;
  /** `judge` is the column's header, where that is what names the judge. */
  scores: { at?: number; judge?: string }[];
  unused: string[];
}

/** Other names for the three required fields. The order matters: `human_score` must be taken as the reference. */
const LIKELY = {
  reference: /human|gold|truth|expected|expert|annotat|target|correct|actual|reward|^ref|^gt|^label$/i,
  item: /(^|[^a-z])(id|key|index)$|^(item|task|sample|example|case|question|name)/i,
  score: /score|judge|llm|verdict|grade|rating|pred|pass|gpt|claude|gemini/i,
};

export function expectedHeaders(columns: ColumnNames): string[] {
  return [...FIELDS, "label", ...Object.values(columns).flatMap((names) => names ?? [])];
}

export function checkColumnNames(columns: ColumnNames): void {
  for (const [field, names] of Object.entries(columns)) {
    if (!FIELDS.some((known) => known === field)) {
      throw new InputError(`"${field}" is no field of a verdict`, { place: "--column", fix: suggest(field, FIELDS) });
    }
    if (field !== "score" && [names].flat().length > 1) {
      throw new InputError(`the ${field} is given more than one column`, { place: "--column", fix: "Keep one." });
    }
  }
}

export interface LayoutOptions {
  columns: ColumnNames;
  place: string;
  /** A column that the table need not have. */
  optional?: "score" | "reference";
}

export function layoutOf(headers: string[], { columns, place, optional }: LayoutOptions): Layout {
  const chosen = (field: Field): number[] =>
    [columns[field] ?? []].flat().map((name) => chosenColumn(headers, { name, field, place }));
  const taken = FIELDS.flatMap(chosen);
  const found = new Map(
    FIELDS.map((field) => {
      const byName = (): number[] => columnsCalled(headers, { name: field, field, place });
      return [field, chosen(field).length > 0 ? chosen(field) : byName().filter((at) => !taken.includes(at))];
    }),
  );
  const [scores = [], references = [], judges = []] = [found.get("score"), found.get("reference"), found.get("judge")];
  const unused = headers.filter((header, at) => header !== "" && ![...found.values()].some((own) => own.includes(at)));
  const missing = (["item", "score", "reference"] as const).filter(
    (field) => field !== optional && found.get(field)?.length === 0,
  );
  if (missing.length > 0) {
    throw new TableError(`there is no "${missing[0]}" column, only ${headers.slice(0, 20).join(", ")}`, {
      place,
      fix: `Say which is which. Try: ${flagsToTry(missing, unused)}`,
    });
  }
  if (new Set([...scores, ...references]).size < scores.length + references.length) {
    throw new TableError("one column is given twice", { place: "--column", fix: "Give each score its own." });
  }
  if (scores.length > 1 && judges.length > 0) {
    throw new TableError("several score columns are several judges, but a column names the judge too", {
      place,
      fix: "Give one score column, or take the judge column for something else, as in --column rubric=judge.",
    });
  }
  const namesJudge = columns.score !== undefined && judges.length === 0;
  return {
    at: Object.fromEntries([...found].map(([field, [at]]) => [field, at])),
    scores:
      scores.length > 0 ? scores.map((at) => ({ at, judge: namesJudge ? headers[at]?.trim() : undefined })) : [{}],
    unused,
  };
}

interface Sought {
  name: string;
  field: Field;
  place: string;
}

function columnsCalled(headers: string[], { name, field, place }: Sought): number[] {
  const alike = [...headers.keys()].filter((at) => plainName(headers[at] as string) === plainName(name));
  if (alike.length < 2) return alike;
  const both = alike.map((at) => `"${headers[at]}" (column ${at + 1})`).join(" and ");
  throw new TableError(`${both} could both be the ${field}`, {
    place,
    fix: `Rename one, or choose with --column ${field}=NAME, spelt exactly.`,
  });
}

function chosenColumn(headers: string[], sought: Sought): number {
  const { name, place } = sought;
  const exact = headers.indexOf(name);
  const [at] = exact >= 0 && exact === headers.lastIndexOf(name) ? [exact] : columnsCalled(headers, sought);
  if (at === undefined) throw new TableError(`there is no column "${name}"`, { place, fix: suggest(name, headers) });
  return at;
}

function flagsToTry(missing: (keyof typeof LIKELY)[], unused: string[]): string {
  const kinds = Object.entries(LIKELY).filter(([field]) => missing.some((own) => own === field));
  const kindOf = (header: string): string | undefined => kinds.find(([, sign]) => sign.test(header))?.[0];
  const flags = missing.flatMap((field) => {
    const likely = unused.filter((header) => kindOf(header) === field).slice(0, field === "score" ? 8 : 1);
    return (likely.length > 0 ? likely : ["NAME"]).map((header) => `--column ${forShell(`${field}=${header}`)}`);
  });
  return flags.join(" ");
}

function forShell(word: string): string {
  return /^[\w=.,:/@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
