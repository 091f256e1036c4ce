import { readPackageFile } from "../../records/package-files.js";
import { inlineScript } from "../page/script.js";
import type { CaseSet } from "./case-set.js";

const STYLES = ["cases.css", "cases-graphs.css"];

/** The case browser, with its own style and script. Users' text reaches it only as JSON. */
export function renderCases(cases: CaseSet): string {
  return `<div class="cases">
<style>${STYLES.map((name) => readPackageFile(`assets/${name}`)).join("")}</style>
<noscript><p>The case browser needs JavaScript.</p></noscript>
<script type="application/json">${embeddedJson(cases)}</script>
${inlineScript("cases.js")}
</div>`;
}

/** With no "<" in it, JSON can neither close its script element nor open a comment there. */
export function embeddedJson(value: unknown): string {
  return JSON.stringify(value).replaceAll("<", "\\u003c");
}
