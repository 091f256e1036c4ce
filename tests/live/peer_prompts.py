"""Usage: peer_prompts.py TOOL FOLDER URL

Saves an installed tool's judge prompt in FOLDER, and has the tool judge FOLDER/trace.jsonl with the model at URL.
"""

import json
import shutil
import sys
from pathlib import Path

tool, folder, url = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
MODEL = "stand-in"
trace = json.loads((folder / "trace.jsonl").read_text())
messages, tools = trace["messages"], trace["tools"]
query = messages[0]["content"]
calls = [
    {"id": call["id"], "name": call["function"]["name"], "arguments": json.loads(call["function"]["arguments"])}
    for turn in messages
    for call in turn.get("tool_calls", [])
]


def save(name, content):
    (folder / name).write_text(content if isinstance(content, str) else json.dumps(content))


def agentevals():
    from agentevals.trajectory.llm import TRAJECTORY_ACCURACY_PROMPT, create_trajectory_llm_as_judge
    from openai import OpenAI

    save("prompt.txt", TRAJECTORY_ACCURACY_PROMPT)
    client = OpenAI(base_url=url, api_key="none")
    judge = create_trajectory_llm_as_judge(prompt=TRAJECTORY_ACCURACY_PROMPT, judge=client, model=MODEL)
    return judge(outputs=messages)["score"]


def phoenix():
    from phoenix.evals import LLM
    from phoenix.evals.metrics import ToolInvocationEvaluator

    save("prompt.json", ToolInvocationEvaluator.PROMPT.template)
    judge = ToolInvocationEvaluator(llm=LLM(provider="openai", model=MODEL, base_url=url, api_key="none"))
    # Phoenix takes texts, which its user writes.
    shown = {"input": query, "available_tools": json.dumps([t["function"] for t in tools]), "tool_selection": json.dumps(messages)}
    return judge.evaluate(shown)[0].score


def azure():
    import inspect

    from azure.ai.evaluation import ToolCallAccuracyEvaluator

    shutil.copy(Path(inspect.getfile(ToolCallAccuracyEvaluator)).with_name("tool_call_accuracy.prompty"), folder)
    judge = ToolCallAccuracyEvaluator({"type": "openai", "model": MODEL, "base_url": url, "api_key": "none"})
    made = [{"type": "tool_call", "tool_call_id": c["id"], "name": c["name"], "arguments": c["arguments"]} for c in calls]
    return judge(query=query, tool_calls=made, tool_definitions=[t["function"] for t in tools])["tool_call_accuracy"]


def deepeval():
    import inspect

    from deepeval.metrics import ArgumentCorrectnessMetric
    from deepeval.models import GPTModel
    from deepeval.test_case import LLMTestCase, ToolCall

    shutil.copy(Path(inspect.getfile(ArgumentCorrectnessMetric)).with_name("templates") / "generate_verdicts.txt", folder)
    model = GPTModel(model=MODEL, base_url=url, api_key="none", cost_per_input_token=0, cost_per_output_token=0)
    made = [ToolCall(name=c["name"], input_parameters=c["arguments"]) for c in calls]
    case = LLMTestCase(input=query, actual_output=messages[-1]["content"], tools_called=made)
    return ArgumentCorrectnessMetric(model=model, include_reason=False, async_mode=False).measure(case, _show_indicator=False)


def adk():
    from google.adk.evaluation.rubric_based_tool_use_quality_v1 import _RUBRIC_BASED_TOOL_USE_QUALITY_V1_PROMPT

    save("prompt.txt", _RUBRIC_BASED_TOOL_USE_QUALITY_V1_PROMPT)


def mlflow():
    from mlflow.genai.judges.prompts import tool_call_correctness as prompts

    save("prompt.txt", prompts._PROMPT_TEMPLATE + prompts._OUTPUT_FORMAT)
    save("preamble.txt", prompts._GROUND_TRUTH_FREE_PREAMBLE)
    save("criteria.txt", prompts._get_prompt_rubric(has_expected_calls=False, include_arguments=True, check_order=False)[1])


print(json.dumps(globals()[tool]()))
