import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { describe, expect, it } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { flagsOf } from "../../pipeline/terminal/command.js";
import { cli, cliPath } from "../support/cli.js";
import { projectRoot, scratch } from "../support/files.js";
import { shareSynthesis } from "../support/shared-synthesis.js";

shareSynthesis();

const read = (path: string) => readFileSync(join(projectRoot, path), "utf8");
const PAGES = [
  "README.md",
  ...readdirSync(join(projectRoot, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

/** A command is run unless it matches one of these. */
const NOT_OFFLINE = {
  "asks a model": /^(?!.*--dry-run).*(openai:|(run|generate|judge|report) (study|paper)\.yaml)/,
  "serves a page, or reads what was typed into a sheet": /label (?!.*--export)/,
  "needs a package that we do not install": /agentevals/,
  "needs the reader's own data":
    /traces\/|bfcl|questions\.jsonl|Downloads|PATH|wide\.csv|verdicts\.csv --s|reports\/(?!demo)/,
};

/** What the pages take their reader to have. */
const SHORT = read("examples/rubrics/short.md");
const READERS_FILES = {
  "my-prompt.md": SHORT,
  "old.md": SHORT,
  "new.md": `${SHORT}\nBe strict.`,
  "study.yaml": read("data/studies/starter.yaml"),
  "records.jsonl": read("examples/rank/records.jsonl"),
  "plans.jsonl": read("examples/rank/plans.jsonl"),
  "verdicts.csv": read("examples/verdicts/simulated.csv"),
};

const TRAFFIC = Array.from({ length: 60 }, (_, item) => ({ item, score: item % 3 ? "pass" : "fail" }));
const LABELLED = TRAFFIC.map(({ item, score }) => ({
  item,
  score,
  label: item < 40 ? (item % 7 ? score : "fail") : "",
}));
const FILES_OF_PAGE: Record<string, Record<string, string>> = {
  "docs/pass-rate.md": {
    "verdicts.csv": stringify(LABELLED, { header: true }),
    "labels.csv": stringify(LABELLED.slice(0, 40), { header: true, columns: ["item", "label"] }),
  },
};

function commandsOn(page: string) {
  const blocks = [...read(page).matchAll(/^```sh\n(.*?)^```|^ {4}(voirdire .*?)$/gms)];
  const lines = blocks.flatMap(([, fenced, indented]) => (fenced ?? indented).replaceAll("\\\n", "").split("\n"));
  return lines
    .flatMap((line) => line.replace(/\s+#.*/, "").split(" && "))
    .filter((line) => line.startsWith("voirdire "));
}

const isOffline = (line: string) => Object.values(NOT_OFFLINE).every((pattern) => !pattern.test(line));

/** The example studies take seconds at their full size, and a few records go through all the same steps. */
const shortened = (line: string) => line.replace(/^voirdire run examples\/\S+$/, "$& --limit 10");

/** Runs a line in which `voirdire` stands for the shell code in `meaning`. */
function inShell(line: string, cwd: string, meaning: string) {
  const script = `voirdire() { ${meaning}; }; ${line}`;
  const env = { ...process.env, NODE: process.execPath, CLI: cliPath };
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile("sh", ["-c", script], { cwd, env }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr }),
    ),
  );
}

/** The shell reads the quotes and wildcards. Only a line that does more with the command needs a process for it. */
async function run(line: string, cwd: string) {
  if (/[|<>;`$]/.test(line)) return inShell(line, cwd, '"$NODE" "$CLI" "$@"');
  const words = await inShell(line, cwd, 'printf "%s\\n" "$@"');
  return words.code === 0 ? cli(words.stdout.split("\n").slice(0, -1), { cwd }) : words;
}

describe("the manual", () => {
  it("uses only commands and flags that exist, as do the examples in the help", () => {
    const examples = COMMANDS.flatMap((command) => command.examples.map((line) => `voirdire ${line}`));
    const lines = [...PAGES.flatMap(commandsOn), ...examples];
    const isKnown = (line: string) => {
      const command = COMMANDS.find(({ name }) => name === line.split(" ")[1]);
      const flags = command && flagsOf(command).map(({ name }) => name);
      return flags && [...line.matchAll(/ --(?:no-)?([\w-]+)/g)].every(([, flag]) => flags.includes(flag));
    };
    expect(lines.length).toBeGreaterThan(80);
    expect(lines.filter((line) => !isKnown(line))).toEqual([]);
  });

  it("links only to files and headings that exist, and lists every page in the README", () => {
    const anchorsOf = (path: string) =>
      [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
    const broken = PAGES.flatMap((page) =>
      [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(([link, file, anchor]) => {
        const target = file ? join(dirname(page), file) : page;
        const exists = existsSync(join(projectRoot, target)) && (!anchor || anchorsOf(target).includes(anchor));
        return exists ? [] : [`${page}: ${link}`];
      }),
    );
    expect(broken).toEqual([]);
    expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
  });

  const offline = PAGES.map((page) => [page, commandsOn(page).filter(isOffline)] as const);
  it.skipIf(process.platform === "win32").each(offline.filter(([, lines]) => lines.length > 0))(
    "has offline commands that work, one after another: %s",
    async (page, lines) => {
      const isMade = (name: string) =>
        lines.some((line) => line.includes(`--out ${name}`) || (line === "voirdire init" && name === "study.yaml"));
      const files = Object.entries({ ...READERS_FILES, ...FILES_OF_PAGE[page] });
      const folder = scratch(Object.fromEntries(files.filter(([name]) => !isMade(name))));
      for (const shipped of ["examples", "data"]) {
        cpSync(join(projectRoot, shipped), join(folder, shipped), { recursive: true });
      }
      for (const line of lines) {
        const { code, stderr } = await run(shortened(line), folder);
        // The manual shows an audit of a judge with a planted blind spot, which must fail.
        expect(code, `${line}\n${stderr}`).toBe(/audit .*-blind/.test(line) ? 3 : 0);
      }
    },
  );
});
