# AgentJudgeBench (arXiv:2608.26623), the main grid: five generators and six judges, with and without ground truth.
#
#   voirdire run paper.yaml --dry-run
#
# Guide: docs/studies.md. Give all the paper's studies one --store file, and no reply is paid for twice.
# Our choices throughout: the seed, the limits on output tokens, and one local server, taken to cost nothing.

# Synthesized, in the paper's number and mix of topologies. For the released records, download
# huggingface.co/datasets/ServiceNow-AI/AgentJudgeBench and use:
# records: AgentJudgeBench/data/main/records.jsonl
records: { synth: { count: 3808 } }
difficulties: [easy, medium, hard]

# We could not find whether SmolLM3 and Qwen3 thought before planning. Our choice is the server's default.
# With the released records you can judge the authors' own plans. Replace each entry with one like:
#   - { plans: AgentJudgeBench/data/smollm3_3b }
generators:
  - name: smollm3-3b
    model: "compatible:HuggingFaceTB/SmolLM3-3B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0
  - name: llama-3.1-8b
    model: "compatible:meta-llama/Llama-3.1-8B-Instruct"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0
  - name: qwen3-32b
    model: "compatible:Qwen/Qwen3-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0
  - name: llama-3.3-70b
    model: "compatible:meta-llama/Llama-3.3-70B-Instruct"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0
  - name: gpt-5.4
    model: "openai:gpt-5.4"
    temperature: 0
    thinking: false # our choice: OpenAI takes a temperature only without reasoning

# The hosted judges run at their providers' defaults, as in the paper.
judges:
  - name: gpt-oss-20b
    model: "compatible:openai/gpt-oss-20b"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    maxTokens: 8192
  - name: qwq-32b
    model: "compatible:Qwen/QwQ-32B"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    thinking: true
    maxTokens: 8192
  - name: gpt-oss-120b
    model: "compatible:openai/gpt-oss-120b"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15
    maxTokens: 8192
  - name: claude-sonnet-4.5
    model: "anthropic:claude-sonnet-4-5"
  - name: gemini-2.5-pro
    model: "gemini:gemini-2.5-pro"
  - name: gpt-5.4
    model: "openai:gpt-5.4"

# Our wording. For the authors' prompt files, list authors.md here instead, a file that holds only:
#   ---
#   conditions: { with-gt: judge_with_gt.txt, without-gt: judge_no_gt.txt }
#   ---
rubrics: [structured]

conditions: [with-gt, without-gt]
reference: positional
seed: 1
