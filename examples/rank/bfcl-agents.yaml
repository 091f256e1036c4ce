# Twelve models whose outputs the Berkeley Function Calling Leaderboard has published. Each name is a file's stem.
agents:
  - name: NousResearch_Hermes-2-Pro-Llama-3-8B
    description: Hermes 2 Pro by Nous Research, a fine-tune of Llama 3 with 8 billion parameters and open weights.
  - name: Salesforce_xLAM-1b-fc-r
    description: xLAM by Salesforce, a small model with open weights, trained for function calling.
  - name: claude-3-5-sonnet-20240620-FC
    description: Claude 3.5 Sonnet by Anthropic, a hosted model, with native function calling.
  - name: claude-3-haiku-20240307
    description: Claude 3 Haiku by Anthropic, a hosted model, prompted to write calls as text.
  - name: gemini-1.5-pro-preview-0514
    description: A preview of Gemini 1.5 Pro by Google, a hosted model, with native function calling.
  - name: google_gemma-7b-it
    description: Gemma 7B by Google, an instruction-tuned model with open weights, prompted to write calls as text.
  - name: gpt-4o-2024-08-06-FC
    description: GPT-4o by OpenAI, a hosted model, with native function calling.
  - name: gpt-4o-mini-2024-07-18-FC
    description: GPT-4o mini by OpenAI, a hosted model, with native function calling.
  - name: ibm-granite_granite-20b-functioncalling
    description: Granite by IBM, with 20 billion parameters and open weights, trained for function calling.
  - name: meta-llama_Meta-Llama-3-70B-Instruct
    description: Llama 3 Instruct by Meta, with 70 billion parameters and open weights, prompted to write calls as text.
  - name: meta-llama_Meta-Llama-3-8B-Instruct
    description: Llama 3 Instruct by Meta, with 8 billion parameters and open weights, prompted to write calls as text.
  - name: mistral-large-2407-FC-Auto
    description: Mistral Large 2 by Mistral AI, with native function calling.
