const DEEPEST = 200;

/** The first part of a value that `JSON.stringify` would change or lose, other than a key that is undefined. */
export function whyNotJson(value: unknown, name: string): string | undefined {
  const path: string[] = [];
  const visit = (inner: unknown): string | undefined => {
    if (inner === null || typeof inner === "string" || typeof inner === "boolean" || Number.isFinite(inner)) {
      return undefined;
    }
    if (path.length > DEEPEST) return `${name} holds itself, or is nested over ${DEEPEST} levels deep`;
    const isList = Array.isArray(inner);
    if (!isList && !isPlainObject(inner)) return `${[name, ...path].join(".")} is ${kindOf(inner)}`;
    for (const [key, part] of isList ? inner.entries() : Object.entries(inner)) {
      if (part === undefined && !isList) continue;
      path.push(String(key));
      const fault = visit(part);
      if (fault) return fault;
      path.pop();
    }
    return undefined;
  };
  return visit(value);
}

function isPlainObject(value: unknown): value is object {
  return typeof value === "object" && [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function kindOf(value: unknown): string {
  if (typeof value === "number" || value === undefined) return String(value);
  return typeof value === "object" ? `an instance of ${value?.constructor?.name}` : `a ${typeof value}`;
}
