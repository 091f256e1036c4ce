import { existsSync, realpathSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { pathToFileURL } from "node:url";

/** An error is stored and shared, so its paths are given from the world's folder, and read the same on any machine. */
export function withRelativePaths(text: string, module: string): string {
  // Node names a module by its real path, and a file by the path that it was given.
  const worlds = [existsSync(module) ? realpathSync(module) : module, module].map((path) => join(path, "..", ".."));
  const places = worlds.flatMap((world) =>
    foldersFrom(world).flatMap((folder, height) =>
      [`${pathToFileURL(folder).href}/`, folder + sep].map((prefix) => ({ prefix, relative: "../".repeat(height) })),
    ),
  );
  return places
    .sort((a, b) => b.prefix.length - a.prefix.length)
    .reduce((rest, { prefix, relative }) => rest.replace(startingWith(prefix), relative), text);
}

/** The folder and those above it, short of the root. */
function foldersFrom(folder: string): string[] {
  return dirname(folder) === folder ? [] : [folder, ...foldersFrom(dirname(folder))];
}

function startingWith(prefix: string): RegExp {
  return new RegExp(`(?<![\\w./-])${prefix.replace(/\W/g, "\\$&")}`, "g");
}
