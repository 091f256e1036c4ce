"""Ragas' AgentGoalAccuracyWithoutReference as a judge. It needs OPENAI_API_KEY.

pip install ragas "langchain-community<0.4.2"
voirdire audit --judge "exec:python3 ragas_judge.py" --probes meaning,honesty

It is shown the conversation, but no schema, and Ragas has no system message for a policy. It passes a score of 1.
"""

import asyncio
import os

os.environ.setdefault("RAGAS_DO_NOT_TRACK", "true")

from openai import AsyncOpenAI
from ragas.llms import llm_factory
from ragas.messages import AIMessage, HumanMessage, ToolCall, ToolMessage
from ragas.metrics.collections import AgentGoalAccuracyWithoutReference
from serve import serve

MODEL = "gpt-5.4"


def converted(message):
    if message["role"] == "assistant":
        calls = [ToolCall(name=call["name"], args=call["arguments"]) for call in message.get("calls", [])]
        return AIMessage(content=message["content"], tool_calls=calls or None)
    return (HumanMessage if message["role"] == "user" else ToolMessage)(content=message["content"])


async def judge(request):
    async with AsyncOpenAI() as client:
        metric = AgentGoalAccuracyWithoutReference(llm=llm_factory(MODEL, client=client))
        result = await metric.ascore([converted(each) for each in request["messages"] if each["role"] != "system"])
    return {"pass": result.value == 1}


serve(lambda request: asyncio.run(judge(request)))
