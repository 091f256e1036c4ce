import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf, type Warn } from "../records/errors.js";
import type { Answer } from "../records/labels/label.js";
import { readPackageFile } from "../records/package-files.js";
import { checkSchema } from "../records/schema-check.js";
import { annotatorName, type Desk } from "./desk.js";
import { Refusal, readJsonBody, requireOwnPage, SAFE_HEADERS } from "./guard.js";

const LOOPBACK = "127.0.0.1";

const FILES = new Map([
  ["/", { file: "label.html", type: "text/html" }],
  ...["theme.css", "label.css", "label-plan.css"].map((file) => [`/${file}`, { file, type: "text/css" }] as const),
  ...["label.js", "label-plan.js", "label-server.js", "cases-elements.js"].map(
    (file) => [`/${file}`, { file, type: "text/javascript" }] as const,
  ),
]);

export interface PageOptions {
  /** Default: the page asks. */
  annotator?: string;
  showGroundTruth?: boolean;
  /** Default: any that is free. */
  port?: number;
  warn: Warn;
}

export interface ServedPage {
  url: string;
  close(): Promise<void>;
}

interface Reply {
  status?: number;
  type: string;
  body: string;
}

export async function servePage(desk: Desk, options: PageOptions): Promise<ServedPage> {
  const route = router(desk, options);
  const server = createServer(async (request, response) => {
    const { status = 200, type, body } = await route(request).catch((error) => failure(error, options.warn));
    response.writeHead(status, { ...SAFE_HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  });
  try {
    await once(server.listen(options.port ?? 0, LOOPBACK), "listening");
  } catch (cause) {
    throw new InputError(`the page cannot be served (${messageOf(cause)})`, { fix: "Choose another --port.", cause });
  }
  const { address, port } = server.address() as AddressInfo;
  return {
    url: `http://${address}:${port}/`,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function router(desk: Desk, options: PageOptions): (request: IncomingMessage) => Promise<Reply> {
  const { showGroundTruth = false } = options;
  const queue = desk.queue();
  const simulated = [...desk.plans.values()].some(({ plan }) => plan.simulated);
  const itemOf = (id: string | null): string => {
    const item = queue.get(id ?? "");
    if (item === undefined) throw new Refusal(404, "This plan is not in the sample. Reload the page.");
    return item;
  };
  const progressOf = (typed: string | undefined): object => {
    if (typed === undefined) return { annotator: null, simulated };
    const answers = desk.answersOf(checked(() => annotatorName(typed)));
    const plans = [...queue].map(([id, item]) => ({ id, answer: answers.get(item) ?? null }));
    return { annotator: annotatorName(typed), simulated, plans };
  };

  return async (request) => {
    requireOwnPage(request);
    const [path = "", search] = (request.url ?? "").split("?");
    const query = new URLSearchParams(search);
    const asset = request.method === "GET" && FILES.get(path);
    if (asset) return { type: asset.type, body: readPackageFile(`assets/${asset.file}`) };
    switch (`${request.method} ${path}`) {
      case "GET /progress":
        return json(progressOf(query.get("annotator") || options.annotator));
      case "GET /plan":
        return json(desk.view(itemOf(query.get("id")), { showGroundTruth }));
      case "POST /label": {
        const body = await readJsonBody(request);
        const label = checked(() => checkSchema<Answer & { id: string; annotator: string }>("label", body, "label"));
        const annotator = checked(() => annotatorName(label.annotator));
        return json(desk.save([{ ...label, annotator, item: itemOf(label.id), sawGroundTruth: showGroundTruth }]));
      }
      default:
        throw new Refusal(404, "There is nothing here.");
    }
  };
}

/** Tells a fault of the request from a fault of the store, though both are `InputError`s. */
function checked<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new Refusal(400, error.message) : error;
  }
}

function failure(error: unknown, warn: Warn): Reply {
  if (!(error instanceof Refusal)) warn(`A request from the page failed: ${messageOf(error)}`);
  return { ...json({ error: messageOf(error) }), status: error instanceof Refusal ? error.status : 500 };
}

function json(value: unknown): Reply {
  return { type: "application/json", body: JSON.stringify(value) };
}
