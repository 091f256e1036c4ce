// The labelling page's requests. Each gives a result, or throws a sentence that the annotator can act on.
/** @import { LabelRequest, PageView, Progress } from "./types.js" */

const PATIENCE_MS = 20_000;
const CONFLICT = 409;

/** @type {(path: string, options?: RequestInit) => Promise<Response>} */
async function request(path, options) {
  const response = await fetch(path, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) }).catch(() => {
    throw new Error("There is no answer from “voirdire label”. Check that it is still running, at this address.");
  });
  if (!response.ok && response.status !== CONFLICT) throw new Error(await response.text());
  return response;
}

/** @type {(annotator: string) => Promise<Progress>} */
export const fetchProgress = async (annotator) =>
  (await request(`progress?${new URLSearchParams({ annotator })}`)).json();

/** @type {(id: string) => Promise<PageView>} */
export const fetchPlan = async (id) => (await request(`plan?${new URLSearchParams({ id })}`)).json();

/**
 * Gives false, and saves nothing, if the stored label is not the one that this one `replaces`.
 * @param {LabelRequest} label
 * @param {{ keepalive?: boolean }} options With `keepalive`, the request outlives the tab.
 */
export async function saveLabel(label, options = {}) {
  const headers = { "content-type": "application/json" };
  return (await request("label", { ...options, method: "POST", headers, body: JSON.stringify(label) })).ok;
}
