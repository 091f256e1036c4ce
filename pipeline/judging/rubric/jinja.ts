import { createRequire } from "node:module";
import type { Json } from "../../records/json.js";
import { oncePerObject } from "../../records/recent.js";
import type { Script } from "./template.js";
import { NOTATIONS, valueText } from "./value-text.js";

/** A node of the syntax tree. The library exports no types for these, or for its values. */
interface Node {
  type: string;
  [field: string]: unknown;
}

interface Value {
  type: string;
  value: unknown;
}

interface Environment {
  set(name: string, value: unknown): Value;
}

/** An interpreter over values of its own, through which a template cannot reach JavaScript, a file or the network. */
interface Library {
  tokenize(source: string): unknown;
  parse(tokens: unknown): Node;
  Environment: new () => Environment;
  Interpreter: new () => { evaluate(node: Node, environment: Environment): Value };
}

/** As in Jinja's sandbox. */
const LONGEST_RANGE = 100_000;
const LONGEST_VALUE = 20_000_000;

const GLOBALS = { true: true, false: false, none: null, True: true, False: false, None: null, range };
const BUILT_IN = [...Object.keys(GLOBALS), "namespace", "loop", "caller", "varargs", "kwargs"];
const STATEMENTS = ["If", "For", "Set", "Macro", "CallStatement", "FilterStatement", "Comment", "Break", "Continue"];
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?[\d.]+/g;
const BLOCKS = ["body", "alternate", "defaultBlock"];

function library(): Library {
  return createRequire(import.meta.url)("@huggingface/jinja");
}

