"""Gathers the rows of a sheet as they stream in, and refuses as soon as they pass a limit."""

from workings.core import limits
from workings.files.archives import Allowance, File

_SHORT_TEXT = 20  # a longer one is charged for each cell that shows it, since a workbook stores it only once


class SheetRows:
    """Empty rows count only if something follows them, since a sheet may end in a million."""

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
