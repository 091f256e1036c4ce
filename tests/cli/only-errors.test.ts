import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { type Answer, providerServer } from "../support/provider-server.js";
import { PASS, served, studyFolder } from "../support/studies.js";

const ERROR = { status: 400, body: { error: { message: "Invalid schema for function" } } };

describe("a run in which a model gives nothing but errors", () => {
  it.each([
    ["generators", "Every plan of model is a provider's error"],
    ["judges", "Every verdict of model is an error"],
  ])("among its %s exits with 5, and with 0 once it has answered", async (role, message) => {
    let answer: Answer = ERROR;
    const server = await providerServer((_, index) => (index % 2 ? ERROR : answer));
    const { path, out, run } = studyFolder({ difficulties: ["easy"], [role]: [served(server, "model")] });
    const failed = await cli(["run", path, "--out", out]);
    expect(failed).toMatchObject({ code: 5, stderr: expect.stringContaining(message) });
    expect((await run()).pending).toEqual([expect.stringContaining(message)]);
    answer = PASS;
    expect((await cli(["run", path, "--out", out, "--retry-failed"])).code).toBe(0);
  });

  it("exits with 5 when its shards are merged, too", async () => {
    const server = await providerServer(() => ERROR);
    const { path, out } = studyFolder({ difficulties: ["easy"], judges: [served(server, "model")] });
    await cli(["run", path, "--shard", "1/1", "--out", `${out}-shard`]);
    const merged = await cli(["merge", `${out}-shard`, "--out", out]);
    expect(merged).toMatchObject({ code: 5, stderr: expect.stringContaining("Every verdict of model is an error") });
  });
});
