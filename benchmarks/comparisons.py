"""Comparisons of many companies, and the workbooks of statements: `python -m benchmarks.comparisons`."""

import json
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks.extremes import REPORT, Event, files, packed
from benchmarks.one_request import cost_of
from benchmarks.statements import company, warm_seconds
from workings.core import limits
from workings.core.calendar import month_end
from workings.efficiency.items import ITEMS, STAND_INS

COMPARISON = "/v1/efficiency/efficiency-comparison"
YEARS = range(2016, 2026)
SIZES = {"revenue": 90_000, "cogs": 60_000, "total_assets": 150_000, "current_assets": 70_000}
LINES = [item for item in ITEMS if item not in STAND_INS]


def amounts(firm: int, period: int) -> list[int]:
    """One for each of `LINES`, unlike those of any other company or period."""
    return [
        SIZES.get(item, 1000 * len(item)) + (firm * 37 + period * 101) * (at + 3) % 4999
        for at, item in enumerate(LINES)
    ]


def wide_panel(count: int) -> Iterator[list[object]]:
    yield ["ticker", "date", *LINES]
    yield from ([f"T{firm}", f"{year}-12-31", *amounts(firm, year)] for firm in range(count) for year in YEARS)


def panel_with_years_across(count: int) -> Iterator[list[object]]:
    yield ["ticker", "item", *YEARS]
    for firm in range(count):
        yield from ([f"T{firm}", *line] for line in zip(LINES, *(amounts(firm, year) for year in YEARS), strict=True))


def long_panel(count: int) -> Iterator[list[object]]:
    yield ["ticker", "date", "metric", "value"]
    for ticker, day, *values in list(wide_panel(count))[1:]:
        yield from ([ticker, day, *pair] for pair in zip(LINES, values, strict=True))


PANELS: dict[str, Callable[[int], Iterator[list[object]]]] = {
    "a row for each year": wide_panel,
    "years across": panel_with_years_across,
    "a row for each figure": long_panel,
}


def as_csv(rows: Iterator[list[object]]) -> bytes:
    return "\n".join(",".join(map(str, row)) for row in rows).encode()


def requests() -> Iterator[tuple[str, Event]]:
    for layout, rows in PANELS.items():
        for count in (50, 500, limits.COMPANIES):
            yield f"{count:,} companies by {len(YEARS)} years, {layout}", files(as_csv(rows(count)), path=COMPARISON)
    facts = json.loads(company(4))
    filers = [json.dumps(facts | {"cik": firm, "entityName": f"Filer {firm}"}).encode() for firm in range(10)]
    for count in (1, 5, 10):
        yield f"{count} companyfacts of 4 MB", files(*filers[:count], path=COMPARISON)


def workbooks() -> Iterator[tuple[str, Event]]:
    for noun, months in (("years", 12), ("quarters", 3)):
        periods = [
            {"end": str(month_end(2006, months * (at + 1)))} | dict(zip(LINES, amounts(0, at), strict=True))
            for at in range(20)
        ]
        yield f"A report of 20 {noun}", packed({"periods": periods}, f"{REPORT}/workbook")
    yield "A comparison of 20 companies", files(as_csv(wide_panel(20)), path=f"{COMPARISON}/workbook")


def main() -> None:
    print("| Comparison | CPU, s | Peak memory, MB |\n|---|--:|--:|")
    for name, event in requests():
        cost = cost_of(event)
        assert cost.status == 200, cost
        print(f"| {name} | {cost.cpu_seconds:.2f} | {cost.peak_megabytes:.0f} |")
    seconds = {name: median(warm_seconds(event) for _ in range(7)) for name, event in workbooks()}
    print(
        "\n| Workbook | Warm CPU, s |\n|---|--:|",
        *(f"| {name} | {each:.2f} |" for name, each in seconds.items()),
        sep="\n",
    )


if __name__ == "__main__":
    main()
