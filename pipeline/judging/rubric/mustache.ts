import { createRequire } from "node:module";
import type { TemplateSpans } from "mustache";
import type { Json } from "../../records/json.js";
import { oncePerObject } from "../../records/recent.js";
import type { Script } from "./template.js";
import { NOTATIONS, valueText } from "./value-text.js";

type Tag = TemplateSpans[number];

/** The fields of calls, tools and messages, which a section over them may name. */
const FIELDS =
  "id name arguments output error description parameters returns role content calls callId tool_calls tool_call_id type function";
/** Inside these, any name may be a field. */
const OPEN_FIELD = /(?:^|\.)(?:arguments|output|parameters|returns)(?:\.|$)/;

/** Only the library's parser is used. Its renderer calls any function that it finds, also on a prototype. */
const tagsOf: (script: Pick<Script, "source">) => TemplateSpans = oncePerObject(({ source }) => {
  const library: typeof import("mustache").default = createRequire(import.meta.url)("mustache");
  return library.parse(source);
});

const innerOf = (tag: Tag): TemplateSpans => (Array.isArray(tag[4]) ? tag[4] : []);
const isValue = ([kind]: Tag): boolean => kind === "name" || kind === "&";
const isSection = ([kind]: Tag): boolean => kind === "#" || kind === "^";

/** The names that a template reads, other than the fields of a section's entries. It throws if it is not Mustache. */
export function mustacheNames(
  script: Pick<Script, "source">,
  isBound: (name: string) => boolean,
  isConstant: (name: string) => boolean,
): string[] {
  const namesIn = (tags: TemplateSpans, isField: (name: string) => boolean): string[] =>
    tags.flatMap((tag) => {
      const [kind, path] = tag;
      if (kind === ">")
        throw new Error(`the partial "${path}" cannot be read, so bind a name to its file at ${tag[2]}`);
      if (!isValue(tag) && !isSection(tag)) return [];
      const name = isBound(path) ? path : (path.split(".")[0] ?? "");
      const isOpen = isConstant(name) || OPEN_FIELD.test(path);
      const isInnerField = (inner: string): boolean => isOpen || isField(inner) || FIELDS.split(" ").includes(inner);
      const own = name === "" || (isField(name) && !isBound(name)) ? [] : [name];
      return [...own, ...namesIn(innerOf(tag), kind === "#" ? isInnerField : isField)];
    });
  return [...new Set(namesIn(tagsOf(script), () => false))];
}

/** Nothing is escaped for HTML, and a list or an object is written as JSON. */
export function renderMustache(script: Script, values: Map<string, Json>, integers: ReadonlySet<string>): string {
  const render = (tags: TemplateSpans, contexts: Json[]): string =>
    tags
      .map((tag) => {
        const [kind, path] = tag;
        if (kind === "text") return path;
        if (!isValue(tag) && !isSection(tag)) return "";
        const value = lookUp(path, contexts) ?? "";
        if (isValue(tag)) return typeof value === "string" ? value : valueText(value, NOTATIONS.dump, { integers });
        const entries = Array.isArray(value) ? value : value ? [value] : [];
        const inner = innerOf(tag);
        if (kind === "^") return entries.length === 0 ? render(inner, contexts) : "";
        // As in a plain prompt, a section that prints its own name asks only whether there is such a thing.
        const isCondition = inner.some((other) => isValue(other) && other[1] === path) && path !== ".";
        if (isCondition) return value === "" || value === false ? "" : render(inner, contexts);
        return entries.map((entry) => render(inner, [entry, ...contexts])).join("");
      })
      .join("");
  return render(tagsOf(script), [Object.fromEntries(values)]);
}

function lookUp(path: string, contexts: Json[]): Json | undefined {
  if (path === ".") return contexts[0];
  const [first = "", ...rest] = fieldOf(contexts.at(-1), path) === undefined ? path.split(".") : [path];
  // A turn without calls must not take those of the whole plan.
  const searched =
    first === "calls" && contexts.some((context) => fieldOf(context, "role")) ? contexts.slice(0, -1) : contexts;
  return rest.reduce(
    fieldOf,
    searched.map((context) => fieldOf(context, first)).find((value) => value !== undefined),
  );
}

function fieldOf(value: Json | undefined, key: string): Json | undefined {
  return typeof value === "object" && value !== null && Object.hasOwn(value, key)
    ? (value as Record<string, Json>)[key]
    : undefined;
}
