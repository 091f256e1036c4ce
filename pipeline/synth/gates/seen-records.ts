import { hash } from "node:crypto";
import { mapWires } from "../../records/arguments.js";
import { inDependencyOrder } from "../../records/graph.js";
import { canonicalJson } from "../../records/json.js";
import { oncePerObject } from "../../records/recent.js";
import { difficultiesOf, type Step, type TaskRecord } from "../../records/record.js";
import { plainText } from "../../records/text/matching.js";

/** Something that no two records may share. */
interface Trait {
  key: string;
  label: string;
}

export class SeenRecords {
  readonly #owners = new Map<string, string>();
  /** A record is looked up and then added, so its traits are worked out once for both. */
  readonly #traitsOf = oncePerObject(traitsOf);

  findRepeat(record: TaskRecord): string | undefined {
    const shared = this.#traitsOf(record).find(({ key }) => this.#owners.has(key));
    return shared && `It shares its ${shared.label} with the earlier record "${this.#owners.get(shared.key)}".`;
  }

  add(record: TaskRecord): void {
    for (const { key } of this.#traitsOf(record)) {
      if (!this.#owners.has(key)) this.#owners.set(key, record.id);
    }
  }
}

function traitsOf(record: TaskRecord): Trait[] {
  const queries = difficultiesOf(record).map((difficulty) => ({
    key: `query ${digest(plainText(record.queries[difficulty] ?? "").replaceAll(" ", ""))}`,
    label: difficulty === "default" ? "query" : `${difficulty} query`,
  }));
  // Records whose right answer is to call nothing are not alike for that.
  const calls = record.expected.length > 0 ? [{ key: callsKey(record.expected), label: "calls and values" }] : [];
  return [{ key: `id ${record.id}`, label: "id" }, ...queries, ...calls];
}

/** The same whatever the steps' ids and listed order. */
function callsKey(steps: Step[]): string {
  const digests = new Map<string, string>();
  for (const step of inDependencyOrder(steps)) {
    const args = mapWires(step.arguments, ({ source, path }) => ({ $from: [digests.get(source) ?? source, ...path] }));
    digests.set(step.id, digest(canonicalJson([step.name, args])));
  }
  return `calls ${digest([...digests.values()].sort().join())}`;
}

function digest(text: string): string {
  return hash("sha256", text, "base64");
}
