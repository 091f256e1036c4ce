import { isJsonObject, type Json, type JsonObject } from "../../records/json.js";
import { objectsOf } from "./fields.js";

// Providers sign an assistant turn, and refuse it if its parts come back changed or in another order.
// A layout is the turn's parts as they came. Each call is a slot, since its name and id may be mapped on the way out.

/** `slotOf` gives the fields to keep of a part that is a call, and undefined for any other part. */
export function layoutOf(parts: JsonObject[], slotOf: (part: JsonObject) => JsonObject | undefined): JsonObject[] {
  return parts.map((part) => {
    const slot = slotOf(part);
    return slot ? { slot } : part;
  });
}

/** The turn with these calls in its slots, or undefined where no layout was kept. */
export function inLayout<Part extends object>(layout: Json | undefined, calls: Part[]): Part[] | undefined {
  if (!Array.isArray(layout)) return undefined;
  const waiting = [...calls];
  return objectsOf(layout).flatMap((part) => {
    if (!isJsonObject(part.slot)) return [part as Part];
    const call = waiting.shift();
    return call ? [{ ...part.slot, ...call }] : [];
  });
}
