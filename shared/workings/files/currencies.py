"""Files name a currency by its sign or its code. Everything here is in lower case."""

import re
import unicodedata
from collections.abc import Collection

from workings.core.data import load_data

_DATA = load_data("workings.files", "currencies.toml")
_SIGNS: dict[str, list[str]] = _DATA["signs"]
CODES = {*_DATA["three_places"], *_DATA["other_codes"]}.union(*_SIGNS.values())
CODE = re.compile("[A-Z]{3}")  # the form of any code, listed here or not


def is_currency(name: str) -> bool:
    is_sign = unicodedata.category(name[-1]) == "Sc" and re.fullmatch(r"[a-z]{0,3}", name[:-1])
    return bool(is_sign) or name in CODES or name in _SIGNS


def codes_of(name: str) -> set[str]:
    """Return the codes that a sign or a code may stand for."""
    return set(_SIGNS.get(name, [name]))


def are_mixed(names: Collection[str]) -> bool:
    """Return true if these cannot be one currency: `$` and `usd` can, and `$` and `eur` cannot."""
    return bool(names) and not set.intersection(*map(codes_of, names))


def decimal_places(names: Collection[str]) -> int | None:
    """Return the most places that these currencies have, or None if none is named."""
    return max((2 if codes_of(name).isdisjoint(_DATA["three_places"]) else 3 for name in names), default=None)
