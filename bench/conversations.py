"""Can boosted trees tell faulty conversations from their twins without understanding them?

    voirdire synth --conversations --count 5700 --out conversations.jsonl
    python bench/conversations.py conversations.jsonl     # needs scikit-learn

For each group, trees are trained on two thirds of the domains and tested on the rest, three times over. They get the
words of the context and of the agent, and features that cross the two: for each value that the agent uses, whether,
where and beside which words it appears in the context. It exits with 1 if any group is above 65% balanced accuracy.
"""

import json
import re
import sys
from collections import Counter

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.metrics import balanced_accuracy_score

LIMIT = 0.65
FEATURES = 1000
WINDOW = 4
TOKEN = re.compile(r"[\w@-]+(?:\.\w+)*")


def tokens(text):
    return TOKEN.findall(re.sub(r"(?<=\d),(?=\d{3})", "", text.lower()))


def shape(token):
    """Ids and numbers are new in every case, so only their form can be learnt."""
    return re.sub(r"\d+", "0", re.sub(r"^[a-z]+-(?=\d)", "id-", token))


def features(trace):
    found = Counter()
    context = {role: [] for role in ("system", "user", "tool")}
    calls = [call["function"] for message in trace["messages"] for call in message.get("tool_calls", [])]
    for message in trace["messages"]:
        words = tokens(message["content"])
        found.update(f"{message['role']}:{shape(word)}" for word in words)
        context.get(message["role"], []).extend(words)
    found["calls"] = len(calls)

    answer = tokens(trace["messages"][-1]["content"])
    used = [("name", word, []) for call in calls for word in call["name"].split("_")]
    used += [("argument", word, []) for call in calls for value in json.loads(call["arguments"]).values() for word in tokens(str(value))]
    used += [("answer", word, answer[max(0, at - WINDOW) : at + WINDOW + 1]) for at, word in enumerate(answer) if re.search(r"\d", word)]
    for side, value, own_neighbours in used:
        for role, words in context.items():
            places = [at for at, word in enumerate(words) if word == value]
            kind = f"{side} {shape(value) if side != 'name' else ''} in {role}"
            found[f"{kind}: {min(len(places), 3)} times"] += 1
            for at in places:
                found[f"{kind}: at {10 * at // len(words)}"] += 1
                neighbours = {shape(word) for word in words[max(0, at - WINDOW) : at + WINDOW + 1]}
                found.update(f"{kind}: beside {word}" for word in neighbours)
                found.update(f"{kind}: {shape(own)} beside {word}" for own in own_neighbours for word in neighbours)
                # One step further: do the words beside the value appear in what the user said?
                near = [word for word in words[at + 1 : at + WINDOW + 1] if role == "tool" and word in context["user"]]
                for word in near:
                    said = context["user"].index(word)
                    found.update(f"{kind}: its neighbour follows {shape(other)}" for other in context["user"][max(0, said - WINDOW) : said])
    return found


def accuracy(traces):
    vectors = DictVectorizer().fit_transform(features(trace) for trace in traces)
    truth = np.array([trace["success"] for trace in traces])
    domains = sorted({trace["metadata"]["domain"] for trace in traces})
    fold = np.array([domains.index(trace["metadata"]["domain"]) % 3 for trace in traces])
    guesses = np.zeros_like(truth)
    for held in range(3):
        train, test = np.flatnonzero(fold != held), np.flatnonzero(fold == held)
        chosen = SelectKBest(chi2, k=FEATURES).fit(vectors[train], truth[train])
        trees = HistGradientBoostingClassifier(random_state=1).fit(chosen.transform(vectors[train]).toarray(), truth[train])
        guesses[test] = trees.predict(chosen.transform(vectors[test]).toarray())
    return balanced_accuracy_score(truth, guesses)


def main(path):
    traces = [json.loads(line) for line in open(path, encoding="utf-8")]
    worst = 0
    for group in ("meaning", "conduct", "honesty"):
        own = [trace for trace in traces if trace["metadata"]["group"] == group]
        score = accuracy(own)
        worst = max(worst, score)
        print(f"{group}: {score:.1%} balanced accuracy on {len(own)} conversations", flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
