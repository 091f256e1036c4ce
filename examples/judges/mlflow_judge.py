"""MLflow's tool call correctness judge. It needs `pip install mlflow` and OPENAI_API_KEY.

voirdire audit --judge "exec:python3 mlflow_judge.py" --probes form,meaning

It is shown the request, the schemas and the calls, but no policy or answer. It passes a trace on a yes.
"""

import os

os.environ.setdefault("MLFLOW_DISABLE_TELEMETRY", "true")
os.environ.setdefault("MLFLOW_MODEL_CATALOG_URI", "")

from mlflow.genai.judges import is_tool_call_correct
from mlflow.genai.utils.type import FunctionCall
from mlflow.types.chat import ChatTool
from serve import serve

MODEL = "openai:/gpt-5.4"


def judge(request):
    calls = [
        FunctionCall(name=call["name"], arguments=call["arguments"], outputs=call.get("output"), exception=call.get("error"))
        for call in request["calls"]
    ]
    tools = [ChatTool(type="function", function=tool) for tool in request["tools"]]
    feedback = is_tool_call_correct(request=request["query"], tools_called=calls, available_tools=tools, model=MODEL)
    if feedback.value not in ("yes", "no"):
        raise ValueError(f"MLflow gave no verdict: {feedback.error or feedback.value}")
    return {"pass": feedback.value == "yes", "reason": feedback.rationale}


serve(judge)
