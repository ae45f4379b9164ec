"""Picks what a person reads first. The terminal and a workbook's first page both show it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from workings.core.calculator import Calculator
from workings.core.result import Cell, Table
from workings.core.schema import figures_schema
from workings.core.wording import counted, listed
from workings.surfaces.labels import NULL, label_at

PROSE = 60  # characters; a longer text is a paragraph, which does not suit a table's cell
_DATED = re.compile(r"\d{4}-\d\d")
_WARNING_HEADS = {"open": "Open", "assumed": "Assumed", "caveat": "Caveat"}


def is_prose(cell: Cell) -> bool:
    return isinstance(cell, str) and len(cell) > PROSE


def without_blanks(table: Table) -> Table:
    """Return the table without its rows and columns that hold no figure."""
    rows = [row for row in table.rows if any(map(_is_filled, row[1:]))]
    kept = [at for at in range(len(table.header)) if any(_is_filled(row[at]) for row in rows)]
    return with_columns(table._replace(rows=rows), kept)


def with_columns(table: Table, places: Sequence[int]) -> Table:
    rows = [[row[at] for at in places] for row in table.rows]
    return table._replace(header=[table.header[at] for at in places], rows=rows)


def leading_table(tables: Sequence[Table]) -> Table | None:
    """Return the first headline table that holds a figure, or else the first of any that does."""
    ordered = sorted(tables, key=lambda table: not table.is_headline)
    return next((table for table in map(without_blanks, ordered) if table.rows), None)


def excerpt(table: Table, rows: int, columns: int) -> Table:
    """Return as much of a table as fits: the latest of what is dated, and else the first. Its title says so."""
    if not table.rows:
        return table
    short = [at for at in range(1, len(table.header)) if not any(is_prose(row[at]) for row in table.rows)]
    dated = [at for at in short if _DATED.match(table.header[at])]
    dropped = (dated[:-1] + short[::-1])[: max(0, len(short) + 1 - columns)]
    part = with_columns(table, [0, *(at for at in short if at not in dropped)])
    if len(table.rows) <= rows:
        return part
    if _DATED.match(str(table.rows[0][0])) and str(table.rows[0][0]) < str(table.rows[-1][0]):
        return part._replace(title=f"{table.title} (the last {rows} of {len(table.rows):,})", rows=part.rows[-rows:])
    return part._replace(title=f"{table.title} (the first {rows} of {len(table.rows):,})", rows=part.rows[:rows])


def warning_text(warning: Mapping[str, Any]) -> str:
    return f"{_WARNING_HEADS[warning['kind']]}: {warning['message']}"


def checks_in_a_line(result: Mapping[str, Any]) -> str:
    """Return one sentence on the files' own arithmetic, or nothing if there was none to check."""
    checks = result.get("checks", ())
    failed = [check["file"] for check in checks if not check["passed"]]
    if failed:
        return (
            f"{len(failed):,} of {counted(len(checks), 'check')} failed, in {listed(sorted(set(failed)), at_most=3)}."
        )
    return f"The files' own arithmetic confirms the reading: {counted(len(checks), 'check')} passed." if checks else ""


def reasons_for_nulls(calculator: Calculator, result: Mapping[str, Any]) -> list[str]:
    """Return each reason once, after the titles of the figures that it applies to."""
    schema, titles = figures_schema(calculator), dict[str, dict[str, None]]()
    for path, reason in result["missing"].items():
        in_any_row = re.sub(r"\.\d+(?=\.|$)", ".*", path)
        titles.setdefault(reason, {})[label_at(schema, in_any_row).title] = None
    return [f"{listed(list(each), at_most=4)}: {reason}" for reason, each in titles.items()]


def _is_filled(cell: Cell) -> bool:
    return cell not in (None, NULL, "")
