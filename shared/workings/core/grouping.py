"""Gathers values under their keys, which keep the order in which they first came."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from workings.core.exact import Exact

Key = TypeVar("Key")
Value = TypeVar("Value")


def by_key(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, list[Value]]:
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    return dict(groups)


def totals_by_key(pairs: Iterable[tuple[Key, Exact]]) -> dict[Key, Exact]:
    totals: dict[Key, Exact] = {}
    for key, amount in pairs:
        totals[key] = totals.get(key, 0) + amount
    return totals