const treeOf: (script: Pick<Script, "source" | "trimBlocks">) => Node = oncePerObject(({ source, trimBlocks }) => {
  const { tokenize, parse } = library();
  // The library has no raw blocks, and its own trimming also takes the line end after any "-}".
  const plain = source.replace(/\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw\s*-?%\}/gs, (_, text: string) =>
    text.replaceAll("{", '{{ "{" }}'),
  );
  const tree = parse(tokenize(trimBlocks ? plain.replace(/([%#]\})\n/g, "$1") : plain));
  printAsPython(tree);
  return tree;
});

/** Sends each printed expression through the `string` filter, since the library would print JSON. */
function printAsPython(node: Node): void {
  for (const block of BLOCKS.map((name) => node[name]).filter(Array.isArray)) {
    for (const [at, part] of (block as Node[]).entries()) {
      if (STATEMENTS.includes(part.type)) printAsPython(part);
      else if (part.type !== "StringLiteral") {
        block[at] = { type: "FilterExpression", operand: part, filter: { type: "Identifier", value: "string" } };
      }
    }
  }
}

/** The names that a template reads and does not set. It throws if the template is not Jinja. */
export function jinjaNames(script: Pick<Script, "source" | "trimBlocks">): string[] {
  const free = new Set<string>();
  const visit = (part: unknown, known: Set<string>, found: Set<string> = free): void => {
    if (typeof part !== "object" || part === null) return;
    if (Array.isArray(part) || part instanceof Map) {
      for (const entry of part) visit(entry, known, found);
      return;
    }
    const { type, assignee, loopvar, property, filter, operator: _, ...node } = part as Node;
    const declare = (target: unknown, scope: Set<string>): void => visit(target, new Set(), scope);
    if (type === "Identifier") {
      if (!known.has(String(node.value))) found.add(String(node.value));
    } else if (type === "For") {
      const inner = new Set(known);
      const { lhs = node.iterable, test } =
        (node.iterable as Node).type === "SelectExpression" ? (node.iterable as Node) : ({} as Node);
      declare(loopvar, inner);
      visit([lhs, node.defaultBlock], known, found);
      visit([test, node.body], inner, found);
    } else if (type === "Macro" || type === "CallStatement") {
      declare(node.name, known);
      const inner = new Set(known);
      declare(
        ((node.args ?? node.callerArgs ?? []) as Node[]).map((argument) => argument.key ?? argument),
        inner,
      );
      visit([node.call, node.body], inner, found);
    } else if (type === "TestExpression") visit(node.operand, known, found);
    else if (type === "KeywordArgumentExpression") visit(node.value, known, found);
    else {
      visit([Object.values(node), node.computed && property, (filter as Node | undefined)?.args], known, found);
      declare(assignee, known);
    }
  };
  visit(treeOf(script), new Set(BUILT_IN));
  return [...free];
}

/** Gives the text that Python's Jinja gives for the same values. */
export function renderJinja(script: Script, values: Map<string, Json>, integers: ReadonlySet<string>): string {
  const { Environment, Interpreter } = library();
  const interpreter = new Interpreter();
  const evaluate = interpreter.evaluate.bind(interpreter);

  function written({ operand, filter }: Node, scope: Environment): Value | undefined {
    const { callee = filter, args = [] } = filter as Node;
    const name = String((callee as Node).value);
    if (name !== "string" && name !== "loads" && !Object.hasOwn(NOTATIONS, name)) return undefined;
    const given = new Map(
      (args as Node[]).map((argument) => {
        const isNamed = argument.type === "KeywordArgumentExpression";
        const { value } = evaluate(isNamed ? (argument.value as Node) : argument, scope);
        return [isNamed ? String((argument.key as Node).value) : "indent", value];
      }),
    );
    const unknown = [...given.keys()].find((key) => key !== "indent" && (key !== "ensure_ascii" || name !== "dumps"));
    if (unknown) throw new Error(`the filter ${name} takes no ${unknown}`);
    const indent = given.has("indent") ? Number(given.get("indent")) : undefined;
    const value = interpreter.evaluate(operand as Node, scope);
    if (name === "loads") {
      const exact = String(value).replace(STRING_OR_NUMBER, (token) => (integers.has(token) ? `"${token}"` : token));
      return new Environment().set("parsed", JSON.parse(exact));
    }
    const isPlain = name === "string" && /^(?:String|Float|Undefined)Value$/.test(value.type);
    const named = NOTATIONS[name === "string" ? "repr" : (name as keyof typeof NOTATIONS)];
    const notation = given.get("ensure_ascii") === false ? { ...named, quote: NOTATIONS.dump.quote } : named;
    const text = isPlain ? plainText(value) : valueText(jsonOf(value), notation, { integers, indent });
    return evaluate({ type: "StringLiteral", value: text }, scope);
  }

  interpreter.evaluate = (node, scope): Value => {
    if (node?.type === "BinaryExpression" && (node.operator as Value).value === "*") checkRepeat(node, scope);
    const result = (node?.type === "FilterExpression" && written(node, scope)) || evaluate(node, scope);
    checkLength(lengthOf(result));
    return result;
  };

  /** A list is repeated in one step, which no time limit can interrupt. */
  function checkRepeat({ left, right }: Node, scope: Environment): void {
    const sides = [left, right].map((side) => interpreter.evaluate(side as Node, scope));
    if (sides.some(lengthOf))
      checkLength(sides.reduce((size, side) => size * (lengthOf(side) || Number(side.value)), 1));
  }

  const environment = new Environment();
  for (const [name, value] of new Map<string, unknown>([...Object.entries(GLOBALS), ...values]))
    environment.set(name, value);
  return String(interpreter.evaluate(treeOf(script), environment).value);
}

function plainText(value: Value): string {
  return value.type === "UndefinedValue" ? "" : String(value);
}

function lengthOf({ value }: Value): number {
  return typeof value === "string" || Array.isArray(value) ? value.length : 0;
}

function checkLength(length: number): void {
  if (length > LONGEST_VALUE) throw new Error("it makes a value that is too long");
}

function jsonOf({ value }: Value): Json {
  if (value instanceof Map) return Object.fromEntries([...value].map(([key, field]) => [key, jsonOf(field)]));
  return Array.isArray(value) ? value.map(jsonOf) : typeof value === "function" ? null : ((value ?? null) as Json);
}

function range(first: number, stop?: number, step = 1): number[] {
  const [from, to] = stop === undefined ? [0, first] : [first, stop];
  const length = Math.ceil((to - from) / step);
  if (length > LONGEST_RANGE) throw new Error(`a range may hold at most ${LONGEST_RANGE} numbers`);
  return Array.from({ length }, (_, at) => from + at * step);
}
