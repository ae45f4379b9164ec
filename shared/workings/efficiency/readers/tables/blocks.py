"""A table is a file or a sheet. A block is one statement found in it, whichever way its periods ran."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple, TypeVar

from workings.core.decision import Decision
from workings.core.fields import DecimalMark
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.readers.tables.headings import Heading
from workings.efficiency.readers.tables.labels import spaced
from workings.efficiency.vocabulary import HEADINGS
from workings.files.amounts import Spellings
from workings.files.cells import CellError
from workings.files.dates import read_dates
from workings.files.decimal_mark import settled_mark
from workings.files.grids import Grid

T = TypeVar("T")

OVERFLOW = "it has more cells than the header. Put quotation marks around amounts that hold a separator."
_CELLS_SAMPLED = 5000  # for the decimal mark


class StatementTable:
    """Holds what is decided once for all the statements in a file or sheet."""

    def __init__(self, grid: Grid, settings: StatementSettings) -> None:
        self.grid, self.settings, self.blocks = grid, settings, list[Block]()
        self.has_credits = False  # it is a trial balance, in which they are negative

    @cached_property
    def days(self) -> dict[str, date] | None:
        """Return its headings' dates by their text, or None if together they do not show the order of day and month."""
        try:
            return self.days_among(self.blocks)
        except CellError:
            return None

    def days_among(self, blocks: Iterable["Block"]) -> dict[str, date]:
        headings = {column.heading: None for block in blocks for column in block.columns}
        texts = [text for heading in headings if heading for text in (heading.last, heading.first) if text]
        return read_dates(texts, self.settings.date_order).values

    @cached_property
    def mark(self) -> Decision[DecimalMark]:
        """Decide the decimal mark from all of its amounts, since the chosen rows alone may not show it."""
        cells = (cell for block in self.blocks for row in block.rows for cell in block.period_cells(row))
        given = self.settings.decimal_mark
        return settled_mark(given) if given else Spellings(islice(cells, _CELLS_SAMPLED)).decision()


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
    number: int  # of its row, or of its column where periods run down
    beside: Sequence[str] = ()  # cells that stand with the label, and may give its unit
    numbers: Sequence[int] = ()  # of the rows of its cells, where each has its own
    axis: str = "row"
    overflows: bool = False

    def number_at(self, column: int) -> int:
        """Return the row of the grid in which that cell stands."""
        return (self.numbers[column] if self.numbers else 0) or self.number


class Block(NamedTuple):
    table: StatementTable
    captions: Sequence[str] = ()  # titles, headings and footers
    columns: Sequence[PeriodColumn] = ()
    rows: Sequence[StatementRow] = ()
    names: Sequence[str] = ()  # of its company, where a column gives them

    @property
    def grid(self) -> Grid:
        return self.table.grid

    @property
    def is_note(self) -> bool:
        return HEADINGS.says("note_to_the_accounts", *self.captions[:1])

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
