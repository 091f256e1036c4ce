import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Asker, type AskerOptions, createAsker } from "../models/asker.js";
import type { BatchSettings } from "../models/batch/context.js";
import type { BatchOptions } from "../models/batch/options.js";
import type { Warn } from "../records/errors.js";
import type { Spend } from "../report/run-facts.js";
import { openStore, type Store } from "../store/store.js";
import type { LikelyCost } from "./cost-estimate.js";
import type { ShareOptions } from "./share.js";

export interface Progress {
  /** Plans and verdicts, stored ones included. */
  done: number;
  total: number;
  /** While the job waits: how many batches are open. `done` and `total` then count their requests. */
  batches?: number;
  /** Once the calls are over: what the job is doing. `done` and `total` then count the records whose replies are read. */
  step?: "reading" | "analyzing";
  spend: Spend;
}

/** How any job that calls models may be limited and watched. */
export interface CallOptions extends BatchOptions {
  /** A hard cap on this command's spend, in US dollars. */
  maxCost?: number;
  /** A hard cap on this command's calls, retries included. */
  maxCalls?: number;
  /** A store that shares replies between runs. */
  store?: string;
  /** Ask again, whatever is stored. */
  refresh?: boolean;
  /** Ask again where nothing could be read from the stored reply. */
  retryFailed?: boolean;
  /** Stops new calls. Those in flight finish and are stored. */
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Told the likely cost before the first call, which waits for it. If it throws, no call is made. */
  onLikelyCost?(likely: LikelyCost): void | Promise<void>;
  /** Default: print to stderr. */
  onWarning?: Warn;
  /** Where keys are read from. Default: `process.env`. */
  env?: NodeJS.ProcessEnv;
}

export interface FolderOptions extends CallOptions, ShareOptions {
  /** The run folder. Default: `reports/<name>`. */
  out?: string;
}

/** The open stores of one command, and its way to the models. */
export interface Session {
  store: Store;
  sharedStore?: Store;
  asker: Asker;
  startedAt: number;
  spend(): Spend;
  /** Says how to work out the cost of the calls to come. That is done only if a call is needed and someone listens. */
  expect(likelyCost: () => Promise<LikelyCost>): void;
  /** How much of the tightest cap is gone, from 0 to 1. Absent when there is no cap. */
  capSpent?(): number;
}

export interface SessionOptions extends CallOptions {
  path: string;
  /** Leaves the disk as it is. */
  readOnly?: boolean;
  bulk?: BatchSettings;
  isSpared?: AskerOptions["isSpared"];
}

export function surroundings({ env, onWarning }: CallOptions): { env: NodeJS.ProcessEnv; warn: Warn } {
  return { env: env ?? process.env, warn: onWarning ?? console.warn };
}

export async function withSession<T>(options: SessionOptions, work: (session: Session) => Promise<T>): Promise<T> {
  const { path, readOnly, maxCalls, maxCost } = options;
  const open = (file: string): Promise<Store> =>
    readOnly && !existsSync(file) ? openStore(":memory:") : openStore(file, { readOnly });
  const store = await open(path);
  let sharedStore: Store | undefined;
  let close: (() => void) | undefined;
  try {
    if (options.store !== undefined && resolve(options.store) !== resolve(path))
      sharedStore = await open(options.store);
    const asker = createAsker({ ...options, store, sharedStore, warn: surroundings(options).warn });
    close = asker.close;
    const spend = (): Spend => {
      const { calls, cost, unpriced, lost } = asker.spend();
      const known = { calls, cost: unpriced > 0 ? null : cost };
      if (!lost) return known;
      const costAtMost = known.cost === null || lost.costAtMost === null ? null : cost + lost.costAtMost;
      return { ...known, lostCalls: lost.calls, costAtMost };
    };
    const { capSpent } = asker;
    const isCapped = maxCalls !== undefined || maxCost !== undefined;
    const { onLikelyCost } = options;
    const expect: Session["expect"] = (likelyCost) => {
      if (onLikelyCost) asker.beforeFirstCall(async () => onLikelyCost({ ...(await likelyCost()), isCapped }));
    };
    return await work({
      store,
      sharedStore,
      asker,
      startedAt: Date.now(),
      spend,
      expect,
      ...(isCapped && { capSpent }),
    });
  } finally {
    close?.();
    sharedStore?.close();
    store.close();
  }
}
