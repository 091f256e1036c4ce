// The labelling page. An answer is saved before the page moves on, and an edit to a label is saved as it is made.
/** @import { Answer, QueuedPlan } from "./types.js" */
import { find, findAll } from "./elements.js";
import { Conflict, Draft, hasDraft, ONLY_A_FAIL } from "./label-draft.js";
import { planView } from "./label-plan.js";
import { fetchPlan, fetchProgress } from "./label-server.js";

/** Nobody reads a plan in less, so an answer that comes sooner was meant for the plan before. */
const PAUSE_MS = 500;
/** Every save is kept, so a note is saved when its typing stops and not at each letter. */
const TYPING_MS = 600;
const LONGEST_QUOTE = 200;

const planPane = find("div", "#plan");
const noteField = find("textarea", "#note");
const nameField = find("input", "#name");
const welcome = find("form", "#welcome");
const help = find("dialog", "#help");
const answerButtons = findAll("button", "[data-pass]");
const faultButtons = findAll("button", "[data-fault]");

let annotator = new URLSearchParams(location.search).get("annotator") ?? "";
/** @type {QueuedPlan[]} */
let plans = [];
/** @type {Draft | undefined} Of the plan that is shown. */
let draft;
let problem = "";
let isBusy = false;
let pauseTimer = 0;
let saveTimer = 0;

/** @type {(queue: QueuedPlan[], isWanted: (plan: QueuedPlan) => boolean) => number} */
const positionOrEnd = (queue, isWanted) => (queue.some(isWanted) ? queue.findIndex(isWanted) : queue.length);
const positionIn = (queue = plans, id = draft?.id) => positionOrEnd(queue, (plan) => plan.id === id);

/** @type {(button: HTMLButtonElement) => Answer["faults"][number]} */
const faultOf = ({ dataset }) => /** @type {Answer["faults"][number]} */ (dataset.fault);

/** @type {(button: HTMLButtonElement) => Answer["pass"]} */
const passOf = ({ dataset }) => JSON.parse(dataset.pass ?? "");

// Moving and answering

/**
 * Reads the labels afresh, since another tab may have added some, and shows the plan at the position that `choose`
 * gives. It never passes an unlabelled plan: they are taken in their shuffled order, so that stopping early still
 * leaves a fair sample.
 * @param {(queue: QueuedPlan[]) => number} choose
 */
async function show(choose, name = annotator) {
  const progress = await fetchProgress(name);
  find("span", "#simulated").hidden = !progress.simulated;
  if (progress.annotator === null) return askName();
  const firstUnlabelled = positionOrEnd(progress.plans, ({ answer }) => !answer);
  const plan = progress.plans[Math.min(choose(progress.plans), firstUnlabelled)];
  const view = plan ? [planView(await fetchPlan(plan.id))] : [];

  if (draft?.isInConflict) draft.discard();
  ({ annotator, plans } = progress);
  welcome.hidden = true;
  draft = plan && new Draft(annotator, plan);
  sessionStorage.setItem("shown", plan?.id ?? "");
  planPane.replaceChildren(...view);
  noteField.value = draft?.details.note ?? "";
  window.scrollTo(0, 0);
}

async function start() {
  await show((queue) => positionIn(queue, sessionStorage.getItem("shown") ?? "")).catch((error) => {
    // The name in the address may be what was refused.
    askName();
    throw error;
  });
}

function askName() {
  welcome.hidden = false;
  nameField.value = annotator.trim();
  nameField.focus();
  nameField.select();
}

async function takeName() {
  if (!nameField.value.trim()) throw new Error("Type a name first. Your labels are kept under it.");
  await show((queue) => queue.length, nameField.value);
  history.replaceState(null, "", `?${new URLSearchParams({ annotator })}`);
  nameField.blur();
}

/** @type {(own: Draft, pass: Answer["pass"]) => Promise<void>} */
async function answer(own, pass) {
  // Each press starts the pause again, so that a key that repeats or bounces never gets through.
  if (pauseTimer) return pause();
  const isNew = !own.saved || own.isInConflict;
  clearTimeout(saveTimer);
  // Left in focus, the button would answer the next plan on Enter or Space.
  planPane.focus({ preventScroll: true });
  await own.answer(pass);
  await show((queue) => (isNew ? queue.length : positionIn(queue) + 1));
  pause();
}

/** @param {1 | -1} step */
async function move(step) {
  if (step > 0 ? !draft?.saved : positionIn() === 0) return;
  await leave(() => show((queue) => Math.max(0, positionIn(queue) + step)));
}

/** @param {() => unknown} go It runs once any edit to the label that is shown has been saved. */
async function leave(go) {
  if (draft?.isInConflict && pauseTimer) return;
  clearTimeout(saveTimer);
  await draft?.saveEdits();
  if (draft?.saved && draft.isEdited && !draft.isInConflict) throw new Error(ONLY_A_FAIL);
  await go();
}

function pause() {
  clearTimeout(pauseTimer);
  pauseTimer = window.setTimeout(() => {
    pauseTimer = 0;
    render();
  }, PAUSE_MS);
}

/** @type {(own: Draft, changes: Partial<Answer>, saveAfterMs: number) => void} */
function edit(own, changes, saveAfterMs) {
  own.edit(changes);
  render();
  clearTimeout(saveTimer);
  if (own.savesItself) saveTimer = window.setTimeout(() => attempt(() => own.saveEdits()).then(render), saveAfterMs);
}

/** @type {(own: Draft, fault: Answer["faults"][number]) => void} */
function toggleFault(own, fault) {
  const { faults } = own.details;
  edit(own, { faults: faults.includes(fault) ? faults.filter((each) => each !== fault) : [...faults, fault] }, 0);
}

