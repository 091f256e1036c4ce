import { hideKeys, secretsInEnvironment } from "../secrets.js";

const TAIL = { lines: 12, characters: 1500 };

/** The errors of a user's program are stored and shown, and may quote a key from its environment. */
export function hideSecrets(text: string, env: NodeJS.ProcessEnv): string {
  return hideKeys(text, secretsInEnvironment(env));
}

export function tailOf(log: string): string {
  return log.trim().slice(-TAIL.characters).split(/\r?\n/).slice(-TAIL.lines).join("\n");
}

/** The start of a text, on one line. */
export function excerpt(text: string, length = 300): string {
  const start = text.length > length ? `${text.slice(0, length)}...` : text;
  return start.replace(/[\s\p{Cc}\p{Surrogate}]+/gu, " ").trim();
}

export function asSentence(text: string): string {
  return /[.?!]$/.test(text) ? text : `${text}.`;
}
