import { wiresIn } from "../../pipeline/records/arguments.js";
import type { Call } from "../../pipeline/records/plan.js";
import type { TaskRecord } from "../../pipeline/records/record.js";
import { resolveWires } from "../../pipeline/world/resolve-wires.js";
import { worldOf } from "../../pipeline/world/world-of.js";

export async function play(calls: Call[], record: TaskRecord): Promise<Call[]> {
  const played = await worldOf(record).play(calls);
  if (played.status !== "played") throw new Error(played.reason);
  return played.calls;
}

/** Played calls as a live agent makes them: a provider's ids, values copied from outputs, and free calls side by side. */
export function asLive(played: Call[]): Call[] {
  const turns: number[] = [];
  return played.map((call, at) => {
    const last = turns.at(-1) ?? 0;
    const waits = wiresIn(call.arguments).some(
      ({ source }) => turns[played.findIndex(({ id }) => id === source)] === last,
    );
    turns.push(waits ? last + 1 : last);
    const resolved = resolveWires(call.arguments, played.slice(0, at));
    return { ...call, ...("arguments" in resolved && resolved), id: `call_${at}`, turn: turns[at] };
  });
}
