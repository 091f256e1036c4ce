import { readTextFile } from "../../formats/text-file.js";
import { type ParsedYaml, parseYaml } from "../../formats/yaml.js";
import { InputError, type Warn } from "../../records/errors.js";
import { compareText } from "../../records/json.js";
import { list } from "../../records/phrases.js";
import { checkSchema } from "../../records/schema-check.js";
import { suggest } from "../../records/suggest.js";
import type { Agent } from "./analysis/ranking.js";

/** The entry of each agent that has plans, in order of name. One left undescribed would always rank last, so none may be. */
export function readAgents(source: string | Agent[], { names, warn }: { names: string[]; warn: Warn }): Agent[] {
  const { value, placeOf }: ParsedYaml =
    typeof source === "string"
      ? parseYaml(readTextFile(source), { file: source })
      : { value: { agents: source }, placeOf: (path) => path.join(".") };
  const { agents } = checkSchema<{ agents: Agent[] }>("agents", value, placeOf);
  const placeOfName = (agent: Agent): string => placeOf(["agents", agents.indexOf(agent), "name"]);

  const twin = agents.find(({ name }, at) => agents.findIndex((other) => other.name === name) < at);
  if (twin) {
    throw new InputError(`"${twin.name}" is described twice`, {
      place: placeOfName(twin),
      fix: "Keep one of the two.",
    });
  }
  const idle = agents.filter(({ name }) => !names.includes(name));
  const undescribed = names.filter((name) => !agents.some((agent) => agent.name === name));
  if (undescribed.length > 0) {
    const [stray] = idle;
    throw stray
      ? new InputError(`no plans are by "${stray.name}"`, {
          place: placeOfName(stray),
          fix: suggest(stray.name, undescribed),
        })
      : new InputError(`there are plans by ${quoted(undescribed)}, which it does not describe`, {
          place: placeOf(["agents"]),
          fix: "Give every agent an entry.",
        });
  }
  if (idle.length > 0) {
    warn(`${placeOf(["agents"])}: left out, having no plans: ${quoted(idle.map(({ name }) => name))}.`);
  }
  return agents.filter((agent) => !idle.includes(agent)).sort((a, b) => compareText(a.name, b.name));
}

function quoted(names: string[]): string {
  return list(names.map((name) => `"${name}"`));
}
