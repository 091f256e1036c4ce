#!/usr/bin/env node
import { InputError } from "../records/errors.js";
import { EarlyExit, EXIT } from "../terminal/exit-codes.js";
import { COMMANDS } from "./commands.js";
import { runProgram } from "./program.js";

// A reader such as `head` may close the pipe before we are done.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  process.exitCode = await runProgram(COMMANDS, process.argv.slice(2));
} catch (error) {
  if (error instanceof EarlyExit) {
    console.error(error.message);
    process.exitCode = error.exitCode;
  } else if (error instanceof InputError) {
    console.error(`Error: ${error.message}`);
    process.exitCode = EXIT.badInput;
  } else {
    console.error("This is a bug in voirdire. Every reply so far is stored.\n", error);
    process.exitCode = EXIT.bug;
  }
}
