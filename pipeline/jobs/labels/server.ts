import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError, messageOf, type Warn } from "../../records/errors.js";
import type { Answer } from "../../records/labels/label.js";
import { readPackageFile } from "../../records/package-files.js";
import { checkSchema } from "../../records/schema-check.js";
import { type Address, addressFile, newSecret, type PageIdentity, readAddress, writeAddress } from "./address.js";
import { pathAfterSecret, Refusal, readJsonBody, requireOwnPage, SAFE_HEADERS } from "./guard.js";
import { annotatorName, LabelConflict, type Labelling } from "./labelling.js";

const LOOPBACK = "127.0.0.1";

const FILES = new Map([
  ["/", { file: "label.html", type: "text/html" }],
  ...["theme.css", "label.css", "label-plan.css", "conversation.css"].map(
    (file) => [`/${file}`, { file, type: "text/css" }] as const,
  ),
  ...[
    "label.js",
    "label-draft.js",
    "label-plan.js",
    "label-server.js",
    "conversation.js",
    "markdown.js",
    "elements.js",
  ].map((file) => [`/${file}`, { file, type: "text/javascript" }] as const),
]);

export interface PageOptions extends PageIdentity {
  /** Default: the page's last port, or else any that is free. */
  port?: number;
  warn: Warn;
}

export interface ServedPage {
  url: string;
  close(): Promise<void>;
}

export interface QueuedPlan {
  /** The plan's blind id. */
  id: string;
  answer: Answer | null;
}

/** One annotator's labels so far. The annotator is null, and there are no plans, until the page has asked for a name. */
export interface Progress {
  annotator: string | null;
  simulated: boolean;
  plans: QueuedPlan[];
}

/** What `schemas/label.schema.json` describes. */
export interface LabelRequest extends Answer {
  id: string;
  annotator: string;
  replaces?: Answer | null;
}

interface Reply {
  status?: number;
  type: string;
  body: string;
}

type Route = (request: IncomingMessage) => Promise<Reply>;

/** Serves the page at the address that it had before, so that an open tab and a bookmark outlive a restart. */
export async function servePage(labelling: Labelling, options: PageOptions): Promise<ServedPage> {
  const file = addressFile(options);
  const last = readAddress(file);
  const listenAt = (port: number, secret = newSecret()): Promise<ServedPage & Address> =>
    listen(router(labelling, secret, options), { port, secret }, options.warn);
  const page = await listenAt(options.port ?? last?.port ?? 0, last?.secret).catch((error) => {
    if (!last || options.port !== undefined) throw error;
    options.warn(`The page has a new address, as its port ${last.port} is taken.`);
    // An open tab may have sent the old secret to whatever has the port now.
    return listenAt(0);
  });
  try {
    writeAddress(file, page);
  } catch (error) {
    options.warn(
      `The address will not outlive a restart (${messageOf(error)}). Set XDG_STATE_HOME to a folder of your own.`,
    );
  }
  return page;
}

async function listen(route: Route, { port: wanted, secret }: Address, warn: Warn): Promise<ServedPage & Address> {
  const server = createServer(async (request, response) => {
    const { status = 200, type, body } = await route(request).catch((error) => failure(error, warn));
    response.writeHead(status, { ...SAFE_HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  });
  try {
    await once(server.listen(wanted, LOOPBACK), "listening");
  } catch (cause) {
    throw new InputError(`the page cannot be served (${messageOf(cause)})`, { fix: "Choose another --port.", cause });
  }
  const { address, port } = server.address() as AddressInfo;
  return {
    url: `http://${address}:${port}/${secret}/`,
    port,
    secret,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

function router(labelling: Labelling, secret: string, options: PageOptions): Route {
  const { showGroundTruth = false } = options;
  const queue = labelling.queue();
  const simulated = [...labelling.plans.values()].some(({ plan }) => plan.simulated);
  const itemOf = (id: string | null): string => {
    const item = queue.get(id ?? "");
    if (item === undefined) throw new Refusal(404, "This plan is not in the sample. Reload the page.");
    return item;
  };
  const progressOf = (typed: string | undefined): Progress => {
    if (typed === undefined) return { annotator: null, simulated, plans: [] };
    const answers = labelling.answersOf(checked(() => annotatorName(typed)));
    const plans = [...queue].map(([id, item]) => ({ id, answer: answers.get(item) ?? null }));
    return { annotator: annotatorName(typed), simulated, plans };
  };

  return async (request) => {
    requireOwnPage(request);
    const [path = "", search] = pathAfterSecret(request, secret).split("?");
    const query = new URLSearchParams(search);
    const asset = request.method === "GET" && FILES.get(path);
    if (asset) return { type: asset.type, body: readPackageFile(`assets/${asset.file}`) };
    switch (`${request.method} ${path}`) {
      case "GET /progress":
        return json(progressOf(query.get("annotator")?.trim() || options.annotator));
      case "GET /plan":
        return json(labelling.pageView(itemOf(query.get("id")), { showGroundTruth }));
      case "POST /label": {
        const body = await readJsonBody(request);
        const { id, replaces = null, ...label } = checked(() => checkSchema<LabelRequest>("label", body, "label"));
        const annotator = checked(() => annotatorName(label.annotator));
        return json(
          labelling.save([{ ...label, annotator, replaces, item: itemOf(id), sawGroundTruth: showGroundTruth }]),
        );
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
  const status = error instanceof Refusal ? error.status : error instanceof LabelConflict ? 409 : 500;
  if (status === 500) warn(`A request from the page failed: ${messageOf(error)}`);
  return { status, type: "text/plain", body: messageOf(error) };
}

function json(value: unknown): Reply {
  return { type: "application/json", body: JSON.stringify(value) };
}
