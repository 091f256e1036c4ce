import { capitalized } from "../../../records/phrases.js";
import type { Block } from "../../../report/report.js";
import { isLeftOut } from "../../../table/context.js";
import type { Summary } from "../../../table/summary.js";

export function leftOutBlocks({ analyses, judges }: Summary): Block[] {
  const items = Object.entries<object>({ ...analyses }).flatMap(([key, result]) => {
    const name = capitalized(key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
    return isLeftOut(result) ? [`${name}: ${result.leftOut}`] : [];
  });
  return items.length > 0 && judges.length > 0 ? [{ kind: "list", items }] : [];
}
