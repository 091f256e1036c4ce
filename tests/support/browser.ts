import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome.exe"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CHROMIUM_PATH || onPath.find((path) => existsSync(path));

/** `npm test` needs Node alone. Guard browser tests with `describe.skipIf(!hasChromium)`. */
export const hasChromium = executablePath !== undefined;

interface PageOptions {
  viewport?: { width: number; height: number };
  colorScheme?: "light" | "dark";
}

/** Opens a file or a URL in a browser that closes when the test ends. `requests` leaves out the page itself. */
export async function openPage(target: string, options: PageOptions = {}) {
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext(options)).newPage();
  const url = new URL(/^(https?|file):/.test(target) ? target : pathToFileURL(target)).href;
  const errors: string[] = [];
  const requests: string[] = [];
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url() !== url && requests.push(request.url()));
  await page.goto(url);
  return { page, errors, requests };
}
