import { describe, expect, it } from "vitest";
import { reportFiles } from "../../pipeline/report/files.js";
import type { Report } from "../../pipeline/report/report.js";
import { withShortNames } from "../../pipeline/report/short-names.js";
import { column, tableOf } from "../../pipeline/report/table.js";
import { shortNames } from "../../pipeline/table/short-names.js";

const FOLDER = "/srv/evaluation/judges";

describe("judges' long names", () => {
  it.each([
    [
      [`module:${FOLDER}/old.mjs`, `exec:python3 ${FOLDER}/new.py --strict`],
      ["old.mjs", "python3 new.py --strict"],
    ],
    [
      [`module:${FOLDER}/v1/judge.ts`, `module:${FOLDER}/v2/judge.ts`],
      ["v1/judge.ts", "v2/judge.ts"],
    ],
    [[`module:${FOLDER}/judge.ts`, `exec:${FOLDER}/judge.ts`], []],
    [["module:judge.ts", "compatible:some-laboratory/a-very-large-model"], []],
  ])("are shortened only as far as they stay apart: %j", (names, short) => {
    expect([...shortNames(names).values()]).toEqual(short);
  });

  it("are spelled out once, and stay whole in commands and CSV", async () => {
    const name = `module:${FOLDER}/old.mjs`;
    const table = tableOf("judges", [name], [column("name", "Judge", "text", (row) => row)]);
    const blocks: Report["sections"][number]["blocks"] = [
      { kind: "paragraph", text: `Use ${name}.` },
      { kind: "code", lines: [`voirdire audit --judge ${name}`] },
      { kind: "table", table },
    ];
    const report = withShortNames({ title: "T", subtitle: "S.", sections: [{ title: "Result", blocks }] }, [name]);
    const files = await reportFiles(report, { simulated: false });
    expect(report.subtitle).toBe(`S. Here old.mjs is ${name}.`);
    expect(files.get("report.html")).toContain("<p>Use old.mjs.</p>");
    expect(files.get("report.html")).toContain(">old.mjs</td>");
    expect(files.get("report.md")).toContain(`--judge ${name}`);
    expect(files.get("tables/judges.csv")).toContain(name);
  });
});
