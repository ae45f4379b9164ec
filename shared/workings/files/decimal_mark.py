"""Decides the decimal mark of some amounts from all of them, never cell by cell."""

import re
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from workings.core.fields import DecimalMark
from workings.files.currencies import decimal_places

_SPELLING = r"""
    (?: [0-9]*
      | [1-9][0-9]{0,2} ([GROUP' ]) (?:[0-9]{3}\1)* [0-9]{3}
      | [1-9][0-9]? (?:[GROUP][0-9]{2})+ [GROUP][0-9]{3}  # lakhs and crores
    ) (?:[MARK][0-9]+)?
"""
OTHER_MARK: dict[str, DecimalMark] = {".": ",", ",": "."}
SPELLINGS = {
    mark: re.compile(_SPELLING.replace("MARK", mark).replace("GROUP", group), re.VERBOSE)
    for mark, group in OTHER_MARK.items()
}


class MarkChoice(NamedTuple):
    mark: DecimalMark
    basis: Literal["proven", "guessed", "ambiguous", "unneeded"]
    doubtful: str = ""  # digits that would be another number with the other mark


def decide_mark(spellings: Iterable[tuple[str, int]], currencies: Collection[str]) -> MarkChoice:
    """Each spelling is some digits and separators, with the number of amounts that are written like it."""
    counts = list(spellings)
    point, comma = SPELLINGS["."].fullmatch, SPELLINGS[","].fullmatch
    only_point = sum(count for digits, count in counts if point(digits) and not comma(digits))
    only_comma = sum(count for digits, count in counts if comma(digits) and not point(digits))
    if only_point or only_comma:  # a cell of the minority is then refused, with its row
        return MarkChoice("." if only_point >= only_comma else ",", "proven")
    doubtful = [digits for digits, _ in counts if point(digits) and not {*digits}.isdisjoint(".,")]
    if not doubtful:
        return MarkChoice(".", "unneeded")
    if_grouped = OTHER_MARK[doubtful[0][-4]]
    if len({digits[-4] for digits in doubtful}) > 1:
        return MarkChoice(".", "ambiguous", doubtful[0])
    if places := decimal_places(currencies):
        return MarkChoice(if_grouped if places < 3 else OTHER_MARK[if_grouped], "proven")
    # Few formats write both 600 and 1.250 for fractions: most have 600.000, or 1.25.
    has_whole = any(digits.isdigit() and digits.strip("0") for digits, _ in counts)
    is_likely = has_whole and any(digits.endswith("0") for digits in doubtful)
    return MarkChoice(if_grouped, "guessed" if is_likely else "ambiguous", doubtful[0])
