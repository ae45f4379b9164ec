"""Finds the item that a row's label names."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from workings.core.wording import words
from workings.efficiency.items import STATEMENT_ITEMS, tiers
from workings.efficiency.readers.tables.units import without_units

# These mean something else: assets less liabilities, a balancing figure, a profit, or a count of shares.
_LOOKALIKES = ("net assets", "total net assets", "net current assets", "total net current assets",
                  "net current liabilities", "total net current liabilities", "net income", "total net income",
                  "net tangible assets", "net stock", "total stock", "net trading income")  # fmt: skip
_KEYWORD = re.compile(
    "revenue|sale|turnover|income|profit|co[gs]|purchase|expense|opex|overhead|admin|market|sg|cash|inventor|stock"
    r"|receivable|debtor|payable|creditor|asset|equipment|pp|liabilit|total|activities|a\W?[rp]\b"
)
_ASIDES = re.compile(
    r"""\((?:a/?[rp]|cogs|sg&a|pp&?e|[a-z]|[0-9]{1,2}|loss|as\ reported|(?:notes?|exclu|inclu|net\ of|less)\b[^()]*
           |(?:exclu|inclu)[^()]*)\)
      | \[[^\]]*\] | (?<=\bnet)\ of\b.* | ,?\ (?:less\ (?:allowance|accumulated)|exclu(?:sive|ding))\b.*
      | (?<=^total)\ for\b | ^less\b:? | ^[0-9][0-9.-]*\ | (?<=\ )[0-9]{3,}(?:[.-][0-9]+)*\ """,
    re.VERBOSE,
)


class Fit(NamedTuple):
    item: str
    rank: tuple[int, int]  # lower is better


def may_matter(label: str) -> bool:
    """A quick first look, which spares most rows of a long sheet the slow one."""
    return not label.isascii() or bool(_KEYWORD.search(label.lower()))


@lru_cache(maxsize=4096)
def spaced(label: str) -> str:
    """`TotalRevenue` is `total revenue`."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label[:300]))


@lru_cache(maxsize=4096)
def fit_of(label: str) -> Fit | None:
    if "%" in label or len(label) > 300 or not may_matter(label):
        return None
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", " ".join(label.split())).casefold()
    return _fits().get(_key(_ASIDES.sub(" ", without_units(text))))


def _key(text: str) -> str:
    """Spaces go, so that `TOTALREVENUE` and `PP&E` are found, and with them every `s` that could be a plural's."""
    tokens = words(text).split()
    marks = [mark for mark in ("total", "net") if mark in tokens]
    joined = "".join(marks + [token for token in tokens if token not in marks]).replace("and", "")
    return re.sub(r"(?<=...)s(?!ga)", "", joined)


@cache
def _fits() -> dict[str, Fit | None]:
    fits: dict[str, Fit | None] = dict.fromkeys(map(_key, _LOOKALIKES))
    for name, item in STATEMENT_ITEMS.items():
        for tier, labels in enumerate(tiers(item.labels)):
            for label in labels.split("|"):
                for form, prefix in reversed(list(enumerate(("total net ", "net ", "total ", "")))):
                    fits.setdefault(_key(prefix + label), Fit(name, (tier, form)))
    return fits
