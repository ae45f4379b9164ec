"""A block is one statement found in a grid, whichever way its periods ran. The finders share these helpers."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple, TypeVar

from workings.core.decision import Clue, Evidence
from workings.efficiency.readers.tables.headings import Heading, read_heading
from workings.efficiency.readers.tables.labels import fit_of, spaced
from workings.efficiency.readers.tables.units import is_unit
from workings.efficiency.timeline import months_spanned
from workings.files.amounts import is_amount
from workings.files.cells import CellError, Grid
from workings.files.dates import read_dates

T = TypeVar("T")

OVERFLOW = "it has more cells than the header. Put quotation marks around amounts that hold a separator."

_PLAIN_NUMBER = re.compile(r"0|-?(?:[1-9][0-9]{0,29}|0(?=\.)|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,9})(?:\.[0-9]{1,30})?")
_WORDED = re.compile("[A-Za-z]{5}|^[A-Z][a-z]{2} ")  # longer than any currency, or a word
_DIGIT = re.compile(r"\d")
LETTER = re.compile(r"[^\W\d]")
LOOKED_AT = 40  # rows of titles, or cells of a row: enough to tell what they are

NumberedRow = tuple[int, list[str]]  # with its number


class PeriodColumn(NamedTuple):
    text: str
    heading: Heading | None  # None if it holds amounts but is no period
    row: int  # where the heading stands
    scale: int | None = None
    currency: str | None = None
    owner: str = ""  # a name over a run of periods, which may be a company's


class StatementRow(NamedTuple):
    label: str
    cells: Sequence[str]  # one for each column
    place: str  # `row 7`, or `column 3` where periods run down
    number: int | None = None
    overflows: bool = False
    beside: tuple[str, ...] = ()  # cells that stand with the label, and may give its unit
    numbers: Sequence[int] = ()  # of the rows of its cells, in a long table


class Block(NamedTuple):
    grid: Grid
    captions: list[str]  # titles, headings and footers
    columns: list[PeriodColumn]
    rows: list[StatementRow]
    names: Sequence[str] = ()  # of its company, where a column gives them

    def text(self) -> str:
        """Return enough of its captions and labels, one to a line, to tell what kind of statement it is."""
        return "\n".join(map(spaced, (*self.captions, *(row.label for row in self.rows[:2000]))))

    def with_columns(self, places: Sequence[int]) -> "Block":
        def picked(cells: Sequence[T]) -> list[T]:
            return [cells[at] for at in places if cells]

        rows = [row._replace(cells=picked(row.cells), numbers=picked(row.numbers)) for row in self.rows]
        return self._replace(columns=picked(self.columns), rows=rows)

    def period_cells(self, row: StatementRow) -> list[str]:
        return [cell for cell, column in zip(row.cells, self.columns, strict=True) if cell and column.heading]

    def number_of(self, row: StatementRow, column: int) -> int:
        """Return the row of the grid in which that cell stands."""
        return (row.numbers[column] if row.numbers else 0) or row.number or self.columns[column].row


def cell_at(row: list[str], index: int) -> str:
    return row[index] if index < len(row) else ""


def spanning_cell(row: list[str], index: int) -> str:
    """Return the cell that covers a column. A merged cell is saved in the first of its columns."""
    return next(filter(None, reversed(row[1 : index + 1])), "")


def is_number(cell: str) -> bool:
    if _PLAIN_NUMBER.fullmatch(cell):
        return True
    return bool(cell) and not _WORDED.search(cell) and _DIGIT.search(cell) is not None and _is_amount(cell)


@lru_cache(maxsize=4096)
def _is_amount(cell: str) -> bool:
    return is_amount(cell) and not is_unit(cell)


def is_text(row: list[str]) -> bool:
    return not any(map(is_number, islice(filter(None, row), LOOKED_AT)))


def leading_text(rows: list[NumberedRow]) -> list[NumberedRow]:
    return list(takewhile(lambda row: is_text(row[1]), rows[:LOOKED_AT]))


def trailing_text(rows: list[NumberedRow]) -> list[NumberedRow]:
    return leading_text(rows[-LOOKED_AT:][::-1])[::-1]


def captions_in(rows: list[NumberedRow]) -> list[str]:
    """Return each row whole, since a comma may have split a title, and then cell by cell."""
    cells = [list(filter(None, row))[:20] for _, row in rows[:LOOKED_AT]]
    return [" ".join(row)[:300] for row in cells] + [cell[:300] for row in cells if row[1:] for cell in row]


def heading_clues(cells: list[str]) -> list[Clue]:
    """Return a clue for each cell that names a period, and a weaker one more for each that gives its date."""
    headings = list(filter(None, map(read_heading, cells)))
    return [Clue(Evidence.WORDING)] * len(headings) + [Clue(Evidence.DEFAULT) for each in headings if each.last]


def are_dates(numbers: Sequence[str]) -> bool:
    """Return true if numbers such as 45657 or 20241231 are period ends, and not amounts that could be days."""
    try:
        days = sorted(set(read_dates(numbers).values.values()))
    except CellError:
        return False
    if not days or days[0].year < 1990 or days[-1].year > 2069:
        return False
    if len(days) == 1:
        return (days[0] + timedelta(1)).day == 1
    return all(months_spanned((later - earlier).days) for earlier, later in pairwise(days)) and (
        all(day.day == 1 or (day + timedelta(1)).day == 1 for day in days)
        or len({day.weekday() for day in days}) == 1
        or len({day.day for day in days}) == 1
    )


def label_of(cells: list[str]) -> str:
    """Return a row's label. QuickBooks spreads labels over indent columns, and others put a code beside them."""
    worded = list(islice(filter(LETTER.search, cells), 12))
    return next(filter(fit_of, worded), worded[0]) if len(worded) > 1 else "".join(worded)


def date_texts(blocks: Iterable[Block]) -> list[str]:
    headings = {column.heading: None for block in blocks for column in block.columns}
    return [text for heading in headings if heading for text in (heading.last, heading.first) if text]
