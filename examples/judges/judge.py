"""A judge in Python: voirdire audit --judge "exec:python3 judge.py" --probes form

It checks that each call has its required arguments and nothing else, so an audit finds plenty that it misses.
Put your own logic, or your model call, in judge(). Once that reads request["messages"], leave --probes out.
"""

import json
import sys


def problems_in(request):
    schemas = {tool["name"]: tool.get("parameters", {}) for tool in request["tools"]}
    for call in request["calls"]:
        name = call["name"]
        if name not in schemas:
            yield f"There is no tool called {name}."
            continue
        for parameter in schemas[name].get("required", []):
            if parameter not in call["arguments"]:
                yield f"{name} lacks {parameter}."


def judge(request):
    problems = list(problems_in(request))
    return {"pass": not problems, "reason": " ".join(problems) or "Every call has what its tool requires."}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **judge(request)}), flush=True)
