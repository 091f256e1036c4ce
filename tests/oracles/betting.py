"""Writes the expected results of the betting tests, with exact fractions and SciPy's root finder.

    python tests/oracles/betting.py > tests/fixtures/betting.json
"""

import json
from fractions import Fraction
from math import prod

from scipy.optimize import brentq

STAKES = [Fraction(percent, 100) for percent in (5, 15, 35, 60, 80, 95)]
SHARES = [Fraction(percent, 100) for percent in (8, 10, 14, 20, 28, 20)]


def wealth(values, mean):
    """The capital process of Waudby-Smith and Ramdas, with each bet a fixed part of the largest that is allowed."""
    mean = Fraction(mean)
    return sum(share * prod(1 + stake / mean * (x - mean) for x in values) for stake, share in zip(STAKES, SHARES))


def lowest(values):
    gap = lambda mean: float(min(wealth(values, mean), 1000)) - 40
    return brentq(gap, 1e-12, 1, xtol=1e-12) if gap(1e-12) > 0 else 0


def sample(*parts):
    values = [Fraction(value) for value, times in parts for _ in range(times)]
    turned = [1 - value for value in values]
    return {
        "tally": [[float(Fraction(value)), times] for value, times in parts],
        "value": float(sum(values) / len(values)),
        "low": lowest(values),
        "high": 1 - lowest(turned),
        "wealthOver": float(wealth(values, "1/2")),
        "wealthUnder": float(wealth(turned, "1/10")),
    }


def of_hundred(right):
    return [1] * right + [0] * (100 - right)


limits = ["0.5", "0.8", "0.9"]
print(json.dumps({
    "samples": [
        sample((1, 1)),
        sample((0, 20)),
        sample((1, 39)),
        sample((1, 88), (0, 12)),
        sample((1, 3), (0, 200)),
        sample((1, 30), ("2/3", 9), ("1/4", 4), (0, 2)),
    ],
    # For each limit: the flawless records that meet it, and the fewest right of 100 that do.
    "flawless": {limit: next(n for n in range(1, 999) if wealth([1] * n, limit) >= 20) for limit in limits},
    "meets": {limit: next(k for k in range(101) if wealth(of_hundred(k), limit) >= 20) for limit in limits},
    # The most right of 100 that break a limit of 80%, by the number of criteria that share the 5%.
    "breaks": {
        criteria: max(k for k in range(101) if wealth(of_hundred(100 - k), "0.2") >= 20 * criteria)
        for criteria in (1, 7)
    },
    # The records, in twenties, at which 17 right of every 20 meet a limit of 80%.
    "settlesAt": next(20 * n for n in range(1, 99) if wealth(([1] * 17 + [0] * 3) * n, "0.8") >= 20),
}, indent=2))
