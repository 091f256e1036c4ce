import { join } from "node:path";
import { expect, it } from "vitest";
import { COMMANDS } from "../../pipeline/cli/commands.js";
import { projectRoot } from "../support/files.js";
import { printedBy } from "../support/printed.js";

const fenced = (text: string) => `\`\`\`text\n${text}\n\`\`\``;

// `npx vitest run tests/surface -u` writes the page again. A command or flag that leaves it breaks users' scripts.
it("has a reference page that is the help of every command", async () => {
  const page = [
    "# Commands",
    "This page is what `--help` prints. The exit codes are in [Studies](studies.md#exit-codes).",
    fenced(await printedBy(["--help"])),
  ];
  for (const { name } of COMMANDS) page.push(`## ${name}`, fenced(await printedBy([name, "--help"])));
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot(join(projectRoot, "docs", "commands.md"));
});
