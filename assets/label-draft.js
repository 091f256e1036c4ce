// What an annotator has entered on one plan, and its way to the store.
/** @import { Answer, QueuedPlan } from "./types.js" */
import { fetchProgress, saveLabel } from "./label-server.js";

/** @typedef {Pick<Answer, "faults" | "note">} Details */

/** @type {(annotator: string, id: string) => string} */
const storageKey = (annotator, id) => JSON.stringify([annotator, id]);

/** @type {(details: Details | null) => string} */
const comparable = (details) => JSON.stringify([details?.faults.toSorted() ?? [], details?.note.trim() ?? ""]);

/** The faults and the note of one plan. Until they are saved they are kept in the tab, and so outlive a reload. */
export class Draft {
  /** @type {Answer | undefined} The answer that is on its way to the store. */
  #sent;
  /** @type {Promise<void> | undefined} */
  #savingEdits;

  /**
   * @param {string} annotator
   * @param {QueuedPlan} plan
   */
  constructor(annotator, { id, answer }) {
    this.annotator = annotator;
    this.id = id;
    /** The stored label, as this tab last saw it. */
    this.saved = answer;
    /** @type {Details} */
    const { faults = [], note = "" } =
      JSON.parse(sessionStorage.getItem(storageKey(annotator, id)) ?? "null") ?? answer ?? {};
    this.details = { faults, note };
    /** Whether the stored label may not be the one that was edited. Only a new answer then replaces it. */
    this.isInConflict = answer !== null && this.isEdited;
  }

  get isEdited() {
    return comparable(this.details) !== comparable(this.saved);
  }

  get isSaving() {
    return this.#sent !== undefined;
  }

  /** Whether this is an edit to a label that needs no new answer to be saved. */
  get savesItself() {
    if (!this.saved || this.isInConflict) return false;
    return this.isEdited && (this.saved.pass === false || this.details.faults.length === 0);
  }

  /** @param {Partial<Details>} changes */
  edit(changes) {
    this.details = { ...this.details, ...changes };
    if (this.isEdited) sessionStorage.setItem(storageKey(this.annotator, this.id), JSON.stringify(this.details));
    else this.discard();
  }

  discard() {
    sessionStorage.removeItem(storageKey(this.annotator, this.id));
  }

  /** @param {Answer["pass"]} pass */
  async answer(pass) {
    await this.#savingEdits;
    // Faults go with the fail that is taken back. On any other plan, they suggest that the wrong key was pressed.
    const takesBackFail = this.saved?.pass === false && pass !== false;
    await this.#save(pass, takesBackFail ? [] : this.details.faults);
    if (takesBackFail) this.edit({ faults: [] });
  }

  /** Saves one edit at a time, so that each names the label that it replaces. */
  saveEdits() {
    const saveAll = async () => {
      while (this.saved && this.savesItself) await this.#save(this.saved.pass);
    };
    this.#savingEdits ??= saveAll().finally(() => {
      this.#savingEdits = undefined;
    });
    return this.#savingEdits;
  }

  /** A closing tab cannot wait for its turn, or for a reply. */
  saveEditsOnClose() {
    const { id, annotator, saved, details } = this;
    if (!saved || !this.savesItself) return;
    void saveLabel({ id, annotator, pass: saved.pass, ...details, replaces: this.#sent ?? saved }, { keepalive: true });
  }

  /** @param {Answer["pass"]} pass */
  async #save(pass, faults = this.details.faults) {
    const { id, annotator } = this;
    const answer = { pass, ...this.details, faults };
    if (pass !== false && answer.faults.length > 0) throw new Error(ONLY_A_FAIL);
    this.#sent = answer;
    try {
      this.isInConflict = !(await saveLabel({ id, annotator, ...answer, replaces: this.saved }));
      this.saved = this.isInConflict ? await this.#fetchSaved() : answer;
    } catch (cause) {
      throw new Error(`Not saved. ${/** @type {Error} */ (cause).message} Then give your answer again.`);
    } finally {
      this.#sent = undefined;
    }
    this.edit({});
    if (this.isInConflict) throw new Conflict();
  }

  async #fetchSaved() {
    const { plans } = await fetchProgress(this.annotator);
    return plans.find(({ id }) => id === this.id)?.answer ?? null;
  }
}

export const ONLY_A_FAIL = "Not saved: only a fail has faults. Press F, or clear the faults first.";

/** The plan was labelled elsewhere since this tab read it. */
export class Conflict extends Error {}

/** @type {(annotator: string, id: string) => boolean} */
export const hasDraft = (annotator, id) => sessionStorage.getItem(storageKey(annotator, id)) !== null;
