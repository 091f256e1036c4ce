// The case browser: the reference and the verdicts of one case.
/** @import { Case, CaseSet, CaseVerdict } from "./types.js" */
import { html } from "./elements.js";

/** @type {Record<CaseSet["disputes"][number], string>} */
export const DISPUTE_NAMES = {
  "missed-fault": "Missed fault",
  "false-alarm": "False alarm",
  "other-score": "Score differs",
  split: "Judges disagree",
  failed: "Failed verdict",
};

/** @type {<Value>(values: Value[]) => NonNullable<Value>[]} */
export const distinct = (values) => [...new Set(values)].filter((value) => value !== null && value !== undefined);
/** @param {number | null} value */
const number = (value) => String(Number(value?.toFixed(3)));
/** @param {string} name */
const words = (name) => name.replaceAll("_", " ");
/** @param {CaseSet["disputes"]} names */
export const badges = (names) =>
  names.map((name) => html("span", { class: `case-badge ${name}` }, DISPUTE_NAMES[name]));

/** @param {CaseVerdict} verdict */
export const isChecked = ({ scores }) => scores.some(({ reference }) => reference !== null);

/** @param {Case} each */
export function referenceOf({ verdicts }) {
  if (!verdicts.some(isChecked)) return [html("h4", {}, "No reference: nobody has checked this plan")];
  const scores = verdicts.flatMap((verdict) => verdict.scores).filter(({ reference }) => reference !== null);
  const chips = distinct(scores.map(({ metric }) => metric)).map((metric) => {
    const values = distinct(
      scores.filter((score) => score.metric === metric).map(({ reference }) => number(reference)),
    );
    return html("div", {}, html("dt", {}, words(metric)), html("dd", {}, values.join(" or ")));
  });
  const states = distinct(
    verdicts.map(({ faulty }) => (faulty === "unknown" ? "not known to be faulty" : faulty ? "faulty" : "correct")),
  );
  const state = states.length > 1 ? "faulty only on what some of the judges are asked" : states[0];
  return [html("h4", {}, `Reference: the plan is ${state}`), html("dl", { class: "case-reference" }, chips)];
}

/** @type {(score: CaseVerdict["scores"][number], scale: CaseVerdict["scale"]) => HTMLElement | "" | undefined} */
function scoreOf({ metric, score, reference, differs, reason }, { name, min, max }) {
  if (score === null) return reason && html("p", { class: "case-reason" }, `${words(metric)}: ${reason}`);
  const own = (min !== 0 || max !== 1) && ` (${number(min + score * (max - min))} on ${name})`;
  return html(
    "div",
    { class: differs ? "case-score differs" : "case-score" },
    html("span", {}, words(metric)),
    html("span", {}, html("b", {}, number(score)), own, differs && ` ≠ reference ${number(reference)}`),
    reason && html("p", { class: "case-reason" }, reason),
  );
}

/** @type {(verdict: CaseVerdict, each: Case, isOpen: boolean) => HTMLElement} */
export function verdictOf(verdict, each, isOpen) {
  const { label, rubric, repeat, status, flagged, scores, scale, reason } = verdict;
  const hasRubrics = each.verdicts.some((other) => other.label === label && other.rubric !== rubric);
  const isRepeated = each.verdicts.some((other) => other.label === label && other.repeat > 0);
  const name = [label, hasRubrics && rubric, isRepeated && `repeat ${repeat + 1}`].filter(Boolean).join(" · ");
  const outcome = status === "ok" ? (flagged ? "flagged\u00a0it" : "passed\u00a0it") : status;
  const errors = verdict.disputes.filter((dispute) => dispute !== "split");
  const ruling =
    errors.length > 0 ? badges(errors) : isChecked(verdict) && html("span", { class: "case-badge agrees" }, "Agrees");
  return html(
    "details",
    { class: "case-verdict", open: isOpen },
    html("summary", {}, html("span", {}, html("b", {}, name), ` ${outcome}`), ruling),
    scores.map((score) => scoreOf(score, scale)),
    reason && html("p", { class: "case-reason" }, reason),
  );
}
