"""A file is read into grids of cells. All the files of a request draw on one allowance, which keeps to its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.remarks import Fix, ResultWarning, file_fix
from workings.core.wording import number
from workings.files.cells import CellError

_SHORT_TEXT = 20  # a longer one is charged for each cell that shows it, since a workbook stores it only once


class File(NamedTuple):
    """A file is one plain file or workbook. `field` is where its upload stands in the request, such as `files.0`."""

    name: str
    content: bytes
    field: str
    encoding: str | None = None  # if the caller stated it

    @property
    def head(self) -> bytes:
        """Return the start without byte order mark, zero bytes or leading space, so ASCII shows in any encoding."""
        return self.content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")

    def refusal(
        self, reason: str, row: int | None = None, *, code: str = "unreadable_file", fixes: Iterable[Fix] = ()
    ) -> InvalidInput:
        place = self.name if row is None else f"{self.name}, row {row}"
        return InvalidInput.at(self.field, f"{place}: {reason}", code=code, fixes=fixes)

    def too_large(self, limit: int, what: str) -> TooLarge:
        return TooLarge.at(self.field, f"{self.name} takes the request past its limit of {number(limit)} {what}.")


@dataclass
class Allowance:
    """An allowance is what is left of one request's limits. All of its files draw on the same one."""

    bytes: int = limits.UNPACKED_BYTES
    files: int = limits.FILES
    rows: int = limits.ROWS
    cells: int = limits.CELLS
    pages: int = limits.PDF_PAGES
    shapes: int = limits.PDF_SHAPES
    lines: int = limits.PDF_LINES
    words: int = limits.PDF_WORDS
    characters: int = limits.PDF_CHARACTERS

    def take(self, file: File, **amounts: int) -> None:
        for name, amount in amounts.items():
            setattr(self, name, left := getattr(self, name) - amount)
            if left < 0 and name == "bytes":
                raise file.too_large(limits.UNPACKED_BYTES // limits.MEGABYTE, "MB unpacked")
            if left < 0:
                raise file.too_large(getattr(Allowance, name), name)


class Grid(NamedTuple):
    """A grid is a text file, a sheet or a document. `rows[0]` is row 1, and an empty or ruled row is kept as `[]`."""

    file: File
    sheet: str | None
    rows: list[list[str]]
    note: str | None = None  # on how it was read
    hidden: bool = False  # a sheet that the spreadsheet does not show
    pages: Sequence[int] = ()  # the page of each row, in a PDF
    warnings: Sequence[ResultWarning] = ()  # such as that a page is missing

    @property
    def is_printed(self) -> bool:
        """Return true if the cells were put together from the places of words, so that a check must confirm them."""
        return bool(self.pages)

    def place(self, row: int) -> str:
        """Return where a person would look for a row, such as `row 12` or `page 2`."""
        return f"page {self.pages[min(row, len(self.pages)) - 1]}" if self.pages else f"row {row}"

    def unconfirmed(self) -> ResultWarning:
        """Return the warning for a printed grid that no check has confirmed."""
        doubt = f"No total or balance in {self.name} confirms that it was read rightly."
        advice = "Compare the figures with its pages, or send it as CSV or XLSX."
        return ResultWarning("unconfirmed_reading", f"{doubt} {advice}", kind="open", summary=doubt)

    def left_hidden(self) -> ResultWarning:
        """Return the warning for a hidden sheet, which is often an old copy."""
        name = self.name
        fixes = [file_fix(name, "Count the hidden sheet", skip=False), file_fix(name, "Leave it out", skip=True)]
        return ResultWarning("file_left_out", f"Not used: {name} is a hidden sheet.", fixes, "assumed")

    @property
    def name(self) -> str:
        return f"{self.file.name}, sheet {self.sheet}" if self.sheet else self.file.name

    def refusal(
        self, reason: str, row: int | None = None, *, code: str = "unreadable_file", fixes: Iterable[Fix] = ()
    ) -> InvalidInput:
        name = self.name if row is None else f"{self.name}, {self.place(row)}"
        return self.file._replace(name=name).refusal(reason, code=code, fixes=fixes)

    def cell_refusal(self, error: CellError, row: int | None, place: str = "") -> InvalidInput:
        fixes = [file_fix(self.name, label, **options) for label, options in error.choices.items()]
        return self.refusal(f"{place}{error}", row, fixes=fixes)


class SheetRows:
    """This gathers a sheet's rows as they stream in, and refuses as soon as they pass a limit.

    Empty rows count only if something follows them, since a sheet may end in a million.
    """

    def __init__(self, file: File, allowance: Allowance) -> None:
        self._file, self._allowance = file, allowance
        self._rows: list[list[str]] = []
        self._empty_rows = self._width = 0

    def add(self, row: list[str], times: int = 1) -> None:
        while row and not row[-1]:
            row.pop()
        if not row:
            self._empty_rows += times
            return
        self.make_room(len(row))
        width, height = max(self._width, len(row)), len(self._rows) + self._empty_rows + times
        self._allowance.take(
            self._file,
            rows=height - len(self._rows),
            cells=width * height - self._width * len(self._rows),
            bytes=times * sum(len(cell) for cell in row if len(cell) > _SHORT_TEXT),
        )
        self._rows += [[] for _ in range(self._empty_rows)] + [row.copy() for _ in range(times)]
        self._width, self._empty_rows = width, 0

    def make_room(self, columns: int) -> None:
        if columns > limits.COLUMNS:
            raise self._file.too_large(limits.COLUMNS, "columns")

    def rectangle(self) -> list[list[str]]:
        """Return the rows, each as wide as the widest unless it is empty."""
        for row in filter(None, self._rows):
            row += [""] * (self._width - len(row))
        return self._rows
