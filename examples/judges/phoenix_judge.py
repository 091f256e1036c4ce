"""Phoenix's ToolInvocationEvaluator as a judge. It needs `pip install arize-phoenix-evals openai` and OPENAI_API_KEY.

voirdire audit --judge "exec:python3 phoenix_judge.py" --probes form,meaning

It is shown the request, the schemas and the calls, but no policy or answer. It passes a trace that it labels correct.
"""

import json

from phoenix.evals import LLM
from phoenix.evals.metrics import ToolInvocationEvaluator
from serve import serve

MODEL = "gpt-5.4"

evaluator = ToolInvocationEvaluator(llm=LLM(provider="openai", model=MODEL))


def judge(request):
    [score] = evaluator.evaluate(
        {
            "input": request["query"],
            "available_tools": json.dumps(request["tools"], ensure_ascii=False),
            "tool_selection": json.dumps(request["calls"], ensure_ascii=False),
        }
    )
    return {"pass": score.label == "correct", "reason": score.explanation}


serve(judge)
