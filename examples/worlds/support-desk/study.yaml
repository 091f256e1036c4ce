# Runs offline: every generator and judge here is simulated. For a real agent, write a model such as
# "ollama:qwen3:8b" in place of a simulated one. Running this study runs the code in environment/ and verifier/.
name: support-desk
records: tasks
reference: executed
trials: 5
generators:
  - { name: careful, model: "simulated:careful", mode: agent }
  - { name: sloppy, model: "simulated:sloppy", mode: agent }
judges:
  - simulated:careful
  - rules:schema
conditions: [with-gt, without-gt]
