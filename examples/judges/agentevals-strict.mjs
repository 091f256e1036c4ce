// voirdire audit --judge module:agentevals-strict.mjs --condition with-gt --probes form,meaning
import { matcher } from "./agentevals-matcher.mjs";

export default matcher("strict");
