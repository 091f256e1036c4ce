import { OPEN_JUDGES } from "./models.js";
import type { Participant } from "./provenance.js";

const OPEN_JUDGE_TEMPERATURE = 0.15;

/** Whether one of the paper's models is set as its main grid set it. False where the settings are unknown. */
export function hasPaperSettings({ model, settings }: Participant, role: "generator" | "judge"): boolean {
  if (model === null || settings === null) return false;
  const { temperature, thinking } = settings;
  if (role === "generator") return temperature === 0;
  // We have no settings of the paper's for Prometheus-2, so none can be called different.
  if (model === "prometheus-2") return true;
  const thinksAsPublished = thinking === undefined || (model === "qwq-32b" && thinking === true);
  return thinksAsPublished && temperature === (OPEN_JUDGES.includes(model) ? OPEN_JUDGE_TEMPERATURE : undefined);
}
