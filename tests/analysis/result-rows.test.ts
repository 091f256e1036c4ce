import { expect, it } from "vitest";
import { groupRows, joinRows, pivotRows } from "../../pipeline/table/result-rows.js";

// Among these are an expression, names that every object has, and two pairs that arquero's own keys confuse.
const NAMES = ["d => d.x", "__proto__", "constructor", "", "row", 'a"|"b', "a", 'b"|"c', "c", "1", "null"];
const rows = NAMES.flatMap((judge) => NAMES.map((rubric) => ({ judge, rubric })));

it("groups rows by their values, whatever text those hold", () => {
  expect(groupRows([...rows, ...rows], ["judge", "rubric"])).toEqual(rows.map((row) => [row, row]));
  expect(groupRows(rows.slice(0, 0), ["judge"])).toEqual([]);
});

it("joins in the order of the left rows, and drops those with no match", () => {
  const right = rows.slice(1).toReversed();
  expect(joinRows(rows, right, ["judge", "rubric"])).toEqual(rows.slice(1).map((row) => [row, row]));
  expect(joinRows(rows, right.slice(0, 0), ["judge"])).toEqual([]);
});

it("pivots to the values asked for, with a gap where a group has none", () => {
  expect(pivotRows(rows, { fields: ["judge"], on: "rubric", values: ["__proto__", "absent", "d => d.x"] })).toEqual(
    NAMES.map((judge) => [{ judge, rubric: "__proto__" }, undefined, { judge, rubric: "d => d.x" }]),
  );
  expect(pivotRows(rows.slice(0, 0), { fields: ["judge"], on: "rubric", values: ["a"] })).toEqual([]);
});
