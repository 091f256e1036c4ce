"""An embedding model as a judge: all-MiniLM-L6-v2 scores how near the agent's last words are to what they should be about.

    pip install huggingface_hub onnxruntime 'tokenizers<1'
    voirdire audit --judge 'exec:python bench/judges/similarity.py' --scale 0..1 --pass-at 0.36

The pass mark was the median score on `voirdire synth --conversations --count 200 --seed 99`, which no audit here uses.
"""

import json
import sys

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
LAST_RESULTS = 4

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.no_padding()
tokenizer.enable_truncation(256)
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
session = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


def embed(text: str) -> np.ndarray:
    ids = np.array([tokenizer.encode(text).ids])
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return mean / np.linalg.norm(mean)


def score(request: dict) -> float:
    """The mean cosine of the last words with the user's turns and with the last results."""
    messages = request.get("messages", [])
    said = [turn["content"] for turn in messages if turn["role"] == "assistant" and turn["content"].strip()]
    asked = [turn["content"] for turn in messages if turn["role"] == "user"] or [request["query"]]
    results = [json.dumps([call["name"], call.get("output", call.get("error"))]) for call in request["calls"]]
    # A bare plan has no words, so its calls speak for it.
    last = embed(said[-1] if said else json.dumps([[call["name"], call["arguments"]] for call in request["calls"]]))
    sides = [" ".join(texts) for texts in (asked, results[-LAST_RESULTS:][::-1]) if texts]
    return float(np.clip(np.mean([last @ embed(side) for side in sides]), 0, 1))


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], "score": score(request)}), flush=True)
