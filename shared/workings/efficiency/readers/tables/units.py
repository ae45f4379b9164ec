"""Reads the units that a statement declares, such as `$ in millions` or `£'000`."""

from collections.abc import Iterable
from functools import lru_cache

from workings.efficiency.vocabulary import HEADINGS, Patterns
from workings.files.cells import plain
from workings.files.currencies import CODES

SCALES = {"thousands": 10**3, "lakhs": 10**5, "millions": 10**6, "crores": 10**7, "billions": 10**9}
SUFFIXES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "t": 10**12}
_SHAPES = Patterns("units", codes=CODES - {"try", "pen", "cop", "mad"})  # those four are words too


def scale_in(texts: Iterable[str]) -> int | None:
    """Return the first scale declared for money. One declared for a count of shares is passed over."""
    return next(filter(None, (_scale_in(text[:300]) for text in texts if text)), None)


@lru_cache(maxsize=4096)
def _scale_in(text: str) -> int | None:
    for match in _SHAPES.scale.finditer(_SHAPES.share_counts.sub("", _unjoined(plain(text).casefold()))):
        name = match["a"] or match["b"] or match["c"].replace("t", "k")
        if len(name) > 2 or match[0].lstrip("(| ") != name:  # a letter alone is a footnote or an initial
            return _scale(name.lstrip("'’"))
    return None


def _unjoined(text: str) -> str:
    """Return `revenue_inr_cr` as `revenue inr cr`, `revenue_mn` as `revenue in mn`, and `en miles` in English."""
    text = HEADINGS["in_millions"].sub("in millions ", HEADINGS["in_thousands"].sub("in thousands ", text))
    return _SHAPES.joined_scale.sub(" in ", text).replace("_", " ") if "_" in text else text


def _scale(name: str) -> int:
    if name[0] == "0":
        return int(10 ** name.count("0"))
    return SUFFIXES.get(name) or next(scale for word, scale in SCALES.items() if word[:2] == name[:2])


def without_units(text: str) -> str:
    """Return a lower-case label or heading without a tail such as `(in millions)`, `($m)` or `USD`."""
    text = _unjoined(text)
    if scale_in([text]):
        text = _SHAPES.scale.sub(" ", text)
    return _SHAPES.in_currency.sub(" ", text)


@lru_cache(maxsize=4096)
def is_unit(cell: str) -> bool:
    is_worded = bool(cell) and not _SHAPES.amount_digit.search(cell)
    return is_worded and bool(_SHAPES.unit_alone.fullmatch(without_units(plain(cell[:100]).casefold())))


def currencies_in(texts: Iterable[str]) -> set[str]:
    joined = "|".join([text[:300] for text in texts]).casefold()
    return set(_SHAPES.sign_or_code.findall(joined)) if _SHAPES.not_of_a_number.search(joined) else set()
