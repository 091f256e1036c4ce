import { readPackageFile } from "../../records/package-files.js";

const IMPORT = /^import \{[^}]*\} from "\.\/(.+)";/gm;

/**
 * A module of `assets/` as one script element, since a report cannot load other files. Each import is replaced by its
 * module, once. So the modules share a scope: they use only named imports, with no `as`, and no top-level name twice.
 */
export function inlineScript(entry: string): string {
  const inlined = new Set<string>();
  const withImports = (name: string): string => {
    if (inlined.has(name)) return "";
    inlined.add(name);
    return readPackageFile(`assets/${name}`).replace(IMPORT, (_, imported: string) => withImports(imported));
  };
  return `<script type="module">${withImports(entry)}</script>`;
}
