import { join } from "node:path";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { Labelling } from "../../pipeline/jobs/labels/labelling.js";
import { readRunToLabel } from "../../pipeline/jobs/labels/run-to-label.js";
import { chooseSample, type SampleOptions } from "../../pipeline/jobs/labels/sample.js";
import { type PageOptions, servePage } from "../../pipeline/jobs/labels/server.js";
import type { Fault } from "../../pipeline/records/labels/label.js";
import { openLabelLog, readLabels } from "../../pipeline/store/labels.js";
import { openStore } from "../../pipeline/store/store.js";
import { jsonLines } from "../support/files.js";
import { correctCalls } from "../support/records.js";
import { studyFolder } from "../support/studies.js";

export const itemAt = (index: number) => `r${index}/secret-agent/default/0`;

/** Every fourth plan lacks an argument, which the schema judge flags. */
export function plansFile(count: number, change = (calls: object[], _index: number) => calls) {
  return jsonLines(
    Array.from({ length: count }, (_, index) => {
      const [first, second] = correctCalls(index);
      const calls = [first, index % 4 === 0 ? { ...second, arguments: { team: { $from: "s1.team" } } } : second];
      return { record: `r${index}`, generator: "secret-agent", calls: change(calls, index) };
    }),
  );
}

export async function finishedRun({ records = 12, study = {}, files = {} } = {}) {
  const folder = studyFolder(
    { judges: [{ name: "secret-judge", model: "rules:schema" }], reference: "graph", ...study },
    { records, files: { "plans.jsonl": plansFile(records), ...files } },
  );
  await folder.run();
  return folder;
}

const stores = new WeakMap<Labelling, string>();

export async function openDesk(out: string, options: Partial<SampleOptions> | "no sample" = {}) {
  const run = await readRunToLabel(out);
  const log = await openLabelLog(run.store);
  onTestFinished(() => log.close());
  if (options !== "no sample") await chooseSample(run, log, { warn: () => {}, ...options });
  const desk = new Labelling(run.plans, log);
  stores.set(desk, run.store);
  const give = (annotator: string, item: string, pass: boolean | null, faults: Fault[] = [], note = "") =>
    desk.save([{ annotator, item, pass, faults, note, sawGroundTruth: false }]);
  return { desk, log, give };
}

export async function served(desk: Labelling, options: Partial<PageOptions> = {}) {
  const page = await servePage(desk, { store: stores.get(desk), warn: () => {}, ...options });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= page.close());
  onTestFinished(close);
  return { url: page.url, close };
}

export async function storedLabels(out: string) {
  const store = await openStore(join(out, "store.sqlite"), { readOnly: true });
  try {
    return readLabels(store);
  } finally {
    store.close();
  }
}

/** Waits until the page will take an answer. */
const ready = (page: Page) => page.locator('#plan[aria-busy="false"]').waitFor({ state: "attached" });

export async function onPlan(page: Page, number: number) {
  await page.getByText(`Plan ${number} of`).waitFor();
  await ready(page);
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await ready(page);
  }
}
