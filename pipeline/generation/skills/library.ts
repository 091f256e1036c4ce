import type { TaskRecord } from "../../records/record.js";
import type { Skill, StudySkill } from "../../records/skill.js";
import { inHashOrder } from "../../stats/random.js";

/** The skills of a study and of its worlds, as they stand to each record. */
export class SkillLibrary {
  private readonly all: Skill[];
  private readonly menus = new WeakMap<TaskRecord, Skill[]>();

  /** `records` are all of the study's, so that a limit or a shard does not change what any one of them is offered. */
  constructor(
    private readonly listed: StudySkill[],
    records: TaskRecord[],
    private readonly seed: number,
  ) {
    this.all = distinct([...listed, ...records.flatMap(({ world }) => world?.skills ?? [])]);
  }

  rightFor(record: TaskRecord): Skill[] {
    return distinct([...(record.world?.skills ?? []), ...this.listed.filter((skill) => isRight(skill, record))]);
  }

  /** The same for every generator, difficulty and trial. */
  wrongFor(record: TaskRecord): Skill | undefined {
    const right = this.rightFor(record);
    return this.menuFor(record).find((skill) => !right.some(({ name }) => name === skill.name));
  }

  /** The right skills and the others, each name once, in an order that is drawn for the record. */
  menuFor(record: TaskRecord): Skill[] {
    let menu = this.menus.get(record);
    if (!menu) {
      const right = this.rightFor(record);
      const others = this.all.filter(({ text }) => !right.some((skill) => skill.text === text));
      const byName = new Map([...others, ...right].map((skill) => [skill.name, { id: skill.name, skill }]));
      menu = inHashOrder([...byName.values()], this.seed, "skills", record.id).map(({ skill }) => skill);
      this.menus.set(record, menu);
    }
    return menu;
  }
}

function isRight({ records, domains }: StudySkill, { id, domain }: TaskRecord): boolean {
  if (!records && !domains) return true;
  return Boolean(records?.includes(id) || (domain !== undefined && domains?.includes(domain)));
}

/** Several worlds may each hold a copy of one skill. */
function distinct(skills: Skill[]): Skill[] {
  return [...new Map(skills.map((skill) => [`${skill.name}\n${skill.text}`, skill])).values()];
}
