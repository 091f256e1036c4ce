import type { TaskRecord, Tool } from "../../records/record.js";
import { hasPhrase, plainText, spellingsOf } from "../../records/text/matching.js";
import { type Finding, failIf, firstProblem, type Gate, skip } from "./gate.js";

export const toolNamesGate: Gate = {
  name: "tool-names",
  description: "The medium and hard queries name none of the offered tools.",
  check: checkToolNames,
};

const spellings = new WeakMap<Tool, string[]>();

function checkToolNames({ queries, tools }: TaskRecord): Finding {
  const difficulties = (["medium", "hard"] as const).filter((difficulty) => queries[difficulty] !== undefined);
  if (difficulties.length === 0) return skip("It has no medium or hard query.");
  if (tools.length === 0) return skip("It lists no tools.");
  return failIf(
    firstProblem(difficulties, (difficulty) => {
      const text = plainText(queries[difficulty] ?? "");
      const named = tools.find((tool) => spellingsOfTool(tool).some((spelling) => hasPhrase(text, spelling)));
      return named && `The ${difficulty} query names the tool ${named.name}.`;
    }),
  );
}

function spellingsOfTool(tool: Tool): string[] {
  const known = spellings.get(tool) ?? spellingsOf(tool.name);
  spellings.set(tool, known);
  return known;
}
