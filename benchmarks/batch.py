"""What one row of a batch costs, beside one warm request for the same inputs. Both go through the Lambda handler."""

import json
import os
import random
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from time import process_time

from workings_functions.local.functions import ROUTES, load, route_for

ROWS = 2_000
REPEATS = 41
CALCULATORS = ("days-inventory-outstanding", "automation-budget", "cash-release", "business-case")
_FORMS = {"JSON": {"content-type": "application/json"}, "CSV": {"content-type": "text/csv", "accept": "text/csv"}}


def made_up_rows(name: str, count: int) -> Iterator[dict[str, float]]:
    """The worked example, each required input moved by up to a half, and amounts of 1,000 or more given cents."""
    from workings import catalog

    calculator, chance = catalog.find(name), random.Random(1)
    required = [field for field, about in calculator.inputs.model_fields.items() if about.is_required()]
    for _ in range(count):
        yield dict(calculator.example) | {
            field: round((usual := calculator.example[field]) * chance.uniform(0.5, 1.5), 2 if usual >= 1000 else None)
            for field in required
        }


def csv_lines(rows: Iterator[dict[str, float]]) -> Iterator[str]:
    for index, row in enumerate(rows):
        if not index:
            yield f"id,{','.join(row)}\n"
        yield f"r{index},{','.join(map(str, row.values()))}\n"


def measure(name: str) -> list[dict[str, float]]:
    """Microseconds of CPU for each row, in each round."""
    from workings import catalog
    from workings_functions.local.event import gateway_event

    path = catalog.find(name).path
    rows = list(made_up_rows(name, ROWS // 10 if name == "business-case" else ROWS))
    bodies = {"JSON": json.dumps(rows), "CSV": "".join(csv_lines(iter(rows)))}
    events = {form: [gateway_event("POST", f"{path}/batch", bodies[form].encode(), _FORMS[form])] for form in _FORMS}
    # An eighth of the rows, so that each timed stretch is about as long, and as open to the machine's noise.
    singles = rows[::8]
    events["single"] = [gateway_event("POST", path, json.dumps(row).encode(), _FORMS["JSON"]) for row in singles]
    handler = load(ROUTES[route_for(path)])

    def microseconds(form: str) -> float:
        started = process_time()
        for event in events[form]:
            assert handler(event, None)["statusCode"] == 200
        return (process_time() - started) / len(singles if form == "single" else rows) * 1e6

    return [{form: microseconds(form) for form in events} for _ in range(REPEATS)]


def main() -> None:
    with Path(os.devnull).open("w") as logs, redirect_stdout(logs):  # the logger takes its stream when imported
        costs = {name: measure(name) for name in CALCULATORS}
    print("| Calculator | One request, µs | A JSON row ÷ that | A CSV row ÷ that |\n|---|--:|--:|--:|")
    for name, rounds in costs.items():
        shares = " | ".join(f"{median(cost[form] / cost['single'] for cost in rounds):.3f}" for form in _FORMS)
        print(f"| `{name}` | {median(cost['single'] for cost in rounds):,.0f} | {shares} |")


if __name__ == "__main__":
    main()
