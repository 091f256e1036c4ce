# AgentJudgeBench (arXiv:2608.26623), the per-metric baseline: Prometheus-2, asked once for each metric on a scale of 1-5.
#
#   voirdire run paper-per-metric.yaml --dry-run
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

judges:
  - name: prometheus-2
    model: "compatible:prometheus-eval/prometheus-7b-v2.0"
    baseUrl: "http://localhost:8000/v1"
    price: { input: 0, output: 0 }
    temperature: 0.15 # our choice: that of the paper's other open judges
    maxTokens: 1024

# Our wording. We found no prompt file of the authors' for this judge, so this study is always a replication. To try
# another wording, copy prompts/per-metric.md from the package, edit it and give its path here.
rubrics: [per-metric]

conditions: [with-gt, without-gt]
reference: positional
seed: 1
