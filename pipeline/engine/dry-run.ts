import { existsSync } from "node:fs";
import { join } from "node:path";
import type { CostEstimate } from "./cost-estimate.js";
import { estimateGrid } from "./estimate-grid.js";
import { buildGrid } from "./grid.js";
import { withStoredNames } from "./rubric-names.js";
import type { FolderOptions } from "./run.js";
import { defaultFolder, STORE_FILE } from "./run-folder.js";
import { surroundings, withSession } from "./session.js";
import { outsideOf, shareOf } from "./share.js";
import type { LoadedStudy } from "./study.js";

/** The dry run of `withRun`. */
export function estimateRun(loaded: LoadedStudy, options: FolderOptions): Promise<CostEstimate> {
  const grid = buildGrid(loaded, surroundings(options).env);
  const path = join(options.out ?? defaultFolder(loaded.study.name), STORE_FILE);
  const isNothingStored = !existsSync(path) && !existsSync(options.store ?? path);
  const isSpared = outsideOf(shareOf(grid, options), grid);
  return withSession({ ...options, path, readOnly: true, isSpared }, ({ asker, store, sharedStore }) => {
    const named = { ...grid, judges: withStoredNames(grid.judges, [store, sharedStore]) };
    return estimateGrid(named, shareOf(named, options), asker.replay, { ...options, isNothingStored });
  });
}
