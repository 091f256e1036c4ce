import { describe, expect, it } from "vitest";
import { paperModelOf } from "../../pipeline/jobs/grid/paper/models.js";

describe("telling the paper's models", () => {
  it.each([
    ["smollm3_3b", "smollm3-3b"],
    ["llama_3_1_8b_instruct", "llama-3.1-8b"],
    ["llama_3_3_70b_instruct", "llama-3.3-70b"],
    ["gpt_5_4", "gpt-5.4"],
    ["judge_gpt_oss_120b", "gpt-oss-120b"],
    ["claude_large", "claude-sonnet-4.5"],
    ["gemini_2_5_pro", "gemini-2.5-pro"],
    ["prometheus2_7b", "prometheus-2"],
    ["ollama:qwen3:32b", "qwen3-32b"],
    ["ollama:llama3.1:8b", "llama-3.1-8b"],
    ["compatible:meta-llama/Meta-Llama-3.1-8B-Instruct", "llama-3.1-8b"],
    ["openrouter:openai/gpt-oss-20b", "gpt-oss-20b"],
    ["anthropic:claude-sonnet-4-5-20250929", "claude-sonnet-4.5"],
    ["openai:gpt-5.4-2026-03-05", "gpt-5.4"],
  ])("knows %s", (name, model) => expect(paperModelOf({ name })).toBe(model));

  it.each([
    "openai:gpt-5.4-mini",
    "gpt-5",
    "gpt-54",
    "gemini-2.5-flash",
    "gemini-2.5-pro-preview-03-25",
    "claude-sonnet-4",
    "llama-3.1-70b",
    "qwen3-8b",
    "qwq-32b-preview",
    "ollama:qwq",
    "Qwen/Qwen3-32B-AWQ",
    "prometheus-8x7b-v2.0",
    "simulated:gpt-5.4",
    "simulated/gpt-5.4",
    "constructor",
  ])("takes %s for none of them", (name) => expect(paperModelOf({ name })).toBeNull());

  it("believes the spec over the name, unless the spec is only a deployment's label", () => {
    const specs = ["openai:gpt-5.4-mini", "azure:gpt-4o", "simulated:careful", "gemini:gemini-2.5-pro", "azure:judge"];
    expect(specs.map((spec) => paperModelOf({ name: "gpt-5.4", spec }))).toEqual([
      null,
      null,
      null,
      "gemini-2.5-pro",
      "gpt-5.4",
    ]);
  });
});
