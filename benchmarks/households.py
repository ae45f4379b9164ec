"""Scores first answers on made-up households, and times the shapes of files on which work could grow as a square."""

import random
import time
from collections import Counter
from datetime import date, timedelta
from itertools import batched

from benchmarks import ledgers
from tests.support.files import upload
from tests.support.households import Household, outcome
from workings import catalog
from workings.core.suggestions import with_suggestions

HOUSEHOLDS = 200
OUTCOMES = ("right and sure", "right and provisional", "wrong and provisional", "wrong and sure", "refused")
SHOPS = ("CORNER GROCER", "FUEL STOP", "NOODLE BAR", "BOOK NOOK", "GREEN PHARMACY")


def table(rows: list[tuple[date, str, float]]) -> str:
    return "\n".join(["Date,Description,Amount", *(f"{day},{payee},{amount:.2f}" for day, payee, amount in rows)])


def card_files(cards: int, months: int, lines: int) -> list[str]:
    """Return a file for each card and month, with its purchases positive."""
    chance, files = random.Random(1), []
    for start in [date(2024 + month // 12, month % 12 + 1, 1) for month in range(months)] * cards:
        days = (start + timedelta(number * 28 // lines) for number in range(lines - 1))
        rows = [(day, f"{chance.choice(SHOPS)} #{chance.randrange(999)}", chance.uniform(1, 200)) for day in days]
        files.append(table([*rows, (start + timedelta(27), "PAYMENT THANK YOU", -chance.uniform(500, 900))]))
    return files


def equal_amounts(count: int) -> list[str]:
    """Return two accounts whose lines are all of one size. Half of the transfers out of the first reach the second."""
    days = [date(2024, 1, 1) + timedelta(number * 1460 // count) for number in range(count // 2)]
    arrivals = [(day, "TRANSFER IN", 50) if number % 2 else (day, "SHOP", -50) for number, day in enumerate(days)]
    return [table([(day, "TRANSFER OUT", -50) for day in days]), table(arrivals)]


def ordinary_files(count: int, parts: int) -> list[str]:
    header, *rows = ledgers.bank_file(count).decode().splitlines()
    return ["\n".join([header, *part]) for part in batched(rows, count // parts)]


def seconds(contents: list[str]) -> float:
    """Return the CPU time of what `--accept-suggestions` does."""
    calculator, start = catalog.find("savings-rate"), time.process_time()
    files = [upload(content, f"{number}.csv") for number, content in enumerate(contents)]
    calculator.run(with_suggestions(calculator, {"files": files, "months_count": 24})[0])
    return time.process_time() - start


SHAPES = {
    "96 files of 4 cards, by month": (9_600, lambda: card_files(4, 24, 100)),
    "96 files of as many cards": (9_600, lambda: card_files(96, 1, 100)),
    "two files of equal amounts, partly paired": (80_000, lambda: equal_amounts(80_000)),
}

if __name__ == "__main__":
    print(f"| Population | {' | '.join(name.capitalize() for name in OUTCOMES)} |\n|---|{'--:|' * len(OUTCOMES)}")
    for population in ("first", "second", "unlisted"):
        counts = Counter(outcome(Household(population, seed)) for seed in range(HOUSEHOLDS))
        print(f"| {population} | {' | '.join(str(counts[name]) for name in OUTCOMES)} |")
    print(
        "\n| Files | Lines | CPU, s | As many ordinary files and lines, s | Ratio | Bound |\n|---|--:|--:|--:|--:|--:|"
    )
    for name, (count, make) in SHAPES.items():
        sides = (shape := make()), ordinary_files(count, len(shape))
        own, usual = (min(times) for times in zip(*(map(seconds, sides) for _ in range(3)), strict=True))
        print(f"| {name} | {count:,} | {own:.2f} | {usual:.2f} | {own / usual:.2f} | 3 |")
