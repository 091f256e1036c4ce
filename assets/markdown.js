// Draws the Markdown that agents write: headings, lists, tables, quotes, code and emphasis. It makes only those elements,
// from text nodes. HTML, links and images stay as they were typed, so the text can neither load nor hide anything.
/** @import { Child } from "./elements.js" */
import { html } from "./elements.js";

const CODE_FENCE = /^\s*(`{3,}|~{3,})[\w+#-]*\s*$/;
const HEADING_LINE = /^#{1,6} +(?=\S)/;
const RULE_LINE = /^ {0,3}(-{3,}|\*{3,})\s*$/;
const QUOTED_LINE = /^> ?/;
const LIST_MARKER = /^ *(?:[-*+]|(\d{1,9})[.)]) +(?=\S)/;
const TABLE_DIVIDER = /^(?=.*\|)(?=.*-)[ |:-]+$/;
/** Stars count only around whole words, so that 2*3*4 and a card number such as ****1234 keep theirs. */
const INLINE_MARKS =
  /(?<!`)`([^`\n]+)`(?!`)|(?<![\w*\\])\*\*(?![\s*])(.{1,500}?)(?<![\s*])\*\*(?![\w*])|(?<![\w*\\/)])\*(?=\p{L})([^*\n]+)(?<![\s/])\*(?![\w*])/gu;
/** Lists and quotes below this depth are shown as typed. */
const DEEPEST_BLOCK = 8;

/** @param {string} text */
export const markdownView = (text) => html("div", { class: "markdown" }, markdownBlocks(text.split(/\r?\n/), 0));

/** @type {(lines: string[], depth: number) => HTMLElement[]} */
function markdownBlocks(lines, depth) {
  if (depth > DEEPEST_BLOCK) return [html("p", {}, lines.join("\n"))];
  /** @type {HTMLElement[]} */
  const blocks = [];
  let at = 0;
  /** @param {(line: string) => boolean} belongs */
  const takeWhile = (belongs) => {
    const start = at;
    while (at < lines.length && belongs(lines[at] ?? "")) at++;
    return lines.slice(start, at);
  };
  /** @type {HTMLElement | undefined} The paragraph that the next line of plain text joins. */
  let paragraph;
  while (at < lines.length) {
    const line = lines[at++] ?? "";
    const [previous, fence, marker] = [paragraph, CODE_FENCE.exec(line)?.[1], LIST_MARKER.exec(line)];
    paragraph = undefined;
    if (!line.trim()) continue;
    if (fence) {
      blocks.push(html("pre", {}, takeWhile((next) => next.trim() !== fence).join("\n")));
      at++;
    } else if (HEADING_LINE.test(line)) {
      blocks.push(html("p", { class: "heading" }, markdownInline(line.replace(HEADING_LINE, ""))));
    } else if (RULE_LINE.test(line)) {
      blocks.push(html("hr", {}));
    } else if (QUOTED_LINE.test(line)) {
      const quoted = [line, ...takeWhile((next) => QUOTED_LINE.test(next))].map((each) =>
        each.replace(QUOTED_LINE, ""),
      );
      blocks.push(html("blockquote", {}, markdownBlocks(quoted, depth + 1)));
    } else if (marker) {
      const indent = line.search(/\S/);
      const nested = takeWhile((next) => !next.trim() || next.search(/\S/) > indent + 1);
      const content = markdownBlocks([line.slice(marker[0].length), ...nested], depth + 1);
      const tag = marker[1] ? "ol" : "ul";
      if (blocks.at(-1)?.localName !== tag) blocks.push(html(tag, {}));
      // An item keeps its own number, since the user may answer "number 3".
      blocks.at(-1)?.append(html("li", { value: marker[1] ?? false }, content));
    } else if (line.includes("|") && TABLE_DIVIDER.test(lines[at] ?? "")) {
      at++;
      const rows = takeWhile((next) => next.includes("|")).map((row) => markdownRow(row, "td"));
      blocks.push(html("table", {}, markdownRow(line, "th"), rows));
    } else {
      paragraph = previous ?? html("p", {});
      if (!previous) blocks.push(paragraph);
      paragraph.append(html("span", {}, previous && "\n", markdownInline(depth > 0 ? line.trim() : line)));
    }
  }
  return blocks;
}

/** @type {(line: string, tag: "th" | "td") => HTMLElement} */
function markdownRow(line, tag) {
  const inside = line.trim().replace(/^\||\|$/g, "");
  const cells = inside.split(/(?<!\\)\|/).map((cell) => html(tag, {}, markdownInline(cell.trim())));
  return html("tr", {}, cells);
}

/** @type {(text: string) => Child[]} */
function markdownInline(text) {
  const parts = [];
  let end = 0;
  for (const { 0: whole, 1: code, 2: strong, 3: emphasis, index } of text.matchAll(INLINE_MARKS)) {
    parts.push(
      text.slice(end, index),
      code && html("code", {}, code),
      strong && html("strong", {}, markdownInline(strong)),
      emphasis && html("em", {}, emphasis),
    );
    end = index + whole.length;
  }
  return [...parts, text.slice(end)];
}
