import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readSkills } from "../../pipeline/formats/skills.js";
import { readChoice } from "../../pipeline/generation/skills/choose.js";
import { scratch } from "../support/files.js";

const skill = (head: string, text = "Look it up.") => `---\n${head}\n---\n\n${text}\n`;

describe("reading skills", () => {
  it("takes both layouts, names a skill after its path, and skips what is no skill", () => {
    const folder = scratch({
      "paging/SKILL.md": skill("name: on-call\ndescription: >\n  Who to\n  page.\nlicense: MIT", "One.\n\n---\nTwo."),
      "paging/notes.md": "Not read.",
      "refunds.md": `\ufeff${skill("description: Money back.").replaceAll("\n", "\r\n")}`,
      "README.md": "About these.",
      ".git/config": "",
    });
    const paging = { name: "on-call", description: "Who to page.", text: "One.\n\n---\nTwo." };
    const refunds = { name: "refunds", description: "Money back.", text: "Look it up." };
    expect(readSkills(folder)).toEqual([paging, refunds]);
    expect(readSkills(join(folder, "paging"))).toEqual([paging]);
    expect(readSkills(join(folder, "refunds.md"))).toEqual([refunds]);
  });

  it.each([
    [{ "a.md": "Just text." }, /a\.md:1: a skill opens with front matter/],
    [{ "a.md": "---\ndescription: x\nText" }, /a\.md:1: the front matter is never closed/],
    [{ "a.md": skill("name: a") }, /a\.md:2.*description/],
    [{ "a.md": skill("description: x", "") }, /a\.md: the skill has no text/],
    [{ "a/notes.md": "x" }, /a: this folder has no SKILL\.md/],
    [{ "a.md": skill("description: x"), "b.md": skill("name: a\ndescription: y") }, /b\.md: .*a\.md is called "a" too/],
  ])("names the place of a fault in %j", (files, message) => {
    expect(() => readSkills(scratch(files))).toThrow(message);
  });
});

describe("reading a choice", () => {
  const menu = ["refunds", "paging"].map((name) => ({ name, description: "", text: "" }));
  it.each([
    ['{"skill": "refunds"}', menu[0]],
    ['<think>{"skill": "refunds"}?</think>```json\n{"skill": "Paging"}\n```', menu[1]],
    ["`paging`.", menu[1]],
    ['{"skill": null}', "none"],
    ["None.", "none"],
    ['{"skill": "billing"}', "unreadable"],
    ['{"skill": "refunds"} or {"skill": "paging"}', "unreadable"],
    ["I would not load refunds.", "unreadable"],
    ["", "unreadable"],
  ])("reads %j", (text, choice) => {
    expect(readChoice({ ending: "complete", text }, menu)).toBe(choice);
  });

  it("reads nothing from a reply that was cut off", () => {
    expect(readChoice({ ending: "truncated", text: '{"skill": "refunds"}' }, menu)).toBe("unreadable");
  });
});
