import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openStore, withStore } from "../../pipeline/store/store.js";
import { scratch } from "../support/files.js";

it("leaves one whole file after reading a store that a killed command left, and does not disturb a live one", async () => {
  const [live, killed] = [join(scratch(), "store.sqlite"), scratch()];
  const writer = await openStore(live);
  writer.writeValue("kept", 1);
  for (const ending of ["", "-wal"]) copyFileSync(live + ending, join(killed, `store.sqlite${ending}`));
  const read = (path: string) => withStore(path, { readOnly: true }, (store) => store.readValue("kept"));

  expect(await read(join(killed, "store.sqlite"))).toBe(1);
  expect(readdirSync(killed)).toEqual(["store.sqlite"]);
  expect(await read(join(killed, "store.sqlite"))).toBe(1);

  expect(await read(live)).toBe(1);
  writer.writeValue("kept", 2);
  expect(await read(live)).toBe(2);
  writer.close();
});
