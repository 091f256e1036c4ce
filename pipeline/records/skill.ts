/** Written know-how that a generator may be given. No judge sees it. */
export interface Skill {
  name: string;
  /** All that an agent sees of it before loading it. */
  description: string;
  text: string;
}
