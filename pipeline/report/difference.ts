/** A turn of a conversation. Turns that differ are set side by side if they have the same label. */
export interface Turn {
  /** Who speaks, or which call it is. */
  label: string;
  text: string;
}

export interface Piece {
  text: string;
  /** Whether the other side lacks it. */
  isMarked: boolean;
}

/** A turn that two conversations share, or one in which they differ. A side that lacks the turn has no pieces. */
export type TurnRow = Turn | { label: string; sides: [Piece[], Piece[]]; isMoved: boolean };

type Pair<Item> = [Item | undefined, Item | undefined];

/** Past so many comparisons, all that lies between the common start and end is taken to differ. */
const MOST_CELLS = 1_000_000;
/** How many characters of a changed turn are kept on each side of a change. */
const NEIGHBOURS = 160;
const WORDS = /[\p{L}\p{N}_]+(?:[-.'’][\p{L}\p{N}_]+)*|\s+|./gsu;

/** Two lists in their order, with a longest common subsequence paired and every other item alone. */
export function aligned<Item>(left: Item[], right: Item[], keyOf: (item: Item) => string): Pair<Item>[] {
  const [a, b] = [left.map(keyOf), right.map(keyOf)];
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < Math.min(endA, endB) && a[start] === b[start]) start++;
  while (start < Math.min(endA, endB) && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  const width = endB - start + 1;
  const isSearched = (endA - start) * width <= MOST_CELLS;
  const lengths = new Uint32Array(isSearched ? (endA - start + 1) * width : 0);
  const cell = (i: number, j: number): number => (i - start) * width + j - start;
  const commonFrom = (i: number, j: number): number => lengths[cell(i, j)] ?? 0;
  for (let i = endA - 1; isSearched && i >= start; i--) {
    for (let j = endB - 1; j >= start; j--) {
      lengths[cell(i, j)] =
        a[i] === b[j] ? 1 + commonFrom(i + 1, j + 1) : Math.max(commonFrom(i + 1, j), commonFrom(i, j + 1));
    }
  }
  const pairs = left.slice(0, start).map((item, at): Pair<Item> => [item, right[at]]);
  for (let [i, j] = [start, start]; i < endA || j < endB; ) {
    if (isSearched && i < endA && j < endB && a[i] === b[j]) pairs.push([left[i++], right[j++]]);
    else if (j === endB || (i < endA && commonFrom(i + 1, j) >= commonFrom(i, j + 1)))
      pairs.push([left[i++], undefined]);
    else pairs.push([undefined, right[j++]]);
  }
  return [...pairs, ...left.slice(endA).map((item, at): Pair<Item> => [item, right[endB + at]])];
}

/** Two conversations, each in its own order, with the words that differ marked. */
export function turnRows(left: Turn[], right: Turn[]): TurnRow[] {
  const keyOf = ({ label, text }: Turn): string => `${label}\n${text}`;
  const rows: Pair<Turn>[] = [];
  let gap: Pair<Turn>[] = [];
  const closeGap = (): void => {
    const [own, other] = [gap.flatMap(([turn]) => turn ?? []), gap.flatMap(([, turn]) => turn ?? [])];
    rows.push(...aligned(own, other, ({ label }) => label));
    gap = [];
  };
  for (const pair of aligned(left, right, keyOf)) {
    if (pair[0] && pair[1]) closeGap();
    (pair[0] && pair[1] ? rows : gap).push(pair);
  }
  closeGap();
  const alone = (side: 0 | 1): Set<string> =>
    new Set(rows.flatMap((pair) => (pair[1 - side] ? [] : keyOf(pair[side] as Turn))));
  const [onlyLeft, onlyRight] = [alone(0), alone(1)];
  return rows.map(([own, other]): TurnRow => {
    const turn = (own ?? other) as Turn;
    if (own && other) {
      return own.text === other.text ? own : { label: turn.label, sides: wordsOf(own, other), isMoved: false };
    }
    // A call's result only follows from the call.
    const [made = "", result] = turn.text.split(/(?=\n→ )/);
    const whole = [{ text: made, isMarked: true }];
    if (result) whole.push({ text: shortened(result, true, false), isMarked: false });
    const isMoved = onlyLeft.has(keyOf(turn)) && onlyRight.has(keyOf(turn));
    return { label: turn.label, sides: own ? [whole, []] : [[], whole], isMoved };
  });
}

function wordsOf(left: Turn, right: Turn): [Piece[], Piece[]] {
  const pairs = aligned<string>(left.text.match(WORDS) ?? [], right.text.match(WORDS) ?? [], String);
  const piecesOn = (side: 0 | 1): Piece[] => {
    const pieces: Piece[] = [];
    for (const [at, pair] of pairs.entries()) {
      const isChange = (near?: Pair<string>): boolean => near?.includes(undefined) === true;
      // A space that two changed phrases happen to share would cut them into single words.
      const isMarked = isChange(pair) || (pair[0] === " " && isChange(pairs[at - 1]) && isChange(pairs[at + 1]));
      const last = pieces.at(-1);
      if (last?.isMarked === isMarked) last.text += pair[side] ?? "";
      else pieces.push({ text: pair[side] ?? "", isMarked });
    }
    return pieces
      .map((piece, at) =>
        piece.isMarked ? piece : { ...piece, text: shortened(piece.text, at > 0, at < pieces.length - 1) },
      )
      .filter(({ text }) => text);
  };
  return [piecesOn(0), piecesOn(1)];
}

/** A long text with only the ends that are asked for. */
function shortened(text: string, keepsStart: boolean, keepsEnd: boolean): string {
  const characters = [...text];
  if (characters.length <= 3 * NEIGHBOURS) return text;
  const [start, end] = [
    characters.slice(0, keepsStart ? NEIGHBOURS : 40),
    keepsEnd ? characters.slice(-NEIGHBOURS) : [],
  ];
  return `${start.join("")} […] ${end.join("")}`;
}
