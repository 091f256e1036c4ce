import { setImmediate } from "node:timers/promises";
import pLimit from "p-limit";
import { expect, it } from "vitest";
import { inParallel, type Task } from "../../pipeline/engine/tasks.js";

async function* lane(count: number, work: (index: number) => Promise<void>): AsyncIterable<Task> {
  for (let index = 0; index < count; index++) yield () => work(index);
}

it("lets lanes with one limit take turns", async () => {
  const inTurn = pLimit(1);
  const order: string[] = [];
  const named = (name: string) => lane(3, (index) => setImmediate().then(() => void order.push(name + index)));
  await Promise.all([inParallel(named("a"), inTurn), inParallel(named("b"), inTurn)]);
  expect(order).toEqual(["a0", "b0", "a1", "b1", "a2", "b2"]);
});

it("stops taking tasks after a failure, and throws only when those under way have ended", async () => {
  let [started, ended] = [0, 0];
  const tasks = lane(100, async (index) => {
    started++;
    await setImmediate();
    if (index === 0) throw new Error("the first");
    await setImmediate();
    ended++;
  });
  await expect(inParallel(tasks, pLimit(4))).rejects.toThrow("the first");
  expect(started).toBeLessThan(10);
  expect(ended).toBe(started - 1);
});
