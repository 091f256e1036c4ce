// The process in which a `module:` judge runs. It speaks the line protocol of `exec:`, but replies on descriptor 3,
// so the module may print what it likes.
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { inspect } from "node:util";
import { defaultExport, loadModule } from "../../records/programs/load-module.js";
import type { JudgeRequest } from "./program.js";

type JudgeFunction = (request: JudgeRequest) => unknown;

async function load(file: string): Promise<JudgeFunction> {
  const judge = defaultExport(await loadModule(file));
  if (typeof judge === "function") return judge as JudgeFunction;
  throw new Error("it has no default export that is a function. Write: export default async (request) => ({ pass })");
}

async function answer(judge: JudgeFunction, request: JudgeRequest): Promise<string> {
  const { id } = request;
  try {
    const reply = await judge(request);
    const isObject = typeof reply === "object" && reply !== null && !Array.isArray(reply);
    if (isObject && "error" in reply && reply.error) throw reply.error;
    return JSON.stringify(isObject ? { ...reply, id } : { returned: inspect(reply), id });
  } catch (error) {
    console.error(error);
    return JSON.stringify({ id, error: describe(error) });
  }
}

function describe(error: unknown): string {
  return error instanceof Error ? error.message || error.name : inspect(error);
}

const judge = await load(process.argv[2] ?? "").catch((error) => {
  console.error(describe(error));
  process.exit(1);
});
const replies = new Socket({ fd: 3, readable: false });
createInterface({ input: process.stdin })
  .on("line", async (line) => replies.write(`${await answer(judge, JSON.parse(line))}\n`))
  .on("close", () => process.exit(0));
