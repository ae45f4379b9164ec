"""Turns a table's cells into inputs. It is read twice: once to find its faults and decimal marks, once to answer."""

import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import filterfalse, islice
from typing import NamedTuple

from workings.batch.header import BatchHeader, find_header, number_fields
from workings.batch.rows import Row, Rows
from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.decision import Decision, Evidence
from workings.core.errors import Fault
from workings.core.fields import DecimalMark
from workings.core.remarks import ResultWarning
from workings.core.schema import input_schema
from workings.core.wording import counted, listed, quoted
from workings.files.amounts import Spellings, read_amounts
from workings.files.cells import CellError, Numeral, is_total
from workings.files.currencies import are_mixed
from workings.files.decimal_mark import settled_mark

Cells = Callable[[], Iterable[list[str]]]  # gives the table's rows from the top, as often as it is called
Mark = Decision[DecimalMark] | None  # with None, each cell must prove its own

_ROWS_AT_A_TIME = 500
_TOTAL_WARNING = "If this row adds up the others, check it: a sum of rates or of days has no meaning."
# What needs no amount reader, by decimal mark. With none known, three decimals could as well be thousands.
_PLAIN = {
    ".": re.compile(r"-?[0-9]{1,20}\.[0-9]{1,18}").fullmatch,
    ",": re.compile(r"-?[0-9]{1,20},[0-9]{1,18}").fullmatch,
    None: re.compile(r"-?[0-9]{1,20}\.[0-9]{1,2}").fullmatch,
}


class _InputColumn(NamedTuple):
    place: int
    name: str
    mark: Mark
    is_percent: bool
    is_plain: Callable[[str], object]


def table_rows(calculator: Calculator, name: str, cells: Cells, mark: DecimalMark | None) -> Rows:
    header = find_header(calculator, name, cells())
    fields = number_fields(calculator)
    places = [place for place, column in enumerate(header.names) if column in fields]
    size, marks = _survey(_below(header, cells), places, mark)
    columns = []
    for place, own in zip(places, marks, strict=True):
        is_percent = fields[header.names[place]].get("x-unit") == "percent"
        columns.append(_InputColumn(place, header.names[place], own, is_percent, _PLAIN[own.choice if own else None]))
    notes = [f"{counted(header.titles, 'row')} above the header of {name} did not count."] if header.titles else []
    if commas := [column.name for column in columns if column.mark and column.mark.choice == ","]:
        notes.append(f"In {listed(commas)}, a comma was read as the decimal mark, and a point as marking thousands.")
    reader = _RowReader(header.names, columns, input_schema(calculator)["required"])
    return Rows(map(reader.read, _below(header, cells)), size, "id" in header.names, notes)


def _below(header: BatchHeader, cells: Cells) -> Iterator[list[str]]:
    return filter(None, islice(cells(), header.position + 1, None))


def _survey(rows: Iterator[list[str]], places: list[int], stated: DecimalMark | None) -> tuple[int, list[Mark]]:
    """Return the number of rows, and the decision on each column's decimal mark."""
    if stated:
        return sum(1 for _ in rows), [settled_mark(stated)] * len(places)
    size, whole_table, by_place = 0, Spellings(), {place: Spellings() for place in places}
    for some in iter(lambda: list(islice(rows, _ROWS_AT_A_TIME)), []):
        size += len(some)
        for place, spellings in by_place.items():
            column = [row[place] for row in some if place < len(row)]
            # Whole numbers all tell the same, so one stands for the rest.
            telling = [*filterfalse(str.isdecimal, column), max(filter(str.isdecimal, column), default="")]
            spellings.add(telling)
            whole_table.add(telling)
    overall, own = whole_table.decision(), [spellings.decision() for spellings in by_place.values()]
    if overall.evidence in (None, Evidence.DEFAULT):
        return size, [None] * len(places)
    if any(each.is_proven and each.choice != overall.choice for each in own):  # the columns disagree
        return size, [each if each.is_proven and each.choice == overall.choice else None for each in own]
    return size, [overall] * len(places)


class _RowReader:
    def __init__(self, names: list[str], columns: list[_InputColumn], required: list[str]) -> None:
        self._width, self._columns = len(names), columns
        self._id_place = names.index("id") if "id" in names else None
        self._unnamed = [place for place, name in enumerate(names) if not name]
        # If every column is required, cells that shifted sideways leave one empty or spill over, and are refused.
        self._may_hide_a_shift = not set(names) <= {"", *required}

    def read(self, cells: list[str]) -> Row:
        row = Row({}, [], [])
        if len(cells) != self._width or self._unnamed:
            cells = self._fitted(cells, row)
        if self._id_place is not None and cells[self._id_place]:
            row.given["id"] = label = str(cells[self._id_place])
            if not label[-1].isdigit() and is_total(label):
                row.warnings.append(ResultWarning("total_row", _TOTAL_WARNING))
        if not row.faults:
            self._read_numbers(cells, row)
        return row

    def _read_numbers(self, cells: list[str], row: Row) -> None:
        given, faults, warnings = row
        currencies: set[str] = set()
        for place, name, mark, is_percent, is_plain in self._columns:
            cell = cells[place]
            if cell.isdecimal() and len(cell) <= limits.NUMBER_EXPONENT:
                given[name] = int(cell)
            elif is_plain(cell) and type(cell) is str:
                given[name] = Decimal(cell.replace(",", "."))
            elif cell:
                try:
                    given[name] = _amount(cell, mark, is_percent, currencies, warnings)
                except CellError as error:
                    faults.append(Fault(name, str(error)))
        if len(currencies) > 1 and are_mixed(currencies):
            message = f"The row has {listed(sorted(map(str.upper, currencies)))}. Nothing was converted."
            warnings.append(ResultWarning("mixed_currencies", message, kind="open"))

    def _fitted(self, cells: list[str], row: Row) -> list[str]:
        padded = cells + [""] * (self._width - len(cells))
        if stray := next(filter(None, [*(padded[place] for place in self._unnamed), *cells[self._width :]]), ""):
            advice = "Name its column or remove it, and put a number that holds the separator in quotes."
            row.faults.append(Fault("", f"The cell {quoted(stray)} has no heading above it. {advice}"))
        elif len(cells) != self._width and self._may_hide_a_shift:
            sizes = f"The row has {counted(len(cells), 'cell')} and the header {self._width}."
            row.warnings.append(ResultWarning("uneven_row", f"{sizes} Check each against its heading.", kind="open"))
        return padded


def _amount(cell: str, mark: Mark, is_percent: bool, currencies: set[str], warnings: list[ResultWarning]) -> Decimal:
    written = cell.removesuffix("%").rstrip() if is_percent and cell.endswith("%") else cell
    amounts = read_amounts([written], mark.choice if mark else None)
    value = amounts.values[written]
    if mark and amounts.doubtful:
        warnings += mark.warnings("decimal_mark_assumed", f"{written} was read as thousands{mark.because}.")
    if is_percent and type(cell) is Numeral and 0 < value < 1:
        raise CellError(cell, f"could be {cell}% or {(100 * value).normalize():f}%. Save the sheet as CSV.")
    currencies |= amounts.currencies
    return value
