"""Every reader of statements yields facts: one line's amount for one span of time, as one document gives it.

A reader decides which lines may give an item. The reconciler (`interpret/reconcile.py`) decides between documents.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.remarks import Fix, file_fix
from workings.efficiency.figure_remarks import FigureRemark

NAMED = -2  # the tier of a line that the caller chose. The next is for a choice of theirs that looks mistaken


class Span(NamedTuple):
    """A span is the time that a figure covers."""

    end: date  # for a period that has only a `name`, the day on which it is taken to end
    months: int | None  # 0 for a balance, and None if the document does not show it
    start: date | None = None
    name: str | None = None  # such as `FY2024`, where there is no date
    is_stated: bool = True  # if false, `months` is only how far apart the document's periods are
    is_to_date: bool = False  # it is one of a run of year-to-date figures, which stand for their differences

    @property
    def label(self) -> str:
        return self.name or str(self.end)


@dataclass(frozen=True, eq=False, slots=True)
class Document:
    """A document is one filing, or one statement in a file or sheet."""

    name: str  # as a message names it
    file: str  # as `file_options` names it
    issued: date  # the day it was filed, or else the latest that it reaches. The later document wins
    is_filing: bool = False  # if so its dates are exact, and a figure that it changes is a restatement
    currency: str | None = None


class Line(NamedTuple):
    """A line is the row or tag that gives an item, or several that are added."""

    item: str
    name: str  # as a message names it
    reference: tuple[str, ...]  # as `rows` names it
    tier: int = 0  # its place in the item's order of preference. The lines of one tier measure the same
    includes: str | None = None  # what it has beyond the item, such as "accruals"
    is_of_parts: bool = False  # it adds up parts, and no total shows that they are all

    def fix(self, file: str) -> Fix:
        """Return the fix that chooses this line in that file."""
        label = f"Use {'the sum of ' if self.reference[1:] else ''}{self.name} as {self.item.replace('_', ' ')}"
        return file_fix(file, label, rows={self.item: self.named})

    @property
    def is_the_callers(self) -> bool:
        return self.tier < 0

    @property
    def named(self) -> str | list[str]:
        return list(self.reference) if self.reference[1:] else self.reference[0]


class Fact(NamedTuple):
    line: Line
    document: Document
    span: Span
    value: Exact | None  # in single units. None if the line only may be the item, as its remarks then say
    source: str  # its tag and filing, or its file and row
    remarks: Sequence[FigureRemark] = ()  # reported only if this fact is used in a period that is shown
    rest: Mapping[str, Exact] = {}  # as in `Figure`
    taken: Sequence["Fact"] = ()  # those for earlier months that it also covers, which are to be taken off it
