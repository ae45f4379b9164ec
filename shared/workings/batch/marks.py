"""Decides each column's decimal mark from all of its cells, in memory that does not grow with the table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from workings.core.fields import DecimalMark
from workings.files.amounts import read_amounts
from workings.files.cells import CellError, Numeral

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_ONES = str.maketrans("23456789", "11111111")
_INNER_DIGIT = re.compile(r"(?<=[01])0(?=[01])")
_MOST_SHAPES = 500  # a column of amounts has a few dozen; one of prose could have no end of them
_LONGEST_AMOUNT = 100


class Shapes:
    """A tally of how a column's cells are spelt. `1,234.50` counts as `1,111.10`, which reads the same way."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, cells: Iterable[str]) -> None:
        text = "\0".join([cell for cell in cells if type(cell) is not Numeral])
        for ones, count in Counter(text.translate(_ONES).split("\0")).items():
            shape = _INNER_DIGIT.sub("1", ones).removesuffix("%").rstrip()
            if len(shape) < _LONGEST_AMOUNT and (shape in self._counts or len(self._counts) < _MOST_SHAPES):
                self._counts[shape] += count

    def votes(self) -> Counter[DecimalMark]:
        """How many cells can be read only with the one mark, and only with the other."""
        votes: Counter[DecimalMark] = Counter()
        for shape, count in self._counts.items():
            if len(marks := _marks_that_fit(shape)) == 1:
                votes[marks[0]] += count
        return votes

    def implied_mark(self) -> DecimalMark | None:
        """What the table reader makes of a column in which no one cell settles it, such as `600` and `1,250`."""
        amounts = [shape for shape in self._counts if _marks_that_fit(shape)]
        if re.search("[01][.,][01]", " ".join(amounts)):
            with suppress(CellError):
                return read_amounts(amounts).decimal_mark
        return None


def decide_marks(columns: Sequence[Shapes]) -> list[DecimalMark | None]:
    """None leaves each cell of a column to prove its own mark, so that one such as `1,200` is refused."""
    votes = [column.votes() for column in columns]
    proven = list(map(_winner, votes))
    if not any(votes):
        return [column.implied_mark() for column in columns]
    overall = _winner(sum(votes, Counter()))
    if len(set(filter(None, proven))) > 1:  # the columns disagree, so none is trusted beyond its own proof
        return [mark if mark == overall else None for mark in proven]
    return [mark if own else overall for mark, own in zip(proven, votes, strict=True)]


def _winner(votes: Counter[DecimalMark]) -> DecimalMark | None:
    return max(_MARKS, key=votes.__getitem__) if votes["."] != votes[","] else None


def _marks_that_fit(shape: str) -> list[DecimalMark]:
    fitting = []
    for mark in _MARKS:
        with suppress(CellError):
            read_amounts([shape], mark)
            fitting.append(mark)
    return fitting
