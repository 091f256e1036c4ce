import type { Endpoint } from "./endpoint.js";

/** Work on this machine whose results are stored as replies are, so that a run is rebuilt without doing it again. */
export function freeEndpoint<Request>(
  identity: string,
  work: (request: Request) => Promise<unknown>,
): Endpoint<Request> {
  return {
    isFree: true,
    label: identity,
    identity,
    queue: identity,
    limits: { concurrency: 1, timeoutSeconds: Infinity, retries: 0 },
    price: async () => ({ input: 0, output: 0 }),
    tokens: () => ({ input: 0, inputAtMost: 0, outputAtMost: 0 }),
    check: () => undefined,
    send: async (request) => ({ ending: "complete", text: JSON.stringify(await work(request)) }),
    preview: (request) => request,
  };
}
