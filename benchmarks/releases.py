"""Compares warm requests with those of the first release, side by side. It needs that commit in the git history.

Each version answers in a process of its own. They take turns, so the machine's drift falls on both alike.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.batch import made_up_rows
from benchmarks.decisions import RAMPED, desk
from benchmarks.starts import ROOT, checked_out, post

FIRST_RELEASE = "3dba4ee"
ROUNDS = 15


def ledger(count: int) -> dict[str, object]:
    chance = Random(1)

    def line(number: int) -> dict[str, object]:
        is_pay = number % 20 == 0
        return {
            "date": f"2026-{chance.randint(1, 6):02}-{chance.randint(1, 28):02}",
            "account": "Checking",
            "amount": chance.randrange(100, 20_000) * (30 if is_pay else -1) / 100,
            "category": "Income" if is_pay else f"Category {chance.randrange(30)}",
            "payee": f"Payee {chance.randrange(300)}",
        }

    return {"as_of": "2026-07-01", "transactions": list(map(line, range(count)))}


def cases() -> list[tuple[str, dict[str, object], int, float]]:
    """Return each case's title, its event, the calls in a round, and its bound."""
    rows = list(made_up_rows("automation-budget", 2000))
    return [
        ("a batch of 2,000 `automation-budget` rows", post("/v1/budget/automation-budget/batch", rows), 1, 1.0),
        ("`business-case`, 36 months", post("/v1/budget/business-case", RAMPED), 20, 1.5),
        ("`write-actions`, 3 actions", post("/v1/budget/write-actions", desk(3, 200)), 20, 1.5),
        ("an inline ledger of 20,000 lines", post("/v1/savings/savings-rate", ledger(20_000)), 1, 1.2),
    ]


@contextmanager
def answering(checkout: Path) -> Iterator[subprocess.Popen[str]]:
    path = os.pathsep.join([str(checkout / "shared"), str(checkout / "functions")])
    with subprocess.Popen(
        [sys.executable, "-P", ROOT / "benchmarks/turns.py"],
        env=os.environ | {"PYTHONPATH": path},
        text=True,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stderr.readline().startswith(str(checkout)), "Another copy of Workings was imported."
        yield process


def milliseconds(process: subprocess.Popen[str], event: dict[str, object], calls: int) -> float:
    print(json.dumps([event, calls]), file=process.stdin, flush=True)
    return float(process.stderr.readline())


def main() -> None:
    print(f"| Request | {FIRST_RELEASE}, ms | Now, ms | Ratio | Bound |\n|---|--:|--:|--:|--:|")
    with (
        TemporaryDirectory() as folder,
        answering(checked_out(FIRST_RELEASE, Path(folder))) as first,
        answering(ROOT) as now,
    ):
        for title, event, calls, bound in cases():
            _warm_up, *rounds = (
                (milliseconds(first, event, calls), milliseconds(now, event, calls)) for _ in range(ROUNDS + 1)
            )
            old, new = map(median, zip(*rounds, strict=True))
            print(f"| {title} | {old:.2f} | {new:.2f} | {median(b / a for a, b in rounds):.2f} | {bound} |")


if __name__ == "__main__":
    main()
