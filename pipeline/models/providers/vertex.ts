import type { JsonObject } from "../../records/json.js";
import { ANTHROPIC_VERSION, anthropic } from "./anthropic.js";
import { gemini, geminiBody } from "./gemini.js";
import { HOSTED, type Provider, type SignIn, type Target } from "./provider.js";
import { postJson } from "./sdk-options.js";

const GOOGLE: SignIn = {
  fix: "Sign in with gcloud auth application-default login, or set GOOGLE_APPLICATION_CREDENTIALS.",
  async open({ baseUrl }): ReturnType<SignIn["open"]> {
    const { GoogleAuth } = await import("google-auth-library");
    // Without a project, the library would look for one by running gcloud and asking the metadata server.
    const projectId = /\/projects\/([^/]+)/.exec(baseUrl)?.[1];
    const auth = new GoogleAuth({ projectId, scopes: "https://www.googleapis.com/auth/cloud-platform" });
    return async () => Object.fromEntries(await auth.getRequestHeaders());
  },
};

const CLAUDE: Partial<Provider> = {
  takesApiVersion: true,
  efforts: anthropic.efforts,
  leastBudget: anthropic.leastBudget,
  toolName: anthropic.toolName,
  body(request, target): object {
    const { model: _, ...body } = anthropic.body(request, target) as JsonObject;
    return { ...body, anthropic_version: target.apiVersion ?? ANTHROPIC_VERSION };
  },
  read: anthropic.read,
};

/** Gemini and Claude on Vertex AI. The base URL ends with the project and the location. */
export const vertex: Provider = {
  ...HOSTED,
  name: "vertex",
  address: {
    example: "https://aiplatform.googleapis.com/v1/projects/PROJECT/locations/global",
    derived: { variable: "GOOGLE_CLOUD_PROJECT", from: projectUrl },
    tidy: (path) => path.replace(/\/publishers\/.*$/, ""),
  },
  keyVariables: [],
  signIn: GOOGLE,
  priceList: "google",
  efforts: gemini.efforts,
  leastBudget: gemini.leastBudget,
  toolName: gemini.toolName,
  forModel: (model) => (isClaude(model) ? CLAUDE : {}),
  url,
  // Vertex AI refuses the ids of calls for some models, and pairs results with calls by their order.
  body: (request, target) => geminiBody(request, target, { sendsIds: false }),
  connect: async (target, access, fetch) => postJson(url(target), access, fetch),
  read: gemini.read,
};

function isClaude(model: string): boolean {
  return model.startsWith("claude");
}

function url({ baseUrl, model }: Target): string {
  if (isClaude(model)) return `${baseUrl}/publishers/anthropic/models/${model}:rawPredict`;
  return `${baseUrl}/${model.includes("/") ? "" : "publishers/google/models/"}${model}:generateContent`;
}

function projectUrl(env: NodeJS.ProcessEnv): string | undefined {
  const project = env.GOOGLE_CLOUD_PROJECT?.trim();
  const location = env.GOOGLE_CLOUD_LOCATION?.trim() || "global";
  return project
    ? `https://${hostOf(location)}.googleapis.com/v1/projects/${project}/locations/${location}`
    : undefined;
}

function hostOf(location: string): string {
  if (location === "global") return "aiplatform";
  return ["us", "eu"].includes(location) ? `aiplatform.${location}.rep` : `${location}-aiplatform`;
}
