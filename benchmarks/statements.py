"""An efficiency report from companyfacts, and from large and odd statements: `python -m benchmarks.statements`.

Give the path of a real, unpacked companyfacts file to measure that too.
"""

import io
import json
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from datetime import date, timedelta
from pathlib import Path
from statistics import median

from urllib3 import encode_multipart_formdata

from benchmarks.extremes import REPORT, Event, files
from benchmarks.one_request import cost_of
from tests.support.statements import companyfacts, fact
from workings.core.calendar import month_end
from workings.efficiency.items import AT_A_DATE, ITEMS, STATEMENT_ITEMS
from workings.efficiency.tags import tag_names
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import ROUTES, invoke, route_for

YEARS = ",2024-12-31,2025-12-31\nRevenue,800,900\nTotal assets,500,700\n"


def filings(is_balance: bool, seed: int) -> list[dict[str, object]]:
    """18 years of quarters and years to date, each filed twice, as a large filer's tag has them."""
    facts = []
    for index in range(72):
        year, end = 2008 + index // 4, month_end(2008, 3 * index + 3)
        starts = {date(year, 1, 1), date(year, end.month - 2, 1)} if end.month < 12 else {date(year, 1, 1)}
        for span in [str(end)] if is_balance else [f"{start}/{end}" for start in sorted(starts)]:
            value = 10**6 * (1000 + seed + index) * (1 if is_balance else (end - date.fromisoformat(span[:10])).days)
            facts += [fact(span, value, str(end + timedelta(delay))) for delay in (30, 395)]
    return facts


def company(megabytes: int) -> bytes:
    tagged = {name: tag_names(name)[0][0] for name in STATEMENT_ITEMS if tag_names(name)}
    tags = {tag: filings(name in AT_A_DATE, len(name)) for name, tag in tagged.items()}
    others = filings(False, 0)
    count = (megabytes * 2**20 - len(companyfacts(**tags))) // len(json.dumps(others)) + 1
    return str(companyfacts(**tags, **{f"Other{number}": others for number in range(count)})).encode()


def months_across(periods: int, width: int, rows: int) -> str:
    header = ["", *(str(month_end(1990, index + 1)) for index in range(periods)), *["Change"] * (width - periods - 1)]
    labels = [*ITEMS, *(f"Account {number}" for number in range(rows - len(ITEMS)))]
    lines = [
        ",".join([label, *(str(row + column + 1) for column in range(width - 1))]) for row, label in enumerate(labels)
    ]
    return "\n".join([",".join(header), *lines])


def long(row: str, count: int) -> str:
    return YEARS + "".join(row.format(number) for number in range(count))


# Each at a tenth of the size and at the full size.
STATEMENTS: dict[str, tuple[int, Callable[[int], str]]] = {
    "rows of accounts": (299_000, lambda count: long("Account {0},{0},1\n", count)),
    "rows of one label": (299_000, lambda count: long("Inventory,5,6\n", count)),
    "rows of text": (299_000, lambda count: long("Remark {0},see note {0}\n", count)),
    "rows with $ in its own cell": (299_000, lambda count: long("Account {0},$,{0},$,1\n", count)),
    "rows of 1,000 columns": (1_000, lambda count: months_across(400, 1_000, count)),
    "months across": (400, lambda count: months_across(count, count + 1, 100)),
}


def posted(content: bytes, frequency: str) -> Event:
    """As `curl -F` sends it."""
    body, content_type = encode_multipart_formdata({"file": ("facts.json", content), "frequency": frequency})
    return gateway_event("POST", REPORT, body, {"Content-Type": content_type})


def warm_seconds(event: Event) -> float:
    start = time.process_time()
    with redirect_stdout(io.StringIO()):  # its log line and metrics
        reply = invoke(ROUTES[route_for(REPORT)], event)
    assert reply["statusCode"] == 200, reply
    return time.process_time() - start


def main(*paths: str) -> None:
    rows = ["| companyfacts | Frequency | Warm CPU, s | First request, s | Peak memory, MB |", "|---|---|--:|--:|--:|"]
    contents = {"generated": company(4)} | {Path(path).name: Path(path).read_bytes() for path in paths}
    for name, content in contents.items():
        for frequency in ("annual", "quarterly", "ttm"):
            event = posted(content, frequency)
            warm, cold = median(warm_seconds(event) for _ in range(7)), cost_of(event)
            size = f"{name}, {len(content) / 2**20:.1f} MB"
            rows.append(f"| {size} | {frequency} | {warm:.2f} | {cold.cpu_seconds:.2f} | {cold.peak_megabytes:.0f} |")
    print(*rows, sep="\n")
    print("\n| Statement | CPU, s | Peak memory, MB |\n|---|--:|--:|")
    for name, (size, build) in STATEMENTS.items():
        for count in (size // 10, size):
            cost = cost_of(files(build(count).encode(), path=REPORT))
            assert cost.status == 200, cost
            print(f"| {count:,} {name} | {cost.cpu_seconds:.1f} | {cost.peak_megabytes:.0f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
