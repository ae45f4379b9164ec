"""Turns a request's files into tables of dated rows, each row counted once."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, TypeVar

from workings.core import strict_json
from workings.core.errors import WorkingsError
from workings.core.remarks import Remarks, file_fix, skip_fix
from workings.core.sheet import Sheet
from workings.core.upload import TableOptions
from workings.core.wording import counted, listed
from workings.files.cells import Numeral, cell_text
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Vocabulary
from workings.files.dates import read_dates
from workings.files.grids import Allowance, File, Grid
from workings.files.kinds import misplaced
from workings.files.tables import read_grids
from workings.files.text import whole_text
from workings.files.uploads import Uploads

Settings = TypeVar("Settings", bound=TableOptions)
Layout = Callable[[Grid, Settings], tuple[Grid, Vocabulary]]  # gives the grid to read, and the columns to look for

HOUR = 3600
_JSON = re.compile(rb'\{\s*"|\[\s*\{')
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_TIME = re.compile(r"([0-9]{1,5}):([0-5][0-9])(?::([0-5][0-9]))?(\.[0-9]{1,9})?")
_DISTINCT_SHARE = 0.9  # with fewer different rows than this, two that are alike may well be two cases


def read_tables(
    inputs: Any, defaults: Settings, kind: str, layout: Layout[Settings], sheet: Sheet
) -> Iterator[tuple[Table, Settings]]:
    """Yield each table of this `kind` with its settings. Warn of the others, or refuse if there are only others."""
    uploads, refusals, seen = Uploads(inputs, defaults), [], defaultdict[str, set[tuple[str, ...]]](set)
    read = sheet.assumptions["files"] = list[dict[str, object]]()
    for grid, settings in (grids := list(_grids(uploads, sheet))):
        if settings == defaults and (elsewhere := misplaced(grid.file, [grid], kind)):
            refusals.append(elsewhere)
            sheet.warnings.append(elsewhere.as_left_out())
            continue
        grid, vocabulary = layout(grid, settings)
        try:
            header = find_header(grid, [vocabulary], settings.columns, sheet)
        except NoHeader as refusal:
            refusals.append(refusal)
            warning = refusal.as_left_out("caveat" if grid.sheet else "open")
            sheet.warnings.append(warning._replace(fixes=[*warning.fixes, skip_fix(grid.name)]))
            continue
        if _JSON.match(grid.file.head):  # which has no row of headings, so row 1 is its first record
            grid, header = grid._replace(rows=grid.rows[1:]), replace(header, row=0)
        table = Table(grid, header, settings, sheet)
        if len(grids) > 1:
            _drop_repeats(table, seen[f"{header.cells} {settings}"], sheet)
        sheet.warnings += [*grid.warnings, *[grid.unconfirmed()] * grid.is_printed]
        read.append({"name": grid.name, "rows": len(table.rows)})
        yield table, settings
    if refusals and not read:
        raise refusals[0]
    uploads.warn_of_unused_options(sheet)


def _grids(uploads: Uploads[Settings], remarks: Remarks) -> Iterator[tuple[Grid, Settings]]:
    """Yield each wanted grid with its settings."""
    for file in (each for each in uploads if not uploads.settings(each).skip):
        is_json, skipped = _JSON.match(file.head), uploads.settings(file).skip_rows or ()
        for grid in [_json_grid(file, skipped, uploads.allowance)] if is_json else read_grids(file, uploads.allowance):
            if (settings := uploads.settings(file, grid.name)).skip is None and grid.hidden:
                remarks.warnings.append(grid.left_hidden())
            elif not settings.skip:
                yield grid, settings


def warn_of_overlap(what: str, files: Sequence[str], remarks: Remarks) -> None:
    message = f"{listed(files, at_most=4)} each have {what}. They were added together."
    remarks.warn("possible_double_count", message, map(skip_fix, files[:4]), "open")


def rows_with(table: Table, column: str, cells: Container[str]) -> list[int]:
    """Return the numbers of the rows that have one of these cells in a column."""
    return [number for number, cell in zip(table.numbers, table.cells(column), strict=True) if cell in cells]


def days_of(table: Table) -> list[date | None]:
    """Return each row's day. ISO timestamps all differ, but their days are few, and quicker to read."""
    starts = [cell[:10] for cell in table.cells("date")]
    if not all(_ISO_DAY.fullmatch(start) for start in set(starts)):
        return table.dates("date")[0]
    return list(map(read_dates(set(starts)).values.get, starts))


def times_to_amounts(table: Table, column: str, unit: float) -> None:
    """Rewrite times such as `0:01:30` as amounts of `unit` seconds. `1:30` is h:mm among hours, and otherwise m:ss."""
    for row, cell in zip(table.rows, table.cells(column), strict=True):
        if ":" in cell and (time := _TIME.fullmatch(cell)):
            first, second, third, fraction = (float(part or 0) for part in time.groups())
            seconds = 3600 * first + 60 * second + third if time[3] or unit == HOUR else 60 * first + second
            row[table.header.columns[column]] = cell_text((seconds + fraction) / unit)


def _drop_repeats(table: Table, seen: set[tuple[str, ...]], remarks: Remarks) -> None:
    """Leave out the rows that an earlier download of the same kind also has."""
    rows = list(map(tuple, table.rows))
    distinct = set(rows)
    is_nested = distinct <= seen or seen <= distinct
    if not seen.isdisjoint(distinct) and (is_nested or len(distinct) >= _DISTINCT_SHARE * len(rows)):
        table.drop([number for number, row in zip(table.numbers, rows, strict=True) if row in seen])
        repeats = counted(len(rows) - len(table.rows), "row")
        remarks.note(f"An earlier file also has {repeats} of {table.grid.name}. Each was counted once.")
    seen |= distinct


def _json_grid(file: File, skipped: Sequence[int], allowance: Allowance) -> Grid:
    """Return JSON Lines, or an array of objects, as rows below a row of their keys."""
    text, is_array, records = whole_text(file), file.head.startswith(b"["), []
    allowance.take(file, rows=text.count("{" if is_array else "\n"))
    for number, line in enumerate(strict_json.loads(text.encode(), file.name) if is_array else text.split("\n"), 1):
        try:
            records.append(_cells(line if is_array else strict_json.loads(line.strip().encode() or b"{}")))
        except (WorkingsError, AttributeError):
            if number not in skipped:
                fix = file_fix(file.name, f"Leave out row {number}", skip_rows=[*skipped, number])
                raise file.refusal("this is not one whole JSON object.", number, fixes=[fix]) from None
            records.append({})
    keys = list(dict.fromkeys(chain.from_iterable(records)))
    allowance.take(file, cells=len(keys) * len(records))
    return Grid(file, None, [keys, *(list(map(each.get, keys, repeat(""))) if each else [] for each in records)])


def _cells(record: Any, prefix: str = "") -> dict[str, str]:
    """Return an object's values as cells. One within another is named by both keys."""
    cells: dict[str, str] = {}
    for key, value in record.items():
        if type(value) is str:
            cells[prefix + key] = value.strip()
        elif type(value) is dict:
            cells |= _cells(value, f"{prefix}{key}.")
        elif value is not None:
            cells[prefix + key] = Numeral(value) if type(value) is Decimal else str(value)
    return cells
