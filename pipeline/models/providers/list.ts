import { anthropic } from "./anthropic.js";
import { azure } from "./azure.js";
import { bedrock } from "./bedrock.js";
import { compatible } from "./compatible.js";
import { gemini } from "./gemini.js";
import { ollama } from "./ollama.js";
import { openai } from "./openai.js";
import { openrouter } from "./openrouter.js";
import type { Provider } from "./provider.js";
import { vertex } from "./vertex.js";

export const PROVIDERS: readonly Provider[] = [
  openai,
  azure,
  anthropic,
  gemini,
  bedrock,
  vertex,
  ollama,
  openrouter,
  compatible,
];
