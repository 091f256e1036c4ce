// The process in which a `module:` judge runs. It speaks the line protocol of `exec:`, but replies on descriptor 3,
// so the module may print what it likes.
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { defaultExport, loadModule } from "../../records/programs/load-module.js";
import { describeError, replyOf } from "./judge-function.js";
import type { JudgeFunction, JudgeRequest } from "./program.js";

async function load(file: string): Promise<JudgeFunction> {
  const judge = defaultExport(await loadModule(file));
  if (typeof judge === "function") return judge as JudgeFunction;
  throw new Error("it has no default export that is a function. Write: export default async (request) => ({ pass })");
}

async function answer(judge: JudgeFunction, request: JudgeRequest): Promise<string> {
  const { id } = request;
  try {
    return await replyOf(judge, request);
  } catch (error) {
    console.error(error);
    return JSON.stringify({ id, error: describeError(error) });
  }
}

const judge = await load(process.argv[2] ?? "").catch((error) => {
  console.error(describeError(error));
  process.exit(1);
});
const replies = new Socket({ fd: 3, readable: false });
createInterface({ input: process.stdin })
  .on("line", async (line) => replies.write(`${await answer(judge, JSON.parse(line))}\n`))
  .on("close", () => process.exit(0));
