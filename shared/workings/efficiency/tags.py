"""Loads the XBRL tags of each item from `data/tags.toml`."""

import re
from collections.abc import Container
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple

from workings.core.data import load_data
from workings.core.grouping import by_key
from workings.efficiency.items import STATEMENT_ITEMS

_DATA = load_data("workings.efficiency", "data/tags.toml")
_ITEMS = {item: entry for item, entry in _DATA["items"].items() if item in STATEMENT_ITEMS}
INCLUDES: dict[str, str] = _DATA["includes"]
OFTEN_MISTAKEN = frozenset(item for item, entry in _ITEMS.items() if "like" in entry)


class Measure(NamedTuple):
    """A measure is one tag, or a sum of terms. A term is given by the first of its tags that was filed."""

    item: str
    tier: int
    terms: tuple[tuple[str, ...], ...]
    required: tuple[tuple[str, ...], ...] = ()
    is_of_parts: bool = False

    def tags_among(self, filed: Container[str]) -> tuple[str, ...]:
        """Return the tags to add up, or none if a required term was not filed."""
        found = {term: next((tag for tag in term if tag in filed), "") for term in self.terms}
        return tuple(filter(None, found.values())) if all(map(found.get, self.required)) else ()


@cache
def measures_of(item: str) -> list[Measure]:
    """Return the item's measures, best first."""
    totals, parts = (_ITEMS.get(item, {}).get(key, []) for key in ("tiers", "parts"))
    measures = []
    for tier, entries in enumerate(totals + parts):
        for entry in entries:
            terms = {tuple(re.findall(r"\w+", term)): "?" not in term for term in entry.split("+")}
            measures.append(Measure(item, tier, tuple(terms), tuple(filter(terms.get, terms)), tier >= len(totals)))
    return measures


@cache
def totals_of(item: str) -> set[str]:
    """Return the tags that stand for the whole item, and are no term of a sum."""
    return {tag for measure in measures_of(item) if not measure.terms[1:] for tag in measure.terms[0]}


def tag_names(item: str) -> list[list[str]]:
    """Return, tier by tier, the tags that can give the item alone."""
    wholes = ((each, tag) for each in measures_of(item) if not each.is_of_parts for tag in chain(*each.terms))
    return list(by_key((measure.tier, tag) for measure, tag in wholes if measure.tags_among([tag])).values())


@lru_cache(maxsize=4096)
def item_like(tag: str) -> str | None:
    """Return the item that a tag may be, whether or not it is listed."""
    patterns = ((item, entry["like"], entry["unlike"]) for item, entry in _ITEMS.items() if "like" in entry)
    likes = (item for item, like, unlike in patterns if re.search(like, tag[:200]) and not re.search(unlike, tag[:200]))
    return None if re.search(_DATA["unlike"], tag[:200]) else next(likes, None)
