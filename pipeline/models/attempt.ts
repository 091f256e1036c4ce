import type { Reply } from "../records/reply.js";
import { CallError, type Endpoint } from "./endpoint.js";

/** `setTimeout` fires at once on anything longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const GATEWAY_TIMEOUTS = new Set([408, 504, 524]);

/** Sends a request once. It ends on time even if the endpoint ignores its signal. Other errors are thrown. */
export async function attempt<Request>(
  endpoint: Endpoint<Request>,
  request: Request,
  timeoutSeconds: number,
): Promise<Reply | CallError> {
  const controller = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Reply>((resolve, reject) => {
      const giveUp = (): void => {
        const error = new CallError(`no reply within ${timeoutSeconds} s (timeoutSeconds)`, { action: "retry" });
        reject(error);
        controller.abort(error);
      };
      timer = setTimeout(giveUp, Math.min(timeoutSeconds * 1000, LONGEST_TIMER_MS));
      endpoint.send(request, controller.signal).then(resolve, reject);
    });
  } catch (error) {
    if (error instanceof CallError) return error;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

/** Whether the model may have done the work all the same: the call timed out, or its reply was cut or garbled. */
export function mayHaveBeenBilled(error: CallError): boolean {
  if (error.status === undefined) return error.action === "retry" && !error.isUnsent;
  return error.status < 300 || GATEWAY_TIMEOUTS.has(error.status);
}
