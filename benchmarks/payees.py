"""Scores the category that a payee alone is given. The lists are made up and model-labelled."""

import csv
from pathlib import Path

from workings import calculate

LISTS = sorted(Path(__file__).with_name("payee_lists").glob("*.csv"))
NONE = "Uncategorized"


def guess_for(payee: str) -> str:
    line = {"date": "2025-03-28", "account": "Bank", "amount": -1, "payee": payee}
    return calculate("spending-trends", transactions=[line], as_of="2025-04-01")["categories"][0]["category"]


def scored(path: Path) -> tuple[int, float, float]:
    """Return the payees, the share right of those that have a category, and the share of all that got a wrong one."""
    rows = list(csv.reader(path.read_text("utf-8").splitlines()))[1:]
    pairs = [(expected, guess_for(payee)) for payee, expected in rows]
    right = [guess == expected for expected, guess in pairs if expected != NONE]
    wrong = [guess not in (expected, NONE) for expected, guess in pairs]
    return len(rows), 100 * sum(right) / len(right), 100 * sum(wrong) / len(wrong)


def main() -> None:
    print("| List | Payees | Right, % | Wrong, % |\n|---|--:|--:|--:|")
    for path in LISTS:
        print("| {} | {} | {:.1f} | {:.1f} |".format(path.stem, *scored(path)))


if __name__ == "__main__":
    main()
