import { createRequire } from "node:module";
import { dirname, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export type Exports = Record<string, unknown>;

/** Runs a user's module, in JavaScript or TypeScript. Only for a process that is given over to their code. */
export async function loadModule(file: string): Promise<Exports> {
  if (!/\.[cm]?tsx?$/.test(file)) return import(pathToFileURL(file).href);
  const { createJiti } = await import("jiti");
  return createJiti(file, { fsCache: false, interopDefault: false }).import(file);
}

/** A module that was compiled to CommonJS has its default export one level down. */
export function defaultExport(loaded: Exports): unknown {
  return (loaded.default as Exports | undefined)?.default ?? loaded.default;
}

/** What Node needs to run a script of ours that lies beside the module at `url`. */
export function scriptBeside(url: string, name: string): [string, ...string[]] {
  const here = fileURLToPath(url);
  const script = join(dirname(here), `${name}${extname(here)}`);
  if (script.endsWith(".js")) return [script];
  // Run from source, the script is itself TypeScript.
  return [join(dirname(createRequire(here).resolve("jiti/package.json")), "lib", "jiti-cli.mjs"), script];
}
