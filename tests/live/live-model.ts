import { join } from "node:path";
import { projectRoot } from "../support/files.js";

export const liveUrl = process.env.VOIRDIRE_LIVE_URL ?? "http://127.0.0.1:8080/v1";

/** Runs are kept, to be looked at and to be resumed. */
export const liveFolder = (name: string) => join(projectRoot, "reports", name);

/** The name of the model that the server has loaded. */
export async function liveModel() {
  const response = await fetch(`${liveUrl}/models`).catch(() => {
    throw new Error(`No server answers at ${liveUrl}. docs/measurements.md says how to start one.`);
  });
  return (await response.json()).data[0].id as string;
}
