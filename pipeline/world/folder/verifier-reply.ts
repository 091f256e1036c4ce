import { InputError } from "../../records/errors.js";
import type { Execution } from "../../records/execution.js";
import type { Json } from "../../records/json.js";
import { checkSchema } from "../../records/schema-check.js";
import type { VerifierReply } from "./contract.js";

/** Whatever would take a guess, such as `"false"` or `{ passed: true }`, is a broken world and never a result. */
export function readVerifierReply(value: Json): Execution {
  const written = typeof value === "boolean" ? { pass: value } : value;
  try {
    const reply = checkSchema<Exclude<VerifierReply, boolean>>("world-verifier-reply", written, "The verifier's reply");
    const { pass, reason, stage } = reply;
    if (pass) return { status: "passed" };
    return { status: "failed", reason: reason || "The verifier gave no reason.", ...(stage && { stage }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "broken", reason: error.message };
  }
}
