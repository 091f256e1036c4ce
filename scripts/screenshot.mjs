// Makes docs/images/report.png from the demo's audit: npm start && node scripts/screenshot.mjs [REPORT]
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [report = "reports/demo/audit/report.html"] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1280, height: 850 }, colorScheme: "light" });
await page.goto(pathToFileURL(report).href);
await page.screenshot({ path: fileURLToPath(new URL("../docs/images/report.png", import.meta.url)) });
await browser.close();
