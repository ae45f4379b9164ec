"""CPU time and peak memory of the budget calculators: `python -m benchmarks.decisions`.

Each case runs in a fresh process, from validation to the result's JSON text, after one call to warm it.
"""

import json
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from random import Random
from statistics import median

from workings import calculate
from workings.core import limits

CALLS = 25
AUTOMATION = {"setup": 5000, "rollout": 10, "software": 200, "support": 100, "review": 5, "rate": 40, "hours": 40}
RAMPED = AUTOMATION | {"ramp_months": 6, "cash_savings": 600}


def desk(count: int, sample_size: int) -> dict[str, object]:
    """Error rates from 1% to 12% around a break-even of 8.33%, so that both verdicts' searches are timed."""
    action = {"daily_volume": 500, "manual_seconds": 45, "error_seconds": 120, "reversible": True, "severe": False}
    errors = [sample_size * (1 + (index + 7) % 12) // 100 for index in range(count)]
    actions = [
        action | {"name": f"action {index}", "sample_size": sample_size, "sample_errors": wrong}
        for index, wrong in enumerate(errors)
    ]
    return {"hourly_rate": 30, "actions": actions}


def quotes(options: int, lines: int, **terms: int) -> dict[str, object]:
    """Every line has a range, a ramp and growth, and costs recur, so the flows change sign many times."""
    chance = Random(1)

    def line(number: int) -> dict[str, object]:
        amount, is_cost = chance.randrange(100, 10_000), number % 2 == 0
        timing = {"every": chance.choice(["quarter", "year"]), "quantity": 4} if is_cost else {}
        shape = {"growth_percent": chance.randrange(200) / 20, "ramp_months": chance.randrange(12)}
        sizes = {"amount": amount, "low": amount // 2, "high": amount * 2, "basis": chance.choice(["cash", "time"])}
        return {"name": f"line {number}", "kind": "cost" if is_cost else "benefit"} | sizes | timing | shape

    return {
        "rate": 1,
        "options": [{"name": str(n), "lines": list(map(line, range(lines)))} for n in range(options)],
    } | terms


CASES = [
    ("automation-budget", "the example", AUTOMATION),
    ("business-case", "36 months", RAMPED),
    ("business-case", "120 months", RAMPED | {"horizon_months": 120}),
    ("write-actions", "3 actions, samples of 200", desk(3, 200)),
    ("write-actions", "1 action, a sample of 10,000,000", desk(1, 10**7)),
    ("write-actions", "12 actions, samples of 5,000", desk(12, 5000)),
    ("write-actions", "12 actions, samples of 10,000,000", desk(12, 10**7)),
    ("write-actions", f"{limits.ACTIONS} actions (the limit), samples of 10,000,000", desk(limits.ACTIONS, 10**7)),
    ("compare-options", "3 options of 10 lines, 10,000 draws", quotes(3, 10)),
    ("compare-options", "10 of 100 lines, 240 months, 10,000 draws", quotes(10, 100, horizon_months=240)),
    ("compare-options", "10 of 10 lines, 240 months, 100,000 draws", quotes(10, 10, horizon_months=240, draws=10**5)),
]


def measure(index: int) -> str:
    name, label, inputs = CASES[index]
    size = len(json.dumps(calculate(name, **inputs)))
    seconds = []
    while len(seconds) < CALLS and (len(seconds) < 3 or sum(seconds) < 5):
        started = time.process_time()
        json.dumps(calculate(name, **inputs))
        seconds.append(time.process_time() - started)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"| `{name}` | {label} | {median(seconds) * 1000:.2f} | {peak:.0f} | {size / 1000:.0f} |"


if __name__ == "__main__":
    print("| Calculator | Input | Median CPU, ms | Peak memory, MB | Result, kB |\n|---|---|--:|--:|--:|")
    with ProcessPoolExecutor(max_workers=1, max_tasks_per_child=1) as pool:
        print(*pool.map(measure, range(len(CASES))), sep="\n")