/** @param {string} selector */
function toggleFolds(selector) {
  const folds = findAll("details", selector);
  const open = !folds.every((fold) => fold.open);
  for (const fold of folds) fold.open = open;
}

/** @type {(key: string | undefined) => (() => unknown) | undefined} */
function actionOf(key) {
  if (key === "?") return () => help.showModal();
  if (!welcome.hidden) return undefined;
  if (key === "ArrowLeft") return () => move(-1);
  const own = draft;
  if (!own) return undefined;
  if (key === "ArrowRight") return () => move(1);
  if (key === "n") return () => noteField.focus();
  if (key === "j") return () => leave(() => show((queue) => queue.length));
  if (key === "r") return () => toggleFolds(".result .fold");
  if (key === "t") return () => toggleFolds(".tool.other");
  const button = [...answerButtons, ...faultButtons].find(({ dataset }) => dataset.key === key);
  return button && (() => (button.dataset.pass ? answer(own, passOf(button)) : toggleFault(own, faultOf(button))));
}

/** @param {() => unknown} action Its failure is shown on the page. */
async function attempt(action) {
  try {
    await action();
    problem = "";
  } catch (error) {
    problem = /** @type {Error} */ (error).message;
    if (error instanceof Conflict) pause();
  }
}

/** @param {(() => unknown) | undefined} action It is dropped while another is on its way, as the plan may change. */
async function act(action) {
  if (isBusy || !action) return;
  isBusy = true;
  render();
  await attempt(action);
  isBusy = false;
  render();
}

// Drawing

function render() {
  const at = positionIn();
  const labelled = plans.filter(({ id, answer }) => (id === draft?.id ? draft.saved : answer)).length;
  const alert = problem || (draft?.isInConflict && draft.saved ? conflictText(draft.saved) : "");
  Object.assign(find("p", "#problem"), { textContent: alert, hidden: !alert });
  planPane.ariaBusy = String(isBusy || pauseTimer !== 0);
  noteField.readOnly = isBusy;
  if (plans.length === 0) return;
  const isNaming = !welcome.hidden;
  planPane.hidden = isNaming;
  find("button", "#rename").hidden = isNaming;
  find("button", "#keep-name").hidden = false;
  find("div", "#done").hidden = isNaming || Boolean(draft);
  find("footer", "#controls").hidden = isNaming || !draft;
  find("span", "#position").textContent = draft ? `Plan ${at + 1} of ${plans.length}` : "";
  find("span", "#tally").textContent = `${labelled} saved as ${annotator}`;
  Object.assign(find("progress", "#progress"), { hidden: false, max: plans.length, value: labelled });
  if (draft) renderControls(draft, at);
}

/** @type {(own: Draft, at: number) => void} */
function renderControls({ saved, details, isEdited, isInConflict, savesItself }, at) {
  const isSaved = saved !== null && !isEdited && !isInConflict;
  const status = find("span", "#saved");
  if (isSaved) status.textContent = "Saved";
  else if (savesItself && !problem) status.textContent = "Saving…";
  else status.textContent = saved || isEdited ? "Not saved" : "";
  status.dataset.state = status.textContent;
  find("button", "#back").disabled = at === 0;
  find("button", "#next").disabled = !saved;
  find("button", "#jump").disabled = !saved || plans.every(({ answer }) => answer);
  for (const button of faultButtons) button.ariaPressed = String(details.faults.includes(faultOf(button)));
  for (const button of answerButtons) {
    button.ariaPressed = String(!isInConflict && passOf(button) === saved?.pass);
    button.ariaDisabled = String(pauseTimer !== 0);
  }
}

/** @param {Answer} saved */
function conflictText({ pass, faults, note }) {
  const pressed = [
    ...answerButtons.filter((button) => passOf(button) === pass),
    ...faultButtons.filter((button) => faults.includes(faultOf(button))),
  ];
  const words = pressed.map(({ lastChild }) => lastChild?.textContent?.trim());
  if (note) words.push(`“${note.length > LONGEST_QUOTE ? `${note.slice(0, LONGEST_QUOTE)}…` : note}”`);
  return `Not saved: this plan has a different label in your name, perhaps from another tab (${words.join(", ")}). Answer again to replace it, or go to the next plan to keep it.`;
}

// Events

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || help.open) return;
  if (target === noteField && (key === "Escape" || (key === "Enter" && !event.shiftKey))) {
    event.preventDefault();
    noteField.blur();
  }
  const action = target !== noteField && target !== nameField && actionOf(key.length === 1 ? key.toLowerCase() : key);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) void act(action);
});

for (const button of findAll("button", "[data-key]")) {
  button.addEventListener("click", ({ detail: clicks }) => {
    // Left in focus after a mouse click, it would be pressed again when Space is meant to scroll.
    if (clicks > 0) button.blur();
    if (clicks <= 1 || !button.dataset.pass) void act(actionOf(button.dataset.key));
  });
}

noteField.addEventListener("input", () => draft && edit(draft, { note: noteField.value }, TYPING_MS));

addEventListener("beforeunload", (event) => {
  const hasOtherDrafts = plans.some(({ id, answer }) => !answer && hasDraft(annotator, id));
  if (draft?.isEdited || draft?.isInConflict || draft?.isSaving || hasOtherDrafts) event.preventDefault();
});
addEventListener("pagehide", () => draft?.saveEditsOnClose());

find("button", "#close-help").addEventListener("click", () => help.close());
welcome.addEventListener("submit", (event) => {
  event.preventDefault();
  void act(takeName);
});
find("button", "#rename").addEventListener("click", () => act(() => leave(askName)));
find("button", "#keep-name").addEventListener("click", () =>
  act(() => {
    welcome.hidden = true;
  }),
);

void act(start);
