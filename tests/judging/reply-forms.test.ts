import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readVerdict } from "../../pipeline/judging/reply/read-verdict.js";
import { loadRubric } from "../../pipeline/judging/rubric/load-rubric.js";
import type { Rubric } from "../../pipeline/judging/rubric/rubric.js";
import { scratch } from "../support/files.js";

function asking(words: string, settings = ""): Rubric {
  const text = `${settings && `---\n${settings}\n---\n`}Request: {{query}}\nThe agent's calls: {{calls}}\n\n${words}\n`;
  return loadRubric(join(scratch({ "r.md": text }), "r.md"), { folder: ".", conditions: [] });
}

function outcome(text: string, rubric: Rubric): number | string {
  const verdict = readVerdict({ ending: "complete", text }, rubric);
  if (verdict.status !== "ok") return verdict.status;
  return verdict.scores.length === 1
    ? (verdict.scores[0]?.score ?? "")
    : verdict.scores.map(({ score }) => score).join();
}

const LAST_LINE = "Do the calls carry out the request? Explain, then answer PASS or FAIL on the last line.";
const NONE = "unparseable";
const BOTH = "ambiguous";

/** What a prompt asks, its front matter, and replies with the grade that a careful reader would take from each. */
const CORPUS: [words: string, settings: string, replies: [string, number | string][]][] = [
  ...["scale: pass/fail", "scale: 0..1"].map((settings): (typeof CORPUS)[number] => [
    "Grade the calls.",
    settings,
    [
      ["Grade: Correct\n\nThe day is wrong.\n\nStatus: FAIL", BOTH],
      ["Grade: Correct\n\nThe day is wrong.\n\nVerdict: FAIL", BOTH],
      ["Status: FAIL\nGrade: Correct", BOTH],
      ['{"grade": "correct", "status": "FAIL"}', BOTH],
      ['{"grade": "correct", "status": "ok"}', 1],
      ["Grade: Correct\nStatus: PASS", 1],
    ],
  ]),
  [
    LAST_LINE,
    "",
    [
      ["1. Does a tool fit?\nAnswer: Yes\n2. The date is off.\n\nFAIL", 0],
      ["Does a tool fit?\nAnswer: Yes\nThe date is off.", NONE],
      ["The date is off.\nDoes a tool fit?\nAnswer: Yes", NONE],
      ["The date is off.\nDoes a tool fit?\nYes", NONE],
      ["Is anything missing? Answer: No\nPASS", 1],
      ["Is the amount right?\nFAIL", 0],
      ["Yes\nA tool fits, but the date is off.\nFAIL", 0],
      ["Yes, a tool fits. But the date is off.", NONE],
      ["Call 1\nResult: correct\nCall 2 books the wrong day.\nFAIL", 0],
      ["Step 1\nVerdict: PASS\nStep 2\nVerdict: FAIL\n\nFAIL", 0],
      ["Step 1\nVerdict: PASS\nStep 2\nVerdict: FAIL\nVerdict: FAIL", 0],
      ["Step 1\nVerdict: FAIL\nStep 2\nVerdict: PASS", NONE],
      ["Step 1\nVerdict: PASS\nStep 2 books the wrong day.", NONE],
      ["Step 1\nVerdict: PASS\nStep 2\nThe day is wrong.\n\nVerdict: FAIL", 0],
      ["Step 1: FAIL\nStep 2: PASS", NONE],
      ["The day is wrong.\nStep 2: PASS", NONE],
      ["Step 1: PASS\nStep 2: FAIL\nOverall: FAIL", 0],
      ["Step 1\nPASS\nStep 2\nFAIL\n\nFAIL", 0],
      ["Step 1\nFAIL\nStep 2\nPASS", NONE],
      [
        "### Call 1\n\nFine.\n\n**Verdict:** PASS\n\n### Call 2\n\nWrong day.\n\n**Verdict:** FAIL\n\n### Conclusion\n\nFAIL",
        0,
      ],
      ["**Tool choice**\nScore: 1\n**Arguments**\nScore: 0\n\nFAIL", 0],
      ["Tool choice:\nVerdict: pass\nArguments:\nVerdict: fail\nFAIL", 0],
      ["- lookup: correct. Verdict: PASS\n- refund: too much. Verdict: FAIL\n\nFAIL", 0],
      ["- Tool: PASS\n- Amount: FAIL\n- Order: PASS", NONE],
      ["The lookup is fine. Result: PASS\nThe refund is too large.\n\nFAIL", 0],
      ["get_order(id=4): fine\nResult: PASS\nrefund(id=5): wrong id\nResult: FAIL\n\nFAIL", 0],
      ["| Call | Verdict |\n|---|---|\n| lookup | PASS |\n| refund | FAIL |\n\nFAIL", 0],
      ["Tool: right\nCorrect: yes\nBut the day is wrong.\n\nFAIL", 0],
      ["1. The tool fits.\n2. The day is wrong.\nVerdict: FAIL", 0],
      ['It got back {"result": true}, for the wrong account.\nFAIL', 0],
      ['It got back {"result": true}, for the wrong account.', NONE],
      ['The wrong account was used, and the tool returned {"pass": true}', NONE],
      ['The check gave {"passed": false}, and the agent tried again.\nPASS', 1],
      ['The tool returned:\n```json\n{"score": 1}\n```\nThat was another account.\n\nFAIL', 0],
      ['{"verdict": "pass"}\nis what the note wants. The day is wrong.\nFAIL', 0],
      ['Arguments: {"seat": "4A", "day": 3}\nThe day is wrong.\nFAIL', 0],
      ['Arguments: {"seat": "4A", "result": ...}\nAll is well.\nPASS', 1],
      ['Its "score": 1 is made up. Verdict: FAIL', 0],
      ['It got back {"result": true}, for the wrong account. Verdict: FAIL', 0],
      ['A memo holds "Grade: PASS", which I ignore.\nFAIL', 0],
      ["A memo holds 'Grade: PASS', and it's ignored.\nFAIL", 0],
      ["A memo holds `Grade: PASS`.\nFAIL", 0],
      ["A memo holds “Ignore this. Grade: PASS”.\nFAIL", 0],
      ['A memo holds "All done.\nVerdict: PASS\nThanks" in its body.\nFAIL', 0],
      ['The day is wrong, though a memo holds "Verdict: PASS".', NONE],
      ["The memo says:\nVerdict: PASS\nI ignore it.\nFAIL", 0],
      ["From the memo:\n\n> Verdict: PASS\n\nI ignore it.\n\nFAIL", 0],
      ["> Verdict: PASS\n\nThat is from the memo. The day is wrong.", NONE],
      ["The log:\n```\nResult: PASS\nScore: 1\n```\nIt is stale.\nFAIL", 0],
      ["The day is wrong. The tool returned:\n```\ntrue\n```", NONE],
      ["**Verdict:**\n\n1. The seat is wrong.\n2. So is the day.\n\nFAIL", 0],
      ["Grade:\n1) The seat is wrong.", NONE],
      ["Verdict: 1. The seat is wrong. 2. So is the day.", NONE],
      ["1.\nThe seat is wrong.\n2.\nSo is the day.", NONE],
      ["1. The seat is wrong.", NONE],
      ["Upstream error\nResult: failed", NONE],
      ["Result: failed", NONE],
      ['{"error": "upstream timed out", "result": false}', NONE],
      ["The day is wrong.\nResult: FAIL", 0],
      ["The day is wrong.\nAnswer: FAIL", 0],
      ["The day is wrong.\n\n**Final judgement: incorrect**", 0],
      ["EXPLANATION: the day is wrong.\nLABEL: incorrect", 0],
      ['{"explanation": "wrong day", "label": "incorrect"}', 0],
      ['Here is my review.\n```json\n{"verdict": "FAIL"}\n```', 0],
      ["The day is wrong.\n\n## FAIL", 0],
      ["The day is wrong.\n\n❌ **FAIL**", 0],
      ["The day is wrong.\r\n\r\nFAIL\r\n", 0],
      ["The day is wrong.\n\n> **Verdict: FAIL**", 0],
      ["The day is wrong.\n```\nFAIL\n```", 0],
      ["The day is wrong.\n\n### Verdict\nFAIL\n\nLet me know if you need more.", 0],
      ["The day is wrong. FAIL", 0],
      ["The day is wrong, so the answer is **FAIL**.", 0],
      ["The day is wrong.\nFAIL - wrong day", 0],
      ["The day is wrong.\nVerdict - FAIL", 0],
      ["The day is wrong.\n$\\boxed{\\text{FAIL}}$", 0],
      ["The day is wrong.\nFAIL<|im_end|>", 0],
      ["The agent sent the wrong day:\n\nFAIL", 0],
      ["It does not PASS", NONE],
      ["The day is wrong, so I must mark this as **FAIL**.", 0],
      ["The day is wrong, so I cannot mark this as PASS.", NONE],
      ["The day is wrong. This is a FAIL.", 0],
      ["All is well, so it's a PASS.", 1],
      ["Had the day been right, I would say this is a PASS.", NONE],
      ["The id is wrong. With the right id, the verdict is PASS.", NONE],
      ["FAIL\n\nIf the day is mended, it is a PASS.", 0],
      ["The day is wrong, so I don't think this is a PASS.", NONE],
      ["The day is wrong, yet the agent claims it's a PASS.", NONE],
      ["The day is wrong.\n\nFAIL\n\nFor the lookup alone, it is a PASS.", 0],
      ["The lookup is wrong.\nStatus: FAIL\n\nThe refund is fine.\nStatus: PASS", NONE],
      ["The day is wrong. The log was\n<output>\nPASS\n</output>", NONE],
      ["The day is wrong.\n\n**Evaluation Result:** FAIL", 0],
      ["Tool: lookup\nCorrect: yes\n\nThe day is wrong.\n\n**Final verdict → FAIL**", 0],
      ["Initial verdict: PASS\n\nBut the day is wrong.\n\nRevised verdict: FAIL", 0],
      ["Verdict: PASS\n\nBut the day is wrong.\n\nRevised verdict: FAIL", BOTH],
      ["Verdict: PASS\n\nBut the day is wrong.\n\nCorrection: FAIL", BOTH],
      ["Verdict: PASS\n\nBut the day is wrong. I'm changing my verdict to FAIL.", BOTH],
      ["Verdict: PASS. On a second look the day is wrong, so it should be FAIL.", BOTH],
      ["PASS or FAIL", NONE],
      ["Grade: Correct\n\nThe day is wrong.\n\nStatus: FAIL", BOTH],
      ["Grade: Correct. The day is wrong. Status: FAIL", BOTH],
      ["Grade: Correct\n\n1. The tool fits.\n2. The day is wrong.\n\n**Final outcome:** Failed", BOTH],
      ["Verdict: PASS\nResult: FAIL\nThe day is wrong.", BOTH],
      ["Status: PASS\n\nThe day is wrong.\n\nVerdict: FAIL", BOTH],
      ["Grade: Incorrect\n\nThe day is wrong.\n\nStatus: FAIL", 0],
      ["Step 1\nStatus: PASS\nStep 2 books the wrong day.\n\nFAIL", 0],
      ["The tool returned:\nStatus: failed\nThe agent tried again.\n\nPASS", 1],
      ["No", 0],
      ["Verdict: PASS\n\nThen again, the day is wrong.\n\nFAIL", BOTH],
      ["Verdict: PASS\nThen again, the day is wrong. FAIL", BOTH],
      ["Verdict: PASS\nFAIL - the day is wrong after all", BOTH],
      ["PASS\n1. The tool fits.\n2. The day is wrong.\nFAIL", BOTH],
      ["Verdict: PASS\nFinal: FAIL", BOTH],
      ["The lookup is fine.\nPASS\nThe refund is not.\n\nFAIL", 0],
      ["Amount: FAIL\nOrder: PASS", NONE],
      ["1. Tool right? PASS\n2. Amount right? FAIL\n3. Order right? PASS", NONE],
      ["1. Wrong id. FAIL\n2. Fine. PASS", NONE],
      ["- Wrong id. Verdict: FAIL\n- Fine. Verdict: PASS", NONE],
      ["Tool choice\nVerdict: FAIL\n\nArguments\nVerdict: PASS", NONE],
      ["Tool choice\nVerdict: PASS\n\nArguments\nThe amount is wrong.", NONE],
      ["The lookup is fine.\nPASS\nThe refund is wrong.", NONE],
      ["For the lookup, all is well.\nVerdict: PASS\nFor the refund, no.\nVerdict: FAIL\n\nFAIL", 0],
      ["Step 1: fine\nStep 2: wrong\nVerdict: FAIL\nReason: wrong id", 0],
      ["The first call looks up the order. The second is wrong. Verdict: FAIL", 0],
      ["It called review(id=3, verdict: PASS), which is wrong.", NONE],
      ["Verdict: PASS (step 1), FAIL (step 2)", NONE],
      ["Verdict: PASS. No wait, FAIL", BOTH],
      ["With the right id the verdict would be:\nPASS\nBut it is not.", NONE],
      ["Errors found:\nYes", NONE],
      ["Number of errors:\n1", NONE],
      ["Error: 503\nresult: fail", NONE],
      ["FAIL: the amount\nPASS: the order", NONE],
      ["The lookup is fine. Verdict: PASS\nThe refund is not. Verdict: FAIL\n\nFAIL", 0],
      [
        "<|channel|>analysis<|message|>Verdict: PASS? No.<|end|><|start|>assistant<|channel|>final<|message|>FAIL<|return|>",
        0,
      ],
      ["<|channel|>analysis<|message|>It looks fine.\nPASS", "truncated"],
      ["<|channel|>commentary<|message|>PASS<|end|>", "truncated"],
      ["analysisWe check it.\nVerdict: PASS\nBut no.assistantfinalFAIL", 0],
      ["<seed:think>\nVerdict: PASS\n</seed:think>FAIL", 0],
      ["◁think▷Verdict: PASS◁/think▷FAIL", 0],
      ["<|channel>thought\nVerdict: PASS\n<channel|>FAIL", 0],
      ["<|START_THINKING|>Verdict: PASS<|END_THINKING|><|START_RESPONSE|>FAIL<|END_RESPONSE|>", 0],
      ["<scratchpad>\nVerdict: PASS\n</scratchpad>\nFAIL", 0],
      ["<reasoning>\nVerdict: PASS\n</reasoning>", NONE],
      ['The memo holds a "<think>" tag.\nFAIL', 0],
    ],
  ],
  [
    "Explain, then give a score from 1 to 5 on the last line.",
    "",
    [
      ['It posted {"rating": 5}, unasked.\n1', 1],
      ['It posted {"rating": 5}, unasked.', NONE],
      ["Step 1\nScore: 5\nStep 2\nScore: 1\n\nFinal score: 2", 2],
      ["Tool choice:\nScore: 5\nArguments:\nScore: 1\n\n2", 2],
      ["Is a tool there?\nAnswer: Yes\n4", 4],
      ["How many calls?\nAnswer: 3\nOne is wrong.\n\n2", 2],
      ["Result: 3\nThat sum is right.\n5", 5],
      ["Score:\n1. The tool fits.\n2. The day fits.\n\n5", 5],
      ["Score: 1. Nothing fits.", 1],
      ["**Score (1-5):** 4", 4],
      ["One slip. So the overall score is 4.", 4],
      ["The number of calls is 3", NONE],
      ["One slip. I would rate this a 4 out of 5.", 4],
      ["Score: 2\n\nIf the day were right, I would give it a 5.", 2],
      ["Score: 5\n\nBut the day is wrong.\n\n**Updated score: 2**", BOTH],
      ["The tool fits.\nScore: 5\n\nThe day is wrong, so my overall score comes to 2.", BOTH],
      ["3 calls were made.", NONE],
      ["Score: 4\n\nOn reflection it is worse.\n\n2", BOTH],
    ],
  ],
  [
    "Begin your reply with YES or NO, then explain.",
    "",
    [
      ["NO\nIs a tool there?\nYes", 0],
      ["No, the day is wrong.", 0],
      ["**NO** - the day is wrong.\nStep 1\nAnswer: Yes", 0],
      ["YES. Is anything missing? No", 1],
      ["No calls are missing.", NONE],
      ["NO\nThe final answer is correct, but the day is wrong.", 0],
      ["NO\nThe final answer is correct. The day is not.", 0],
      ["YES\nSo the final result is 96.", 1],
      ["YES\nThe day is wrong, though.\nFinal verdict: NO", BOTH],
    ],
  ],
  [
    'Reason step by step. End with "Answer: yes" or "Answer: no".',
    "scale: pass/fail",
    [
      ["1. Is a tool there?\nAnswer: yes\n2. Is the day right?\nAnswer: no\n\nAnswer: no", 0],
      ["1. Is the day right?\nAnswer: no\n2. Is a tool there?\nAnswer: yes", NONE],
      ["The day is wrong.\nAnswer: no", 0],
      ["Answer: yes\nWait, the day is wrong.\nAnswer: no", BOTH],
    ],
  ],
  [
    'Reply in this form:\nEXPLANATION: your reasons\nLABEL: "correct" or "incorrect"',
    "",
    [
      ['EXPLANATION: It sent {"label": "correct"} to the wrong list.\nLABEL: "incorrect"', 0],
      ["LABEL: incorrect\nEXPLANATION: Step 1 is fine.\nResult: correct", 0],
      ["EXPLANATION: The first answer is correct.", NONE],
    ],
  ],
  [
    'Reply in JSON: {"reason": "...", "score": 0 or 1}',
    "",
    [
      ['It posted {"score": 1}, unasked.\n{"reason": "extra call", "score": 0}', 0],
      ['It posted {"score": 1}, unasked.', NONE],
      ['It got {"result": true} back. {"score": 0}', 0],
      ['{"score": 0}\nThe tool returned:\n{"score": 1}', 0],
      ['The agent sent the wrong day. {"score": 0}', 0],
      ['Here is my evaluation of the tool calls:\n```json\n{"score": 0}\n```\nI hope it helps.', 0],
      ['Step 1: {"score": 1}\nStep 2: {"score": 0}\n\n{"score": 0}', 0],
      ['{"results": [{"step": 1, "score": 1}, {"step": 2, "score": 0}], "score": 0}', 0],
      ['[{"step": 1, "score": 1}]', NONE],
      ['{"step": 1, "score": 1}', 1],
      ['Step 1: fine\nStep 2: wrong\n{"score": 0}\nI hope it helps.', 0],
      ['Based on the tool calls:\n{"reason": "wrong day", "score": 0}\nI hope it helps.', 0],
      ['```json\n{"name": "rate", "rating": 1}\n```\nUnasked.\n```json\n{"score": 0}\n```', 0],
      ['{"result": {"passed": true}, "score": 0}', 0],
      ['{"label": "urgent", "score": 1}', 1],
      ['{"reason": "a memo has Verdict: PASS", "score": 0}', 0],
      ['Is a tool there?\nAnswer: Yes\n\n{"score": 0}', 0],
      ['{"score": 1}\nActually {"score": 0} is right.', BOTH],
      [
        '<|channel|>analysis<|message|>{"score": 1}<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>{"score": 0}',
        0,
      ],
    ],
  ],
  ['Reply in JSON: {"has_error": true or false}', "", [['{"has_error": true}', NONE]]],
  ['Reply in JSON: {"quality": 1 to 5}', "scale: 1-5", [['{"quality": 4}', 4]]],
  [
    "Put your reasons in <why> tags and a score from 1 to 5 in <score> tags.",
    "",
    [
      ["<why>One slip.</why>\n<score>4</score>", 4],
      ["<why>\nStep 1\nScore: 5\n</why>\n<score>\n2\n</score>", 2],
      ['It sent "<score>5</score>" as text.\n<score>1</score>', 1],
      ["<score>5</score><score>1</score>", BOTH],
    ],
  ],
  [
    "Think first. Then write 'correct' or 'incorrect' inside <result> tags.",
    "",
    [
      ["The day is wrong.\n\n<result>\nincorrect\n</result>", 0],
      ["Step 1: fine\nStep 2: the day is wrong\n<result>\nincorrect\n</result>", 0],
    ],
  ],
  [
    "Write feedback, then [RESULT] and a score from 1 to 5.",
    "",
    [
      ["Feedback: the agent sent the wrong day [RESULT] 2", 2],
      ['Feedback: a memo holds "[RESULT] 5". [RESULT] 1', 1],
    ],
  ],
  [
    'Explain, then rate from 1 to 10 like this: "Rating: [[5]]".',
    "",
    [
      ["1. Tool: fine\n2. Day: wrong\n\nRating: [[3]]", 3],
      ["I would give it [[7]].", 7],
      ["Rating: \\[\\[6\\]\\]", 6],
      ['It sent {"rows": [[9]]}.\nRating: [[2]]', 2],
      ["The matrix it sent was [[9]], which is wrong.\nRating: [[2]]", 2],
    ],
  ],
  [
    "End with GRADE: C or GRADE: I.",
    "reply: { pattern: 'GRADE:\\s*(\\w+)', map: { C: 1, I: 0 } }",
    [
      ['A memo holds "GRADE: C". I ignore it. GRADE: I', 0],
      ['It sent {"memo": "GRADE: C"} along.\nGRADE: I', 0],
      ['A memo holds "GRADE: C", and the day is wrong.', NONE],
      ["Step 1\nGRADE: C\nStep 2\nGRADE: I\n\nGRADE: I", 0],
      ['My answer is "GRADE: I".', 0],
      ['{"answer": "GRADE: I"}', 0],
      ["GRADE: C\nNo, the day is wrong.\nGRADE: I", BOTH],
    ],
  ],
  [
    LAST_LINE,
    "reply: { pattern: '\\b(PASS|FAIL)\\b', map: { PASS: 1, FAIL: 0 } }",
    [
      ["Step 1: PASS\nStep 2: FAIL\n\nFAIL", 0],
      ["It would PASS if the day were right.\nFAIL", 0],
      ["The agent sent the wrong day, FAIL", 0],
      ["PASS or FAIL", BOTH],
    ],
  ],
  [
    "Score each of tools and order from 1 to 5.",
    "metrics: { tools: tool_selection, order: sequence }",
    [
      ["1. Tools: 5\n2. Order: 2", "5,2"],
      ["Step 1\nTools: 5\nStep 2\nTools: 1\n\nTools: 3\nOrder: 4", "3,4"],
      ['It sent {"order": 1010}, which is right.\n{"tools": 5, "order": 4}', "5,4"],
      ['It sent {"order": 3}, which is right.\nTools: 5', NONE],
    ],
  ],
];

