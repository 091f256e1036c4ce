import { count } from "../records/phrases.js";
import { trim } from "./cases/case-set.js";
import type { Piece, Turn, TurnRow } from "./difference.js";
import { element, escapeMarkup } from "./markup.js";
import type { ExampleBlock } from "./report.js";

/** Turns that are in sight, or a run of shared ones that is folded away. */
type Stretch = TurnRow | Turn[];

/** How many shared calls are shown because they hold a name or an id from a difference or a note. */
const MOST_RELATED = 2;
const LONGEST_RESULT = 400;

/** In sight are the user's first words, the differences, the turns next to them, the calls that they name, and the end. */
function stretchesOf({ rows, notes }: Pick<ExampleBlock, "rows" | "notes">): Stretch[] {
  const differs = (row?: TurnRow): boolean => row !== undefined && "sides" in row;
  const marked = rows.flatMap((row) => ("sides" in row ? row.sides.flat().filter(({ isMarked }) => isMarked) : []));
  const words = [...marked.map(({ text }) => text), ...notes].flatMap((text) => text.match(/[\w-]+/g) ?? []);
  const names = [...new Set(words)].filter((word) => /\d{3}|_/.test(word));
  const namesIn = (row: TurnRow): number =>
    "text" in row && isCall(row) ? names.filter((name) => row.text.split("\n", 1).join().includes(name)).length : 0;
  const related = rows.filter((row) => namesIn(row) > 0).sort((a, b) => namesIn(a) - namesIn(b));
  const wanted = [rows.find(({ label }) => label === "User"), ...related.slice(-MOST_RELATED), rows.at(-1)];
  const stretches: Stretch[] = [];
  for (const [at, row] of rows.entries()) {
    const last = stretches.at(-1);
    if ("sides" in row || wanted.includes(row) || differs(rows[at - 1]) || differs(rows[at + 1])) stretches.push(row);
    else if (Array.isArray(last)) last.push(row);
    else stretches.push([row]);
  }
  return stretches;
}

function isCall({ label }: Pick<Turn, "label">): boolean {
  return label.startsWith("Call");
}

/** A call that both sides share needs only the start of its result. */
function inSight(turn: Turn): string {
  const [made = ""] = turn.text.split("\n", 1);
  return isCall(turn) ? trim(turn.text, made.length + LONGEST_RESULT) : turn.text;
}

function foldLabel(turns: Turn[]): string {
  return turns.length === 1 ? (turns[0] as Turn).label : count(turns.length, "more turn");
}

/** Line breaks are kept. */
function linesHtml(text: string): string {
  return text.split("\n").map(escapeMarkup).join("<br>");
}

export function exampleHtml({ title, isOpen, notes, said, heads, rows }: ExampleBlock): string {
  const textClass = (label: string): string => (isCall({ label }) ? "words data" : "words");
  const shared = ({ label, text }: Turn): string =>
    `<div class="row">${element("b", label)}<div class="${textClass(label)} shared">${linesHtml(text)}</div></div>`;
  const marked = ({ text, isMarked }: Piece): string =>
    isMarked ? `<mark>${linesHtml(text)}</mark>` : linesHtml(text);
  const body = stretchesOf({ rows, notes }).map((stretch) => {
    if (Array.isArray(stretch)) {
      return `<details class="alike">${element("summary", foldLabel(stretch))}${stretch.map(shared).join("")}</details>`;
    }
    if ("text" in stretch) return shared({ ...stretch, text: inSight(stretch) });
    const { label, sides, isMoved } = stretch;
    const cells = sides.map((pieces, side) => {
      const words = pieces.map(marked).join("") || element("i", isMoved ? "At another place" : "Not there");
      return `<div class="${textClass(label)} side-${side}">${element("small", heads[side] ?? "")}${words}</div>`;
    });
    return `<div class="row differs">${element("b", label)}${cells.join("")}</div>`;
  });
  const head = heads.map((text, side) => element("span", text, `side-${side}`)).join("");
  const quotes = said.map(({ verdict, words }) => {
    const quote = words ? `<blockquote>${linesHtml(words)}</blockquote>` : "";
    return element("p", verdict, "verdict") + quote;
  });
  return `<details class="fold example"${isOpen ? " open" : ""}>${element("summary", title)}
${notes.map((note) => element("p", note)).join("")}${quotes.join("")}
<div class="twins"><div class="row heads"><b></b>${head}</div>${body.join("\n")}</div></details>`;
}

/** The conversation as lines of text, with `[[` and `]]` around the words that differ. */
export function exampleLines({ heads, rows, notes }: ExampleBlock): string[] {
  const signs = ["+", "-"];
  const marked = ({ text, isMarked }: Piece): string => (isMarked ? `[[${text}]]` : text);
  const lines = stretchesOf({ rows, notes }).flatMap((stretch) => {
    if (Array.isArray(stretch)) return `  (${foldLabel(stretch)})`;
    if ("text" in stretch) return `  ${stretch.label}: ${inSight(stretch)}`;
    const label = stretch.isMoved ? `${stretch.label} (moved)` : stretch.label;
    return stretch.sides.flatMap((pieces, side) =>
      pieces.length > 0 ? `${signs[side]} ${label}: ${pieces.map(marked).join("")}` : [],
    );
  });
  return heads.length > 1 ? [...heads.map((head, side) => `${signs[side]} ${head}`), "", ...lines] : lines;
}
