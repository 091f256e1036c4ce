// Installs voirdire into an empty folder, as a user would, and runs it there.
//   node scripts/check-install.mjs         from `npm pack`
//   node scripts/check-install.mjs --git   from this checkout's last commit, by its git URL
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "voirdire-install-"));
// Whatever tried to compile native code would fail.
const env = { ...process.env, CC: "false", CXX: "false" };

function run(command, args, cwd = folder) {
  const shell = process.platform === "win32" && command !== process.execPath;
  return execFileSync(command, args, { cwd, env, shell, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
}

function packed() {
  run("npm", ["pack", "--silent", "--pack-destination", folder], root);
  return `./${readdirSync(folder).find((name) => name.endsWith(".tgz"))}`;
}

const voirdire = (...args) => JSON.parse(run("npx", ["--no-install", "voirdire", ...args, "--json"]));

const PROGRAM = `import { type RunResult, runStudy } from "voirdire";

const { summary }: RunResult = await runStudy("node_modules/voirdire/examples/worlds/support-desk/study.yaml");
console.log(summary.judges.length);
`;

try {
  const source = process.argv.includes("--git") ? `git+${pathToFileURL(root)}` : packed();
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  run("npm", ["install", "--no-audit", "--no-fund", "--loglevel=error", source]);

  const demo = voirdire("demo");
  assert.ok(demo.summary.judges.length > 0 && demo.pending.length === 0, "The demo gave no figures");
  assert.match(readFileSync(join(folder, demo.out, "report.html"), "utf8"), /<svg/, "The demo's report has no chart");

  // The checkout's compiler holds the installed types to a user's program, which then runs a world of the examples.
  writeFileSync(join(folder, "program.ts"), PROGRAM);
  const types = ["--typeRoots", join(root, "node_modules", "@types"), "--types", "node", "--skipLibCheck"];
  const compiler = join(root, "node_modules", "typescript", "bin", "tsc");
  assert.ok(existsSync(compiler), 'Run "npm ci" in the checkout first');
  run(process.execPath, [compiler, "program.ts", "--strict", "--module", "nodenext", "--target", "es2023", ...types]);
  assert.ok(Number(run(process.execPath, ["program.js"])) > 0, "The library gave no figures");

  console.log(`Installed from ${source} and ran on Node ${process.versions.node}.`);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
