"""Writes the expected ranking figures, with scikit-learn, SciPy and pandas.

    python tests/oracles/rank.py > tests/fixtures/rank.json

Given the BFCL folder and a run of `rank --reference recorded` on it, prints that run's figures beside its own:

    python tests/oracles/rank.py BFCL RUN
"""

import json
import sys
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.stats import kendalltau
from sklearn.metrics import ndcg_score


def small_case(rng):
    """Recall and completeness are averaged over every order that the scores allow."""
    agents = int(rng.integers(2, 7))
    gains = rng.choice([0, 0, 0.5, 1, 1], agents)
    gains[rng.integers(agents)] = 1
    scores, done = rng.integers(0, 3, agents), rng.integers(0, 8, agents)
    k = int(rng.integers(1, agents + 1))
    firsts = [list(order[:k]) for order in permutations(range(agents)) if all(np.diff(scores[list(order)]) <= 0)]
    covers = lambda chosen: np.bitwise_or.reduce(done[chosen]) == 7
    tau = kendalltau(gains, scores).statistic
    return {
        "gains": gains.tolist(),
        "scores": scores.tolist(),
        "done": done.tolist(),
        "k": k,
        "ndcg": ndcg_score([gains], [scores], k=k),
        "recall": np.mean([gains[first].sum() for first in firsts]) / gains.sum(),
        "completeness": np.mean([covers(first) for first in firsts]) if covers(list(range(agents))) else None,
        "tau": None if np.isnan(tau) else tau,
    }


def check_run(bfcl, run):
    """The gains come from BFCL's files and the judge's orders from verdicts.jsonl. Only BM25's scores are the run's."""
    read = lambda path: pd.read_json(path, lines=True, precise_float=True)
    outputs = sorted((bfcl / "outputs").glob("*.jsonl"))
    gains = pd.DataFrame({path.stem: read(path).set_index("id").bfcl_valid for path in outputs}).astype(float)
    scores = read(run / "verdicts.jsonl").groupby(["record", "generator"]).score
    least, mean = (each.unstack().reindex_like(gains) for each in (scores.min(), scores.mean()))
    passed = (least == 1).astype(float)
    lines = read(run / "rankings.jsonl")
    described = pd.DataFrame({row.record: dict(zip(row.agents, row.scores["description"])) for row in lines.itertuples()})
    orders = {
        "random": gains * 0,
        "constant": mean.notna().astype(float),
        "description": described.T.reindex_like(gains),
        "other-tasks": passed.sum() - passed,
        "verdicts": mean.fillna(-1).round(9),
    }
    ranking = json.loads((run / "summary.json").read_text())["ranking"]
    ours = {row["method"]: row["ndcg"]["value"] for row in ranking["methods"]}
    solved = gains.sum(axis=1) > 0
    for method, order in orders.items():
        print(method, ours[method], ndcg_score(gains[solved], order[solved], k=ranking["k"]))
    print("tau", ranking["leaderboard"]["tau"]["value"], kendalltau(gains.sum(), passed.sum()).statistic)


if len(sys.argv) > 1:
    check_run(*map(Path, sys.argv[1:]))
else:
    rng = np.random.default_rng(1)
    print(json.dumps([small_case(rng) for _ in range(40)]))
