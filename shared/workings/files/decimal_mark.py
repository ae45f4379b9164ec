"""The decimal mark of some amounts is decided from all of them, never cell by cell."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fields import DecimalMark
from workings.files.currencies import decimal_places

_SPELLING = r"""
    (?: [0-9]*
      | [1-9][0-9]{0,2} ([GROUP' ]) (?:[0-9]{3}\1)* [0-9]{3}
      | [1-9][0-9]? (?:[GROUP][0-9]{2})+ [GROUP][0-9]{3}  # lakhs and crores
    ) (?:[MARK][0-9]+)?
    | [1-9][0-9]{0,2} (?:[MARK][0-9]{3})+ [MARK][0-9]{1,2}  # one mark for both, as in 1.250.75
"""
OTHER_MARK: dict[str, DecimalMark] = {".": ",", ",": "."}
SPELLINGS = {
    mark: re.compile(_SPELLING.replace("MARK", mark).replace("GROUP", group), re.VERBOSE)
    for mark, group in OTHER_MARK.items()
}
MoreClues = Callable[[DecimalMark], Sequence[Clue]]


def decide_mark(
    spellings: Iterable[tuple[str, int]], currencies: Collection[str], more: MoreClues | None = None
) -> Decision[DecimalMark]:
    """Return the decision on the mark. Each spelling is some digits, with the number of amounts written like them.

    Its evidence is `DEFAULT` where no amount depends on the mark, and `PATTERN` where thousands are only likely.
    `more` gives the rest of the file's evidence for a mark, and is asked only if the amounts leave a doubt.
    """
    counts = list(spellings)
    point, comma = SPELLINGS["."].fullmatch, SPELLINGS[","].fullmatch
    only_point = sum(count for digits, count in counts if point(digits) and not comma(digits))
    only_comma = sum(count for digits, count in counts if comma(digits) and not point(digits))
    if only_point or only_comma:  # a cell of the minority is then refused, with its row
        return settled_mark("." if only_point >= only_comma else ",", Evidence.FORMAT)
    if not (unsure := doubtful(digits for digits, _ in counts)):
        return settled_mark(".", Evidence.DEFAULT)
    other = OTHER_MARK[unsure[0][-4]]
    clues: dict[DecimalMark, list[Clue]] = {other: [], OTHER_MARK[other]: []}
    if_grouped, if_fraction = clues.values()
    if len({digits[-4] for digits in unsure}) > 1:
        clues = {".": [], ",": []}
    elif places := decimal_places(currencies):
        (if_grouped if places < 3 else if_fraction).append(Clue(Evidence.FORMAT))
    elif any(x.isdigit() and x.strip("0") for x, _ in counts) and any(digits.endswith("0") for digits in unsure):
        # Few formats write both 600 and 1.250 for fractions: most have 600.000, or 1.25.
        if_grouped.append(Clue(Evidence.PATTERN, "other amounts have no decimals"))
    return Decision(Candidate(mark, [*found, *(more(mark) if more else ())]) for mark, found in clues.items())


def settled_mark(mark: DecimalMark, evidence: Evidence = Evidence.CALLER) -> Decision[DecimalMark]:
    return Decision([Candidate(mark, [Clue(evidence)])])


def doubtful(spellings: Iterable[str]) -> list[str]:
    """Return the digits, such as `1,250`, that are one number with a decimal point and another with a comma."""
    return [x for x in spellings if not {*x}.isdisjoint(".,") and all(way.fullmatch(x) for way in SPELLINGS.values())]


def used_both_ways(spellings: Collection[str], mark: DecimalMark, currencies: Collection[str]) -> list[str]:
    """Return the digits such as `2.000` whose mark groups thousands, though it marks cents in others, as `64.25`."""
    unsure = {digits for digits in doubtful(spellings) if mark in digits}
    with_cents = re.compile(rf"[0-9]{{1,3}}(([{mark}][0-9]{{3}})*[{mark}][0-9]{{1,2}})?")
    are_small = all(with_cents.fullmatch(digits) for digits in spellings if digits not in unsure)
    return sorted(unsure) if are_small and decimal_places(currencies) != 3 else []
