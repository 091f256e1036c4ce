import { expect, it } from "vitest";
import { parseYaml } from "../../pipeline/formats/yaml.js";
import { readFiles } from "./support.js";

it("reads a thousand records that share their tools, by an alias or a merge", async () => {
  const rows = Array.from({ length: 1000 }, (_, at) =>
    at % 2 ? `- { <<: *first, id: r${at} }` : `- { id: r${at}, query: q, tools: *tools, expected: [] }`,
  );
  const first = "- &first { id: first, query: q, tools: &tools [{ name: f }], expected: [] }";
  const { records } = await readFiles({ "r.yaml": [first, ...rows].join("\n") });
  expect(records.map(({ tools }) => tools)).toEqual(Array(1001).fill([{ name: "f" }]));
});

it.each([
  ["lists", (aliases: string) => `[${aliases}]`],
  ["merges", (aliases: string) => `{ <<: [${aliases}] }`],
])("refuses %s that grow past the limit of a document", (_, wrap) => {
  const levels = Array.from({ length: 12 }, (_, at) => `k${at + 1}: &a${at + 1} ${wrap(`*a${at}, `.repeat(9))}`);
  expect(() => parseYaml(["k0: &a0 { x: 1 }", ...levels].join("\n"), { file: "f" })).toThrow(/aliases.*256 MB/);
});

it("refuses an alias inside its own anchor, and one with no anchor", () => {
  expect(() => parseYaml("a: 1\nb: &b [*b]", { file: "f" })).toThrow(/f:2: .*inside its own anchor/);
  expect(() => parseYaml("a: *b", { file: "f" })).toThrow("aliases cannot be followed");
});
