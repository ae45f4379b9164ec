"""A savings rate from the bytes of YNAB's replies, beside `json.loads` and avenir-mcp's summary."""

import json
from collections.abc import Callable
from datetime import date
from random import Random
from statistics import median
from time import process_time
from unittest.mock import patch

from avenir_mcp.savings import summary

from tests.support.ynab import random_plan
from workings import calculate

TRANSACTIONS = 50_000
ROUNDS = 11
BOUND = 0.8
AS_OF = date(2026, 1, 9)


def main() -> None:
    print("| Transactions | Shops | JSON, MB | Workings, ms | `json.loads` and avenir-mcp, ms | Ratio | Bound |")
    print("|--:" * 7 + "|")
    for shops in (1, 1_000):
        compare(shops)


def compare(shops: int) -> None:
    """Print one row. A few of the shops take most of the purchases, as in a real plan."""
    plan, chance = random_plan(1, TRANSACTIONS), Random(1)
    for each in plan.transactions:
        if each["payee_name"] == "Shop":
            each["payee_name"] = f"Shop {in_letters(int(shops ** chance.random()))}"
    parts = {"accounts": plan.accounts, "category_groups": plan.groups, "transactions": plan.transactions}
    bodies = {key: json.dumps({"data": {key: part}}).encode() for key, part in parts.items()}
    del plan, parts

    def ours() -> float:
        with patch("workings.savings.readers.ynab.plan.Client") as client:  # the network is left out on both sides
            client.return_value.get.return_value = bodies.values()
            return calculate("savings-rate", plan_id="last-used", as_of=AS_OF, months_count=24)["saved"]

    def theirs() -> float:
        accounts, groups, transactions = (json.loads(body)["data"][key] for key, body in bodies.items())
        categories = [each | {"category_group_name": group["name"]} for group in groups for each in group["categories"]]
        return summary(accounts, categories, transactions, AS_OF, 24).saved

    assert ours() == theirs()
    rounds = [(_milliseconds(ours), _milliseconds(theirs)) for _ in range(ROUNDS)]
    our_cost, their_cost = map(median, zip(*rounds, strict=True))
    size, ratio = sum(map(len, bodies.values())) / 1e6, median(our / their for our, their in rounds)
    print(f"| {TRANSACTIONS:,} | {shops:,} | {size:.0f} | {our_cost:.0f} | {their_cost:.0f} | {ratio:.2f} | {BOUND} |")


def in_letters(number: int) -> str:
    """Return a name for a number, since digits are folded out of a payee."""
    return str(number).translate(str.maketrans("0123456789", "bcdfgklmnp"))


def _milliseconds(work: Callable[[], object]) -> float:
    started = process_time()
    work()
    return (process_time() - started) * 1000


if __name__ == "__main__":
    main()
