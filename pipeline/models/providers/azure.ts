import { InputError } from "../../records/errors.js";
import { openAiBatches } from "../batch/openai-batches.js";
import type { ModelSettings } from "../chat.js";
import { CHAT_COMPLETIONS, connectOpenAi, isolatedOptions, pathOf, postWith } from "./chat-completions.js";
import { openAiBody } from "./openai.js";
import { HOSTED, type Post, type Provider, type SignIn } from "./provider.js";
import { RESPONSES, refusesToolsInChat } from "./responses.js";
import { cancelHeaders } from "./sdk-options.js";

const DEPLOYMENT = /\/openai\/deployments\/([^/]+)/;

const ENTRA: SignIn = {
  package: "@azure/identity",
  fix: "Sign in with az login, or set AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET.",
  async open({ baseUrl }): ReturnType<SignIn["open"]> {
    const { DefaultAzureCredential, getBearerTokenProvider } = await import("@azure/identity");
    const cloud = /\.azure\.(us|cn)$/.exec(new URL(baseUrl).hostname)?.[1] ?? "com";
    const scope = `https://cognitiveservices.azure.${cloud}/.default`;
    const token = getBearerTokenProvider(new DefaultAzureCredential(), scope);
    return async () => ({ authorization: `Bearer ${await token()}` });
  },
};

/** The base URL is the resource's own. An `apiVersion` chooses the older form of address, by deployment. */
export const azure: Provider = {
  ...HOSTED,
  ...CHAT_COMPLETIONS,
  name: "azure",
  address: {
    variable: "AZURE_OPENAI_ENDPOINT",
    example: "https://RESOURCE.openai.azure.com",
    takeSettings,
    tidy: (path) => path.replace(/\/openai(\/v1|\/deployments\/[^/]+)?$/, ""),
  },
  keyVariables: ["AZURE_OPENAI_API_KEY"],
  entra: { keyVariables: [], signIn: ENTRA },
  priceList: "azure",
  takesApiVersion: true,
  url(target): string {
    const { baseUrl, model, api, apiVersion } = target;
    if (!apiVersion) return `${baseUrl}/openai/v1${pathOf(target)}`;
    const deployment = api === "responses" ? "" : `/deployments/${model}`;
    return `${baseUrl}/openai${deployment}${pathOf(target)}?api-version=${apiVersion}`;
  },
  batchApi: {
    ...openAiBatches(100_000, ({ baseUrl }, { key }) => isolatedOptions(`${baseUrl}/openai/v1`, key)),
    serves: ({ apiVersion }) => apiVersion === undefined,
  },
  body: openAiBody,
  responses: RESPONSES,
  // Most of the dated versions have no Responses API.
  needsResponsesForTools: (target) =>
    !target.apiVersion && /\.azure\.(com|us|cn)$/.test(new URL(target.baseUrl).hostname) && refusesToolsInChat(target),
  async connect(target, { key }, fetch): Promise<Post> {
    const { baseUrl, model, apiVersion } = target;
    if (!apiVersion) return connectOpenAi({ ...isolatedOptions(`${baseUrl}/openai/v1`, key), fetch }, target);
    const { AzureOpenAI } = await import("openai");
    const options = isolatedOptions(`${baseUrl}/openai`, key);
    const defaultHeaders = { ...cancelHeaders("OPENAI_CUSTOM_HEADERS"), "api-key": key ?? null };
    return postWith(new AzureOpenAI({ ...options, fetch, defaultHeaders, apiVersion, deployment: model }), target);
  },
};

/** The address that Azure's portal shows names the deployment and the version. */
function takeSettings(url: URL, model: string, place: string): Pick<ModelSettings, "apiVersion"> {
  const deployment = DEPLOYMENT.exec(url.pathname)?.[1];
  if (deployment !== undefined && deployment !== model) {
    throw new InputError(`the base URL is that of the deployment "${deployment}", and not of "${model}"`, {
      place,
      fix: `Write azure:${deployment}, or end the URL before /openai.`,
    });
  }
  const version = url.searchParams.get("api-version");
  url.searchParams.delete("api-version");
  return version && !url.pathname.includes("/openai/v1") ? { apiVersion: version } : {};
}
