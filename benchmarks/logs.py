"""Compares the CPU time of an agent's log with that of a bank file of as many lines. They take turns in one process."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median
from time import process_time

import workings_functions  # noqa: F401  # which sets the garbage collector as the functions have it
from benchmarks.ledgers import bank_file
from workings import calculate

ROWS = 100_000
ROUNDS = 5
ACTIONS = [f"action_{number}" for number in range(8)]


def cases() -> Iterator[dict[str, object]]:
    """Yield cases that each have a time of their own, which is the slow kind. Half of the actions are reviewed."""
    chance = Random(1)
    for number in range(ROWS):
        action, is_wrong = chance.randrange(len(ACTIONS)), chance.random() < 0.03
        decision = None if action % 2 else "rejected" if is_wrong and chance.random() < 0.7 else "approved"
        yield {
            "timestamp": f"{datetime(2026, 1, 1, tzinfo=UTC) + timedelta(seconds=151 * number):%Y-%m-%dT%H:%M:%SZ}",
            "action": ACTIONS[action],
            "decision": decision,
            "outcome": None if decision == "rejected" else "wrong" if is_wrong else "ok",
            "review_seconds": decision and chance.randrange(20, 600) / 10,
        }


def main() -> None:
    rows = list(cases())
    table = [list(rows[0]), *([str(cell or "") for cell in row.values()] for row in rows)]
    terms = {"manual_seconds": 60, "error_cash": 5, "reversible": True, "severe": False}
    judged = {"hourly_rate": 30, "actions": [{"name": name} | terms for name in ACTIONS]}
    requests = {
        "a bank file": ("savings-rate", bank_file(ROWS), {}),
        "a log as CSV": ("write-actions", "\n".join(map(",".join, table)).encode(), judged),
        "a log as JSON Lines": ("write-actions", "\n".join(map(json.dumps, rows)).encode(), judged),
    }

    def seconds(name: str, content: bytes, inputs: dict[str, object]) -> float:
        started = process_time()
        calculate(name, files=[content], **inputs)
        return process_time() - started

    _warm_up, *rounds = ([seconds(*request) for request in requests.values()] for _ in range(ROUNDS + 1))
    print(f"| {ROWS:,} rows | CPU, s | ÷ the bank file, at most 1 |\n|---|--:|--:|")
    for at, title in enumerate(requests):
        print(f"| {title} | {median(x[at] for x in rounds):.2f} | {median(x[at] / x[0] for x in rounds):.2f} |")


if __name__ == "__main__":
    main()
