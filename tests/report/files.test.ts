import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, it } from "vitest";
import { claimFolder, writeReport } from "../../pipeline/engine/run-folder.js";
import { reportFiles } from "../../pipeline/report/files.js";
import { tableToLatex } from "../../pipeline/report/latex.js";
import { show } from "../../pipeline/report/table.js";
import { renderTerminal } from "../../pipeline/report/terminal.js";
import { scratch } from "../support/files.js";
import { judgesOf, sampleReport } from "./sample-report.js";

const tableOf = (name, rows = [["a", -0.25]]) => ({
  name,
  columns: [
    { key: "judge", label: "Judge", unit: "text" },
    { key: "kappa", label: "Kappa", unit: "decimal" },
  ],
  rows,
});

const reportOf = (...names) => ({
  title: "Study",
  subtitle: "",
  sections: [{ title: "Findings", blocks: names.map((name) => ({ kind: "table", table: tableOf(name) })) }],
});

describe("a report's files", () => {
  it("hold each table as CSV and Markdown, the main ones as LaTeX, and each chart as SVG", async () => {
    const files = await reportFiles(sampleReport(["a"]), { simulated: false });
    expect([...files.keys()].filter((path) => path.startsWith("tables/")).sort()).toEqual(
      ["cells.csv", "cells.md", "judges.csv", "judges.md", "judges.tex"].map((name) => `tables/${name}`),
    );
    const linked = [...files.get("report.md").matchAll(/\]\((charts\/.+)\)/g)].map(([, path]) => path);
    expect(linked).toHaveLength(7);
    for (const path of linked) expect(files.get(path)).toMatch(/^<svg xmlns/);
    for (const path of linked) expect(files.get(path)).not.toMatch(/var\(|NaN|"black"/);
  });

  it("each say that a run is simulated, just when it is", async () => {
    for (const simulated of [true, false]) {
      const files = await reportFiles(sampleReport(["a"]), { simulated });
      files.delete("report.md");
      for (const [path, content] of files) expect(/simulated/i.test(content), path).toBe(simulated);
    }
  });

  it("leave the CSV of a simulated run a plain table", async () => {
    const files = await reportFiles(reportOf("judges"), { simulated: true });
    expect(parse(files.get("tables/judges.csv"), { columns: true })).toEqual([
      { judge: "a", kappa: "-0.25", simulatedRun: "true" },
    ]);
  });

  it("give the bounds of failed verdicts as ranges to people, and as fractions in CSV", async () => {
    const columns = [
      { key: "falseAlarms", label: "False alarms", unit: "percent" },
      { key: "failureBounds", label: "Difference", unit: "points" },
    ];
    const rows = [
      ["", ""],
      [
        { worst: 0.5, best: 0.25 },
        { low: -0.02, high: 0.04 },
      ],
    ];
    const blocks = [{ kind: "table", table: { name: "bounds", columns, rows } }];
    const files = await reportFiles(
      { title: "", subtitle: "", sections: [{ title: "", blocks }] },
      { simulated: false },
    );
    expect(files.get("tables/bounds.md")).toContain("| 50.0% to 25.0% | -2.0 to +4.0 pts |");
    expect(files.get("tables/bounds.csv")).toBe(
      "falseAlarmsWorst,falseAlarmsBest,failureBoundsLow,failureBoundsHigh\n,,,\n0.5,0.25,-0.02,0.04\n",
    );
  });

  it("are the same bytes each time", async () => {
    const make = () => reportFiles(sampleReport(judgesOf(3)), { simulated: true });
    expect(await make()).toEqual(await make());
  });

  it("stay in their folder, and apart, whatever their names", async () => {
    const files = await reportFiles(reportOf("../up", "same", "Same"), { simulated: false });
    expect([...files.keys()].filter((path) => path.endsWith(".csv"))).toEqual([
      "tables/-up.csv",
      "tables/same.csv",
      "tables/Same-2.csv",
    ]);
  });

  it("replace those of an earlier run, and leave the user's own", async () => {
    const folder = scratch({ "tables/mine.csv": "a\n", "notes.md": "Mine." });
    const write = async (report) => {
      const output = await claimFolder(folder, { job: { kind: "analysis" }, files: [] });
      await output.save(() => writeReport(output, report, { simulated: false }));
    };
    await write(sampleReport(["a"]));
    writeFileSync(join(folder, ".report-files"), "tables/../notes.md\n", { flag: "a" });
    // With no receipt, the list is all that says which tables are ours.
    rmSync(join(folder, ".voirdire.json"));
    writeFileSync(join(folder, "summary.json"), '{"formatVersion":1}');
    await write(reportOf("new"));
    expect(readdirSync(join(folder, "tables"))).toEqual(["mine.csv", "new.csv", "new.md"]);
    expect(readdirSync(join(folder, "charts"))).toEqual([]);
    expect(readFileSync(join(folder, "notes.md"), "utf8")).toBe("Mine.");
  });
});

it("keeps users' text as text in LaTeX, and gives negative figures a minus sign", () => {
  const table = tableOf("judges", [["[a] \\input{x} 5% & $_#\n~^ --b", -0.25]]);
  expect(tableToLatex({ kind: "table", table }, [])).toContain(
    String.raw`{[}a{]} \textbackslash{}input\{x\} 5\% \& \$\_\# \textasciitilde{}\textasciicircum{} -{}-b & $-$0.25 \\`,
  );
});

it("signs a difference in points, unless it rounds to zero", () => {
  expect(show({ value: 0.032, low: -0.0004, high: 0.05 }, "points")).toEqual({
    text: "+3.2 pts",
    interval: "0.0 to +5.0",
  });
  expect(show(-0.1, "points").text).toBe("-10.0 pts");
});

it("leaves folded tables out of the terminal", () => {
  const text = renderTerminal(sampleReport(["a"]), { width: 120, colour: false });
  expect(text).toContain("Judges");
  expect(text).not.toContain("Every cell");
});
