#!/usr/bin/env node
import { COMMANDS } from "./commands.js";
import { explainFailure, runProgram } from "./program.js";

// A reader such as `head` may close the pipe before we are done.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await runProgram(COMMANDS, process.argv.slice(2)).catch(explainFailure);
