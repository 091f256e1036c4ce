// voirdire audit --judge module:agentevals-unordered.mjs --condition with-gt --probes form,meaning
import { matcher } from "./agentevals-matcher.mjs";

export default matcher("unordered");
