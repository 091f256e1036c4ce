import { chooseRecords } from "../../engine/grid.js";
import { type DataOptions, readDataset } from "../../formats/dataset.js";
import type { Probe } from "../../probes/probe.js";
import { hasSchemas, probePlan } from "../../probes/probe-plans.js";
import { probeRecordsOf } from "../../probes/probe-records.js";
import { PROBES } from "../../probes/probes.js";
import { InputError, type Warn } from "../../records/errors.js";
import type { Plan } from "../../records/plan.js";
import type { TaskRecord } from "../../records/record.js";
import { eachOfflineRecord } from "../../synth/offline/synthesize.js";

interface PoolOptions extends DataOptions {
  /** Paths of the user's own records. Default: synthesized ones. */
  data?: string[];
  /** How many may be synthesized, where no data is given. */
  count: number;
  seed: number;
  /** Use at most this many records. */
  limit?: number;
  /** Whether a wrong value counts as a fault. */
  values: boolean;
  warn: Warn;
}

/** The records on which probes are made, in seeded order. */
export class ProbePool {
  private readonly made = new Map<Probe, { plans: Plan[]; recordsTried: number }>();
  /** Most audits end early, so records are synthesized as they are needed. */
  private unmade: Generator<TaskRecord> | undefined;

  private constructor(
    private readonly loaded: TaskRecord[],
    readonly size: number,
    /** How many of the user's records cannot be probed, and what else the user should know of them. */
    readonly intake: { unfit: number; notes: string[] },
    private readonly options: PoolOptions,
  ) {}

  static async open(options: PoolOptions): Promise<ProbePool> {
    const { data, count, seed, limit } = options;
    if (!data?.length) return new ProbePool([], limit ?? count, { unfit: 0, notes: [] }, options);
    const dataset = await readDataset(data, { ...options, willScore: false });
    const { length } = dataset.records;
    if (length === 0) {
      throw new InputError("no records were found", { place: "--data", fix: "Name a file that has some." });
    }
    const { fit, notes } = probeRecordsOf(dataset, options);
    if (fit.length === 0) {
      const isOfTraces =
        dataset.plans.length > 0 || dataset.records.every(({ expectedFrom = "given" }) => expectedFrom !== "given");
      const check = isOfTraces ? [] : ['"voirdire synth --check FILE" says what is wrong with each.'];
      throw new InputError(`none of the ${length} records can be probed`, {
        place: "--data",
        fix: [...notes, ...check].join(" "),
      });
    }
    const chosen = chooseRecords(fit, { seed, limit });
    return new ProbePool(chosen, chosen.length, { unfit: length - fit.length, notes }, options);
  }

  /** Whether a check against the schemas has anything to go on, on every record. */
  get hasSchemas(): boolean {
    return this.loaded.every(hasSchemas);
  }

  /** Whether the records are successful runs. */
  get isOfTraces(): boolean {
    return this.loaded.some(({ trace }) => trace);
  }

  /** All of them, which may take some seconds to synthesize. */
  get records(): TaskRecord[] {
    this.growTo(this.size);
    return this.loaded;
  }

  /** The probes that a judge is held to. */
  get probes(): Probe[] {
    return PROBES.filter(({ kind }) => kind !== "value" || this.options.values);
  }

  /** The records that these plans were made on. */
  recordsOf(plans: Plan[]): TaskRecord[] {
    const used = new Set(plans.map(({ record }) => record));
    return this.loaded.filter(({ id }) => used.has(id));
  }

  /** The probe's plans on the first records that it fits, so that a rare probe reaches further into the pool. */
  plansOf(probe: Probe, count: number): Plan[] {
    const made = this.made.get(probe) ?? { plans: [], recordsTried: 0 };
    this.made.set(probe, made);
    while (made.plans.length < count && made.recordsTried < this.size) {
      this.growTo(made.recordsTried + 1);
      const plan = this.planOf(probe, this.loaded[made.recordsTried++] as TaskRecord);
      if (plan) made.plans.push(plan);
    }
    return made.plans.slice(0, count);
  }

  planOf(probe: Probe, record: TaskRecord): Plan | undefined {
    return probePlan(probe, record, { seed: this.options.seed });
  }

  private growTo(wanted: number): void {
    while (this.loaded.length < wanted) {
      this.unmade ??= eachOfflineRecord({ count: this.size, seed: this.options.seed });
      this.loaded.push(this.unmade.next().value);
    }
  }
}
