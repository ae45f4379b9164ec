"""Times `spending-trends` with categories, recurring charges and two currencies, beside a release that had none.

Both get the same request. That release takes it because the two files in dollars name no currency.
"""

import csv
import subprocess
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from currency_converter import CurrencyConverter

from benchmarks.payees import LISTS
from benchmarks.releases import answering, milliseconds
from benchmarks.starts import ROOT, post
from benchmarks.ynab import in_letters
from workings import calculate

RELEASE = "7849a25"
LINES = {"checking.csv": 45_000, "card.csv": 35_000, "euros.csv": 20_000}
SHOPS, BILLS = 2_000, 20
ROUNDS = 5
BOUND = 1.5


def request() -> dict[str, object]:
    """Return two years of three accounts. A few shops take most of the purchases, and most amounts differ."""
    chance, rates = Random(1), CurrencyConverter(fallback_on_missing_rate=True)
    shops = [row[0][:22].replace(",", " ") for path in LISTS for row in csv.reader(path.read_text().splitlines()[1:])]
    shops = chance.sample([*shops, *(f"SQ *{in_letters(number)}" for number in range(len(shops), SHOPS))], SHOPS)
    rows = {name: [] for name in LINES}
    for month in range(24):
        day, euros = date(2024 + month // 12, month % 12 + 1, 1), 40_000 + 100 * month
        rows["checking.csv"] += [
            (day, "ACME PAYROLL", 400_000),
            (day, "WISE US INC", -1.005 * rates.convert(euros, "EUR", "USD", day)),
        ]
        rows["checking.csv"] += [(day + timedelta(at), f"CLUB {in_letters(at)}", -9.99 - at) for at in range(BILLS)]
        rows["euros.csv"].append((day + timedelta(1), "Top-up", euros))
    for name, count in LINES.items():
        while len(rows[name]) < count:
            day, shop = date(2024, 1, 1) + timedelta(chance.randrange(731)), shops[int(SHOPS ** chance.random())]
            rows[name].append((day, f"{shop} #{chance.randrange(1000)}", -chance.randrange(100, 12_000) / 100))
    files = []
    for name, own in rows.items():
        header = "Date,Description,Amount" + (" (EUR)" if name == "euros.csv" else "")
        lines = (f"{day},{payee},{amount:.2f}" for day, payee, amount in sorted(own))
        files.append({"name": name, "text": "\n".join([header, *lines])})
    return {"files": files, "as_of": "2026-01-01", "months_count": 24}


def main() -> None:
    event = post("/v1/savings/spending-trends", request())
    result = calculate("spending-trends", **request())
    assert result["exchange_rates"] and len(result["recurring"]) >= BILLS and result["categories"][1]["guessed"]
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "shared", "functions"], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        with answering(Path(folder)) as then, answering(ROOT) as now:
            _warm_up, *rounds = ((milliseconds(then, event, 1), milliseconds(now, event, 1)) for _ in range(ROUNDS + 1))
    old, new = map(median, zip(*rounds, strict=True))
    print(f"| Lines | {RELEASE}, ms | Now, ms | Ratio | Bound |\n|--:|--:|--:|--:|--:|")
    print(f"| {sum(LINES.values()):,} | {old:.0f} | {new:.0f} | {median(b / a for a, b in rounds):.2f} | {BOUND} |")


if __name__ == "__main__":
    main()
