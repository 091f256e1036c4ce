// Grouping, joining and pivoting rows of results, with arquero. Verdicts have their own `groupBy` and `joinOn`.
import { createRequire } from "node:module";
import type * as Arquero from "arquero";

/** The rows that agree in all these fields, in the order in which each group first appears. */
export function groupRows<Row>(rows: Row[], fields: (keyof Row & string)[]): Row[][] {
  const groups = keyTable(rows, fields, "row").groupby(fields).partitions();
  return groups.map((positions) => Array.from(positions, (at) => rows[at] as Row));
}

/** An inner join: every left and right row that agree in all these fields, in the order of the left rows. */
export function joinRows<Left, Right>(
  left: Left[],
  right: Right[],
  fields: (keyof Left & keyof Right & string)[],
): [Left, Right][] {
  const joined = keyTable(left, fields, "left").join(keyTable(right, fields, "right"), [fields, fields]);
  const pairs = joined.orderby("left", "right").objects() as { left: number; right: number }[];
  return pairs.map((pair) => [left[pair.left] as Left, right[pair.right] as Right]);
}

/** A list for each group of `fields`, which holds its row for each of the `values` of `on`, or undefined. */
export function pivotRows<Row>(
  rows: Row[],
  { fields, on, values }: { fields: (keyof Row & string)[]; on: keyof Row; values: unknown[] },
): (Row | undefined)[][] {
  const place = rows.map((row) => values.indexOf(row[on]));
  const wide = keyTable(rows, fields, "row").assign({ place }).groupby(fields).pivot("place", "row");
  return (wide.objects() as Record<number, number>[]).map((group) => values.map((_, at) => rows[group[at] ?? -1]));
}

/**
 * The rows' keys, and their positions in a column of the name `position`. Users' text is only ever a value, and is
 * written as JSON because arquero would take `a"|"b, c` and `a, b"|"c` for one key.
 */
function keyTable<Row>(rows: Row[], fields: (keyof Row & string)[], position: string): Arquero.ColumnTable {
  // Loaded on first use, since that takes a fifth of a second and only reports need it.
  const { table }: typeof Arquero = createRequire(import.meta.url)("arquero");
  const keys = fields.map((field) => [field, rows.map((row) => JSON.stringify(row[field]))]);
  return table({ ...Object.fromEntries(keys), [position]: [...rows.keys()] });
}
