"""Reads the units that a statement declares, such as `$ in millions` or `£'000`."""

import re
from collections.abc import Iterable
from functools import lru_cache

from workings.files.cells import plain
from workings.files.currencies import CODES

SCALES = {"thousands": 10**3, "lakhs": 10**5, "millions": 10**6, "crores": 10**7, "billions": 10**9}
SUFFIXES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6, "b": 10**9, "bn": 10**9, "t": 10**12}

_SIGN_OR_CODE = rf"(?:us|[acs]|hk|nz)?[$€£¥₹]|\b(?:{'|'.join(sorted(CODES - {'try', 'pen', 'cop', 'mad'}))})\b"
_CURRENCY = rf"(?:{_SIGN_OR_CODE}|\b(?:usd|eur|rs|rmb|dollars|euros))"
_WORD = r"(?:thousand|lakh|million|crore|billion)s?\b"
_SHORT = r"(?:['’]?000(?:,?000)?['’]?s?|k|m|mm|mn|mil|mio|bn|b|cr)\b"
_SCALE = re.compile(
    rf"""(?:{_CURRENCY}\.?\ ?(?:in\ )? | \bin\ (?:{_CURRENCY}\ ?)? | [(|]\ ? | ^(?!{_WORD}\ (?!of\ )))
         (?P<a>{_WORD}|{_SHORT}(?![&/'.,-]?\w)) (?:\ (?:of\ )?{_CURRENCY})?
      | \b(?P<b>{_WORD})\ (?:of\ )?{_CURRENCY}
      | \b(?P<c>[tkm])(?:eur|usd|sek|chf|€)(?!\w)""",
    re.VERBOSE,
)
_JOINED_SCALE = re.compile(rf"(?:_in)?_(?=(?:{_WORD}|{_SHORT})$)")
_IN_CURRENCY = re.compile(rf"(?:\bin )?{_CURRENCY}(?![a-z])")
_SHARE_COUNTS = re.compile(r"\bexcept\b.*|\bshares?\b[^,;$€£]*")
_NAMED_CURRENCY = re.compile(rf"{_SIGN_OR_CODE}|\brmb\b")
_NOT_OF_A_NUMBER = re.compile(r"[^0-9|.,()-]")
_AMOUNT_DIGIT = re.compile("[1-9]")
_UNIT_ALONE = re.compile(rf"[(\s]*(?:in )?{_CURRENCY}?[()\s]*")


def scale_in(texts: Iterable[str]) -> int | None:
    """Return the first scale declared for money. One declared for a count of shares is passed over."""
    return next(filter(None, (_scale_in(text[:300]) for text in texts if text)), None)


@lru_cache(maxsize=4096)
def _scale_in(text: str) -> int | None:
    for match in _SCALE.finditer(_SHARE_COUNTS.sub("", _unjoined(plain(text).casefold()))):
        name = match["a"] or match["b"] or match["c"].replace("t", "k")
        if len(name) > 2 or match[0].lstrip("(| ") != name:  # a letter alone is a footnote or an initial
            return _scale(name.lstrip("'’"))
    return None


def _unjoined(text: str) -> str:
    """Return `revenue_inr_cr` as `revenue inr cr`, and `revenue_mn` as `revenue in mn`."""
    return _JOINED_SCALE.sub(" in ", text).replace("_", " ") if "_" in text else text


def _scale(name: str) -> int:
    if name[0] == "0":
        return int(10 ** name.count("0"))
    return SUFFIXES.get(name) or next(scale for word, scale in SCALES.items() if word[:2] == name[:2])


def without_units(text: str) -> str:
    """Return a lower-case label or heading without a tail such as `(in millions)`, `($m)` or `USD`."""
    text = _unjoined(text)
    if scale_in([text]):
        text = _SCALE.sub(" ", text)
    return _IN_CURRENCY.sub(" ", text)


@lru_cache(maxsize=4096)
def is_unit(cell: str) -> bool:
    if not cell or _AMOUNT_DIGIT.search(cell):
        return False
    return bool(_UNIT_ALONE.fullmatch(without_units(plain(cell[:100]).casefold())))


def currencies_in(texts: Iterable[str]) -> set[str]:
    joined = "|".join([text[:300] for text in texts]).casefold()
    return set(_NAMED_CURRENCY.findall(joined)) if _NOT_OF_A_NUMBER.search(joined) else set()
