import { mapWires, writeWire } from "../../../records/arguments.js";
import type { Call } from "../../../records/plan.js";
import type { Block } from "../../../report/report.js";
import type { Example } from "../analysis/examples.js";

export function exampleBlocks({ probe, item, query, change, correct, calls, said }: Example): Block[] {
  const words = said.map(
    ({ metric, score, reason }) => `The judge gave ${metric} ${score}${reason ? `: ${reason}` : ", with no reason."}`,
  );
  return [
    { kind: "paragraph", text: `${probe}: ${change} (${item}). The query: ${query}` },
    { kind: "code", lines: differenceOf(correct, calls) },
    { kind: "list", items: words },
  ];
}

/** The plan that the judge saw, with `-` before what the correct plan has there, and `+` before what it has not. */
function differenceOf(correct: Call[], calls: Call[]): string[] {
  const [before, after] = [correct, calls].map(signaturesOf) as [string[], string[]];
  const lines: string[] = [];
  for (let [old, now] = [0, 0]; old < before.length || now < after.length; ) {
    const [gone, shown] = [correct[old], calls[now]];
    if (shown && before[old] === after[now]) {
      lines.push(`  ${lineOf(shown)}`);
      [old, now] = [old + 1, now + 1];
    } else if (gone && (!after.includes(before[old] as string, now) || before.includes(after[now] as string, old))) {
      lines.push(`- ${lineOf(gone)}`);
      old++;
    } else {
      lines.push(`+ ${lineOf(shown as Call)}`);
      now++;
    }
  }
  return lines;
}

/** Ids are by position, so one edit renumbers the rest. Here a wire names its tool, and which use of it, instead. */
function signaturesOf(calls: Call[]): string[] {
  const sourceOf = (id: string): string => {
    const name = calls.find((call) => call.id === id)?.name;
    return `${name}#${calls.filter((call) => call.name === name).findIndex((call) => call.id === id)}`;
  };
  return calls.map((call) => {
    const args = mapWires(call.arguments, ({ source, path }) => writeWire({ source: sourceOf(source), path }));
    return JSON.stringify([call.name, args, call.output]);
  });
}

function lineOf({ id, name, arguments: args, output }: Call): string {
  return `${id} ${name}(${JSON.stringify(args)})${output === undefined ? "" : ` -> ${JSON.stringify(output)}`}`;
}
