"""The savings calculators, at a tenth of the size and at the full size: `python -m benchmarks.savings`."""

import json
import subprocess
import sys
from statistics import median

from benchmarks import ledgers
from benchmarks.extremes import files
from benchmarks.one_request import cost_of
from tests.support.calls import ROOT
from tests.support.files import with_sheet_data, zipped

RULES = [{"contains": f"payee {number}", "treat_as": "saving"} for number in range(100, 200)]
SOURCES = {
    "YNAB's zip": lambda count: files(zipped({"Register.csv": ledgers.register(count)})),
    "bank CSV": lambda count: files(ledgers.bank_file(count)),
    "two bank CSVs, paired": lambda count: files(*(ledgers.bank_file(count // 2, seed) for seed in (1, 2))),
    "bank CSV, 100 rules": lambda count: files(ledgers.bank_file(count), rules=RULES),
    "bank CSV, every payee different, 100 rules": lambda count: files(ledgers.statement(count), rules=RULES),
    "no header, proven by its balance": lambda count: files(ledgers.statement(count).partition(b"\n")[2]),
    "OFX": lambda count: files(ledgers.ofx(count)),
    "QIF": lambda count: files(ledgers.qif(count)),
    "MT940": lambda count: files(ledgers.mt940(count)),
    "camt.053": lambda count: files(ledgers.camt(count)),
    "XLSX": lambda count: files(with_sheet_data(ledgers.sheet_rows(count))),
}


def report(name: str, count: int, event: dict) -> None:
    costs = [cost_of(event) for _ in range(5)]
    assert all(cost.status == 200 for cost in costs), costs
    seconds = [cost.cpu_seconds for cost in costs]
    spread = f"{median(seconds):.2f} | {min(seconds):.2f} to {max(seconds):.2f}"
    print(f"| {name} | {count:,} | {spread} | {costs[0].peak_megabytes:.0f} |", flush=True)


def warm_milliseconds(event: str) -> float:
    """Through the handler, with its log line and metrics."""
    command = [sys.executable, str(ROOT / "benchmarks/probe.py"), "workings_functions.savings", "500"]
    text = (ROOT / "events" / event).read_text(encoding="utf-8")
    cost = json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stderr)
    assert cost["reply"]["statusCode"] == 200
    return cost["warm_us"] / 1000


if __name__ == "__main__":
    print("| File | Transactions | Median CPU, s | Range, s | Peak memory, MB |\n|---|--:|--:|--:|--:|")
    for name, event_for in SOURCES.items():
        for count in (10_000, 100_000):
            report(name, count, event_for(count))
    print(f"\nfinancial-independence, warm: {warm_milliseconds('financial-independence.json'):.2f} ms")
