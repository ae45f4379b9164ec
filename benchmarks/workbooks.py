"""What a workbook costs through the handler: `python -m benchmarks.workbooks`."""

import json
import time
from base64 import b64decode
from contextlib import redirect_stdout
from io import StringIO
from statistics import median

from benchmarks import ledgers
from benchmarks.decisions import RAMPED, quotes
from tests.support.files import upload
from workings import catalog
from workings.efficiency.items import ITEMS
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import ROUTES, invoke, route_for

PERIODS = [
    {"end": f"{2000 + year}-12-31"} | {item: 1000 + year * (3 + index) for index, item in enumerate(ITEMS)}
    for year in range(20)
]
CASES = [
    ("business-case", "120 months", RAMPED | {"horizon_months": 120}),
    ("compare-options", "3 options of 10 lines", quotes(3, 10)),
    ("efficiency-report", "20 periods", {"periods": PERIODS}),
    *(
        (
            name,
            f"{count:,} lines",
            {"files": [upload(ledgers.bank_file(count))], "as_of": ledgers.AS_OF, "months_count": 24},
        )
        for name, count in (("savings-rate", 20_000), ("savings-rate", 50_000), ("spending-trends", 20_000))
    ),
]


def measure(name: str, inputs: object) -> tuple[float, int]:
    """The median CPU time of five warm calls, and the workbook's size."""
    path = f"{catalog.find(name).path}/workbook"
    event, seconds = gateway_event("POST", path, json.dumps(inputs).encode()), []
    for _ in range(6):
        started = time.process_time()
        with redirect_stdout(StringIO()):
            reply = invoke(ROUTES[route_for(path)], event)
        seconds.append(time.process_time() - started)
        assert reply["statusCode"] == 200, reply["body"]
    return median(seconds[1:]), len(b64decode(reply["body"]))


if __name__ == "__main__":
    rows = [(name, label, *measure(name, inputs)) for name, label, inputs in CASES]
    print("| Calculator | Input | Warm CPU, s | Workbook, kB |\n|---|---|--:|--:|")
    for name, label, seconds, size in rows:
        print(f"| `{name}` | {label} | {seconds:.2f} | {size / 1000:,.0f} |")
