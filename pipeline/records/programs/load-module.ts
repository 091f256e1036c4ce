import { pathToFileURL } from "node:url";

export type Exports = Record<string, unknown>;

/** Runs a user's module, in JavaScript or TypeScript. */
export async function loadModule(file: string): Promise<Exports> {
  if (!/\.[cm]?tsx?$/.test(file)) return import(pathToFileURL(file).href);
  const { createJiti } = await import("jiti");
  return createJiti(file, { fsCache: false, interopDefault: false }).import(file);
}

/** A module that was compiled to CommonJS has its default export one level down. */
export function defaultExport(loaded: Exports): unknown {
  return (loaded.default as Exports | undefined)?.default ?? loaded.default;
}
