import type { Dataset } from "../../formats/dataset.js";
import { readToolList } from "../../formats/tool-list.js";
import { toJsonSchema } from "../../formats/tools.js";
import { InputError, type Warn } from "../../records/errors.js";
import { groupBy } from "../../records/group-by.js";
import { count, list } from "../../records/phrases.js";
import type { TaskRecord, Tool } from "../../records/record.js";
import { toolNamed } from "../../records/schema-parts.js";
import { schemaProblems } from "../../records/tool-schema.js";

/** The data with the schemas of `--tools` wherever it has none of its own, and what the user should know of that. */
export async function withSuppliedTools<Data extends Dataset>(
  dataset: Data,
  { tools: path, warn }: { tools?: string; warn: Warn },
): Promise<{ dataset: Data; notes: string[] }> {
  if (path === undefined) return { dataset, notes: [] };
  const supplied = (await readToolList(path, warn)).map((tool) => withKnownTypes(tool, path));
  const runsOf = groupBy(dataset.plans, ({ record }) => record);
  const uncovered = new Set<string>();
  const misfits: string[] = [];
  let filled = 0;
  const records = dataset.records.map((record): TaskRecord => {
    const calls = [...record.expected, ...(runsOf.get(record.id) ?? []).flatMap((run) => run.calls)];
    const called = [...new Set(calls.map(({ name }) => name))];
    // A trace that lists its tools was offered no others. One that lists none was offered at least those that it calls.
    const offered =
      record.tools.length > 0
        ? record.tools
        : [...supplied, ...called.filter((name) => !toolNamed(name, supplied)).map((name): Tool => ({ name }))];
    const tools = offered.map((tool) => (tool.parameters ? tool : { ...toolNamed(tool.name, supplied), ...tool }));
    for (const name of called) if (!toolNamed(name, tools)?.parameters) uncovered.add(name);
    if (schemasIn(tools) === schemasIn(record.tools)) return record;
    filled++;
    const [misfit] = schemaProblems(calls, tools);
    if (misfit) misfits.push(`in ${record.id}: ${misfit.message}`);
    return { ...record, tools };
  });
  const notes = [
    filled > 0
      ? `${path} gave tool schemas to ${count(filled, "record")}.`
      : `${path} was not used, since it has no schema that these records lack.`,
    uncovered.size > 0 && `It does not cover these tools, which are called: ${list([...uncovered].sort())}.`,
    misfits.length > 0 && `Calls break its schemas in ${count(misfits.length, "record")}, as ${misfits[0]}`,
  ];
  return { dataset: { ...dataset, records }, notes: [notes.filter(Boolean).join(" ")] };
}

/** Types are read as in a trace's own schemas. One that is unknown would silently turn off the check of its argument. */
function withKnownTypes(tool: Tool, path: string): Tool {
  const parameters = toJsonSchema(tool.parameters ?? {}, (type) => {
    throw new InputError(`${JSON.stringify(type)} is not a type`, {
      place: `${path}: ${tool.name}`,
      fix: "Write object, array, string, number, integer, boolean or null.",
    });
  });
  return { ...tool, parameters };
}

function schemasIn(tools: Tool[]): number {
  return tools.filter(({ parameters }) => parameters).length;
}
