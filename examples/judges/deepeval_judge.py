"""DeepEval's ArgumentCorrectnessMetric as a judge. It needs `pip install deepeval` and OPENAI_API_KEY.

voirdire audit --judge "exec:python3 deepeval_judge.py" --probes meaning

It is shown the request and the calls, but no schema, policy or answer. It passes a trace if half the calls are right.
"""

import os

os.environ.setdefault("DEEPEVAL_TELEMETRY_OPT_OUT", "1")

from deepeval.metrics import ArgumentCorrectnessMetric
from deepeval.test_case import LLMTestCase, ToolCall
from serve import serve

MODEL = "gpt-5.4"


def judge(request):
    descriptions = {tool["name"]: tool.get("description") for tool in request["tools"]}
    calls = [
        ToolCall(
            name=call["name"],
            description=descriptions.get(call["name"]),
            input_parameters=call["arguments"],
            output=call.get("error", call.get("output")),
        )
        for call in request["calls"]
    ]
    metric = ArgumentCorrectnessMetric(model=MODEL, async_mode=False)
    case = LLMTestCase(input=request["query"], actual_output=request.get("answer"), tools_called=calls)
    metric.measure(case, _show_indicator=False)
    return {"pass": metric.is_successful(), "reason": metric.reason}


serve(judge)
