import { InputError } from "../../records/errors.js";
import { hideSecrets } from "../../records/programs/program-output.js";
import { describeError, replyOf } from "./judge-function.js";
import {
  type Address,
  type ExchangeResult,
  FUNCTION,
  inTurns,
  type JudgeFunction,
  type JudgeRequest,
  type Transport,
  type TransportOptions,
  timedOut,
} from "./program.js";

/** Calls a function in this process. One that overruns its time cannot be stopped, so its reply is ignored. */
export function functionTransport(address: Address & { kind: "function" }, options: TransportOptions): Transport {
  const { timeoutSeconds, place } = options;
  let log = "";
  // Whatever `env` the caller gave, the function has the keys of this process.
  const hidden = (text: string): string => hideSecrets(text, process.env);

  function theFunction(): JudgeFunction {
    const judge = address[FUNCTION];
    if (judge) return judge;
    throw new InputError("it is a function, which a run folder does not keep", {
      place,
      fix: "Run it from the program that has the function.",
    });
  }

  async function call(judge: JudgeFunction, request: JudgeRequest): Promise<ExchangeResult> {
    try {
      // It gets a copy, since every judge is shown the same records.
      return { text: hidden(await replyOf(judge, JSON.parse(JSON.stringify(request)))) };
    } catch (error) {
      log = hidden((error instanceof Error && error.stack) || "");
      return { failure: `gave an error: ${hidden(describeError(error))}` };
    }
  }

  function exchange(request: JudgeRequest): Promise<ExchangeResult> {
    const judge = theFunction();
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(timedOut(timeoutSeconds)), timeoutSeconds * 1000);
      void call(judge, request).then((result) => {
        clearTimeout(timer);
        resolve(result);
      });
    });
  }

  return {
    check: () => void theFunction(),
    exchange: inTurns(exchange),
    log: () => log,
    close: () => Promise.resolve(),
  };
}
