"""An ageing of 100,000 invoices beside a bank file of as many lines: `python -m benchmarks.invoices`.

Give the path of IBM's late-payment sample to test the 13-week forecast on it too.
"""

import csv
import sys
from collections import Counter
from datetime import date, timedelta
from math import ceil
from pathlib import Path
from statistics import mean, median
from time import strptime

from benchmarks import ledgers
from benchmarks.extremes import files
from benchmarks.one_request import cost_of
from workings import calculate
from workings.core.calendar import month_end

AGEING, COUNT, ROUNDS = "/v1/efficiency/invoice-ageing", 100_000, 5
MOST_RATIO, MOST_MEGABYTES = 2, 250


def invoice_list(count: int) -> bytes:
    """Two years of invoices to 2,000 customers, who pay 10 to 99 days after the invoice."""
    rows, today = ["Customer,Invoice,Date,Due date,Amount,Balance,Paid date"], date.fromisoformat(ledgers.AS_OF)
    for number, (day, party, _, cents) in enumerate(ledgers.transactions(count)):
        amount, paid = f"{abs(cents) / 100:.2f}", day + timedelta(10 + cents % 90)
        settled = f"0,{paid}" if paid < today else f"{amount},"
        rows.append(f"{party},INV-{number},{day},{day + timedelta(30)},{amount},{settled}")
    return "\n".join(rows).encode()


def by_customer(count: int) -> bytes:
    """A report of open invoices, with a heading and a total for each customer."""
    groups: dict[str, list[tuple[date, int]]] = {}
    for day, party, _, cents in ledgers.transactions(count):
        groups.setdefault(party, []).append((day, abs(cents)))
    rows = ["Open invoices", ",Date,Num,Due date,Open balance"]
    for party, own in groups.items():
        rows += [party, *(f",{day},{cents},{day + timedelta(30)},{cents / 100:.2f}" for day, cents in own)]
        rows.append(f"Total for {party},,,,{sum(cents for _, cents in own) / 100:.2f}")
    return "\n".join(rows).encode()


def speed() -> bool:
    events = {
        "bank file": files(ledgers.bank_file(COUNT)),
        "invoice list": files(invoice_list(COUNT), path=AGEING),
        "report by customer": files(by_customer(COUNT), path=AGEING),
    }
    rounds = [[cost_of(event) for event in events.values()] for _ in range(ROUNDS)]
    assert all(cost.status == 200 for costs in rounds for cost in costs), rounds[0]
    print(f"| {COUNT:,} lines | Median CPU, s | ÷ bank file | Peak memory, MB |\n|---|--:|--:|--:|")
    bank, holds = median(costs[0].cpu_seconds for costs in rounds), True
    for name, costs in zip(events, zip(*rounds, strict=True), strict=True):
        seconds, peak = median(cost.cpu_seconds for cost in costs), max(cost.peak_megabytes for cost in costs)
        print(f"| {name} | {seconds:.2f} | {seconds / bank:.2f} | {peak:.0f} |")
        holds &= seconds < MOST_RATIO * bank and peak < MOST_MEGABYTES
    return holds


def forecast(path: Path) -> None:
    """Print each week's error, added up as a share of what was open. Any overdue invoice is due in the first week."""
    with path.open(newline="") as source:
        rows = list(csv.DictReader(source))
    columns = ("InvoiceDate", "DueDate", "SettledDate")
    invoices = [([date(*strptime(row[name], "%m/%d/%Y")[:3]) for name in columns], row) for row in rows]
    print("\n| As of | Open | Error, from each party's lateness | Error, paid when due |\n|---|--:|--:|--:|")
    errors = []
    for as_of in (month_end(2012, month) for month in range(6, 24)):
        actual, when_due = Counter(), Counter()
        for (day, due, paid), row in invoices:
            if day <= as_of < paid:
                actual[ceil((paid - as_of).days / 7)] += float(row["InvoiceAmount"])
                when_due[max(1, ceil((due - as_of).days / 7))] += float(row["InvoiceAmount"])
        weeks = calculate("invoice-ageing", files=[path], as_of=str(as_of))["weeks"]
        ours = {number: week["total"] for number, week in enumerate(weeks, 1)}
        errors.append(
            [sum(abs(each[week] - actual[week]) for week in ours) / actual.total() for each in (ours, when_due)]
        )
        print(f"| {as_of} | {actual.total():,.0f} | {errors[-1][0]:.1%} | {errors[-1][1]:.1%} |")
    ours, theirs = map(mean, zip(*errors, strict=True))
    print(f"| Mean; better on {sum(a < b for a, b in errors)} of {len(errors)} | | {ours:.1%} | {theirs:.1%} |")


if __name__ == "__main__":
    holds = speed()
    for argument in sys.argv[1:]:
        forecast(Path(argument))
    sys.exit(0 if holds else f"Over {MOST_RATIO} times the bank file's CPU, or over {MOST_MEGABYTES} MB.")
