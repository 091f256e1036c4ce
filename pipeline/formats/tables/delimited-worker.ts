import { on } from "node:events";
import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { rowsBelow } from "./delimited.js";
import { packRows } from "./packed-rows.js";

// The second thread of a large table's reading. It sends a block of rows for each request, and null after the last.
// Any fault ends it.

const port = parentPort as MessagePort;
const blocks = rowsBelow(workerData.header, workerData.path, (error) => {
  throw error;
});

for await (const _request of on(port, "message")) {
  const { done, value } = await blocks.next();
  port.postMessage(done ? null : packRows(value));
}
