import { NEWLINE, RETURN } from "./line-blocks.js";

const SLOTS = 2 ** 16;
const LONGEST_KEPT = 128;
const QUOTE = 0x22;

/**
 * Goes through blocks of lines. Making strings is most of the cost of reading a table, and a table repeats itself: a cell
 * like the one above it, or like one seen lately, is given as the same string.
 */
export class LineCursor {
  private bytes: Buffer = Buffer.alloc(0);
  private words = new DataView(this.bytes.buffer);
  private at = 0;
  private above: string[] = [];
  private lineAbove = 0;
  /** The bytes of each cell above, with the one that ends it. */
  private readonly widths: number[] = [];
  /** Short ASCII cells, each in the slot that its hash gives. */
  private readonly seen = new Array<string>(SLOTS).fill("");
  private readonly delimiter: number;

  constructor(delimiter: string) {
    this.delimiter = delimiter.charCodeAt(0);
  }

  open(block: Buffer): void {
    this.bytes = block;
    this.words = new DataView(block.buffer, block.byteOffset, block.length);
    this.at = 0;
    this.above = [];
  }

  get hasLine(): boolean {
    return this.at < this.bytes.length;
  }

  takeText(): string {
    const { bytes, at } = this;
    let end = at;
    while (bytes[end] !== NEWLINE && bytes[end] !== RETURN) end++;
    this.endLine(end);
    return bytes.toString("utf8", at, end);
  }

  /** Leaves the line untaken if it has quotes, other than around a whole cell with no delimiter in it. */
  takeCells(): string[] | undefined {
    const { bytes, widths, above, delimiter } = this;
    const cells = above.slice();
    const last = above.length - 1;
    let start = this.at;
    let startAbove = this.lineAbove;
    let column = 0;
    do {
      let same = column < last ? this.sameBytes(start, startAbove) : 0;
      for (; column < last && (widths[column] as number) <= same; column++) {
        const width = widths[column] as number;
        same -= width;
        start += width;
        startAbove += width;
      }
      const next = this.pastCell(start, cells, column);
      if (next === start) {
        this.above = [];
        return undefined;
      }
      if (column < last) startAbove += widths[column] as number;
      widths[column++] = next - start;
      start = next;
    } while (bytes[start - 1] === delimiter);
    if (cells.length > column) cells.length = column;
    this.above = cells;
    this.lineAbove = this.at;
    this.endLine(start - 1);
    return cells;
  }

  private endLine(end: number): void {
    this.at = this.bytes[end] === RETURN && this.bytes[end + 1] === NEWLINE ? end + 2 : end + 1;
  }

  /** How many bytes from here on are as in the line above. Compares four at a time. */
  private sameBytes(start: number, startAbove: number): number {
    const { bytes, words } = this;
    const most = Math.min(this.at - startAbove, bytes.length - start - 3);
    let same = 0;
    while (same < most && words.getInt32(start + same, true) === words.getInt32(startAbove + same, true)) same += 4;
    while (same < most && bytes[start + same] === bytes[startAbove + same]) same++;
    return same;
  }

  /** Moves past any cell but one with odd quotes, and puts it among the cells. */
  private pastCell(start: number, cells: string[], column: number): number {
    const { bytes, delimiter } = this;
    let hash = 0;
    let quotes = 0;
    let end = start;
    for (let byte = bytes[end] as number; byte !== delimiter; byte = bytes[++end] as number) {
      if (byte <= QUOTE) {
        if (byte === NEWLINE || byte === RETURN) break;
        if (byte === QUOTE) quotes++;
      }
      hash = (Math.imul(hash, 31) + byte) | 0;
    }
    if (quotes > 0 && !(quotes === 2 && bytes[start] === QUOTE && bytes[end - 1] === QUOTE)) return start;
    const margin = quotes >> 1;
    cells[column] = this.textOf(start + margin, end - margin, hash & (SLOTS - 1));
    return end + 1;
  }

  private textOf(start: number, end: number, slot: number): string {
    const { bytes } = this;
    const known = this.seen[slot] as string;
    if (known.length === end - start) {
      let at = start;
      while (at < end && bytes[at] === known.charCodeAt(at - start)) at++;
      if (at === end) return known;
    }
    const text = bytes.toString("utf8", start, end);
    if (text.length === end - start && text.length <= LONGEST_KEPT) this.seen[slot] = text;
    return text;
  }
}
