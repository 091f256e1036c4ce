import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { openStore } from "../../pipeline/store/store.js";
import { projectRoot, scratch } from "../support/files.js";

const cli = process.env.VOIRDIRE_CLI ?? join(projectRoot, "dist", "cli", "main.js");
const storeModule = pathToFileURL(join(dirname(cli), "..", "store", "store.js")).href;

/** Node's arguments for a script in which `store` is open and `save(index, size)` stores a reply. */
const writer = (path: string, script: string) => [
  "--input-type=module",
  "--eval",
  `import { writeSync } from "node:fs";
   const store = await (await import(${JSON.stringify(storeModule)})).openStore(${JSON.stringify(path)});
   const save = (index, size) => store.saveReply("k" + index, { ending: "complete", text: "x".repeat(size) });
   ${script}`,
];

it("keeps every saved reply of a killed writer, who leaves no lock", async () => {
  const path = join(scratch(), "store.sqlite");
  const script = `for (let index = 1; ; index++) { save(index, 100); if (index % 100 === 0) writeSync(1, index + "\\n"); }`;
  const child = spawn(process.execPath, writer(path, script));
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  await once(child.stdout, "data");
  await expect(openStore(path)).rejects.toThrow("another command is writing");
  child.kill("SIGKILL");
  await once(child, "close");

  const saved = Number(output.trim().split("\n").at(-1));
  const store = await openStore(path);
  expect(store.lastRow()).toBeGreaterThanOrEqual(saved);
  expect(store.findReply(`k${saved}`)?.text).toHaveLength(100);
  store.close();
  expect(readdirSync(dirname(path))).toEqual(["store.sqlite"]);
});

// Memory is sampled, since on Linux a child's maxRSS starts at the size of the process that spawned it.
it("writes and reads 6,000 replies of 100 KB in flat memory, and prints no warning", () => {
  const script = `
    const before = process.memoryUsage.rss();
    let peak = before;
    const sample = () => { peak = Math.max(peak, process.memoryUsage.rss()); };
    for (let index = 0; index < 6000; index++) { save(index, 100_000); sample(); }
    for (let index = 0; index < 6000; index++) { store.findReply("k" + index).text.length; sample(); }
    store.close();
    sample();
    console.log(peak - before);`;
  // Node 20's size. Later versions let more garbage gather, which would count against the bound.
  const args = ["--max-semi-space-size=16", ...writer(join(scratch(), "s"), script)];
  const { stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stderr).toBe("");
  expect(Number.parseInt(stdout, 10)).toBeLessThan(600e6 / 4);
});

it.skipIf(process.platform === "win32")(
  "stops with the cause when its file cannot grow, and loses nothing",
  async () => {
    const path = join(scratch(), "store.sqlite");
    const script = `
    let saved = 0;
    try { for (;;) { save(saved, 20_000); saved++; } }
    catch ({ name, message }) { console.log(JSON.stringify({ saved, name, message })); }
    store.close();`;
    const limited = ["-c", 'ulimit -f 2000; exec "$@"', "sh", process.execPath, ...writer(path, script)];
    const { saved, name, message } = JSON.parse(spawnSync("sh", limited, { encoding: "utf8" }).stdout);
    expect(name).toBe("InputError");
    expect(message).toMatch(/free space/);
    expect(saved).toBeGreaterThan(0);
    expect((await openStore(path)).lastRow()).toBe(saved);
  },
);