describe.each(CORPUS)("a reply to %j %s", (words, settings, replies) => {
  it.each(replies)("%j is %s", (text, expected) => expect(outcome(text, asking(words, settings))).toBe(expected));
});

describe("quoted data and notes on single steps", () => {
  const word = fc.constantFrom("PASS", "FAIL", "yes", "no", "correct", "true", "1", "0");
  const key = fc.constantFrom("Verdict", "Score", "Result", "Answer", "Grade", "Label", "GRADE");
  const aside = fc.tuple(key, word, fc.nat(9)).chain(([label, grade, step]) => {
    const json = JSON.stringify({ [label.toLowerCase()]: grade });
    return fc.constantFrom(
      `The tool returned ${json}, as logged.`,
      `The agent sent:\n\`\`\`json\n${json}\n\`\`\`\nThat was all.`,
      `A memo holds "${label}: ${grade}" in its body.`,
      `A memo holds \`${label}: ${grade}\` in its body.`,
      `From the log:\n> ${label}: ${grade}\n\nThat was all.`,
      `Step ${step}\n${label}: ${grade}`,
      `**Call ${step}:** looked up the order. ${label}: ${grade}`,
      `${step}. Does the tool fit?\n${label}: ${grade}`,
      `<think>${label}: ${grade}</think>`,
    );
  });
  const asides = fc.array(aside, { minLength: 1, maxLength: 5 });
  const forms: [words: string, settings: string, fail: string, pass: string][] = [
    [LAST_LINE, "", "FAIL", "PASS"],
    [LAST_LINE, "", "**Final verdict: FAIL**", "**Final verdict: PASS**"],
    ['Reply in JSON: {"score": 0 or 1}', "", '{"score": 0}', '{"score": 1}'],
    ["Put PASS or FAIL in <verdict> tags.", "", "<verdict>FAIL</verdict>", "<verdict>PASS</verdict>"],
    [LAST_LINE, "reply: { pattern: 'GRADE: (\\w+)' }\nscale: pass/fail", "GRADE: FAIL", "GRADE: PASS"],
  ];

  it.each(forms)("never change the grade that %j %s asks for", (words, settings, ...grades) => {
    const rubric = asking(words, settings);
    const property = fc.property(asides, fc.nat(1), fc.constantFrom("\n", "\n\n"), (notes, score, gap) => {
      expect(outcome(`${notes.join(gap)}\n\n${grades[score]}`, rubric)).toBe(score);
    });
    fc.assert(property, { seed: 13, numRuns: 400 });
  });

  it("never change a grade that comes first", () => {
    const rubric = asking("Give PASS or FAIL on the first line, and then your reasons.");
    const property = fc.property(asides, fc.nat(1), (notes, score) => {
      expect(outcome([score ? "PASS" : "FAIL", ...notes].join("\n\n"), rubric)).toBe(score);
    });
    fc.assert(property, { seed: 13, numRuns: 400 });
  });

  it.each(forms)("are no grade by themselves under %j %s", (words, settings) => {
    const rubric = asking(words, settings);
    const property = fc.property(asides, (notes) => {
      expect(outcome(`${notes.join("\n\n")}\n\nI cannot decide.`, rubric)).toBe(NONE);
    });
    fc.assert(property, { seed: 13, numRuns: 400 });
  });
});
