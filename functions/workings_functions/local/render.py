"""A result, laid out for a terminal."""

import json
import re
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import product
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from workings.core.calculator import Calculator
from workings.core.fixes import OfferedFix
from workings.core.result import Cell, Table
from workings.surfaces.tabular import figures_table, list_tables, named_tables

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_PARAGRAPH = 150  # characters


def console(*, stderr: bool = False) -> Console:
    terminal = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not terminal.is_terminal:
        terminal.width = max(terminal.width, 120)
    return terminal


def printable(text: str) -> str:
    """A user's text must not be able to steer the terminal."""
    return _CONTROL.sub(" ", text)


def fix_lines(fixes: Iterable[OfferedFix]) -> Iterator[str]:
    """Each fix with the flags that apply it, in place of any of the same names."""
    for fix in fixes:
        texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in fix["set"].items()}
        flags = shlex.join(part for name, text in texts.items() for part in (f"--{name.replace('_', '-')}", text))
        yield printable(f"  {fix['label']}{' (suggested)' if fix['suggested'] else ''}: {flags}")


def show_warnings(out: Console, result: Mapping[str, Any]) -> None:
    for warning in result["warnings"]:
        out.print(f"\nWarning ({warning['code']}): {printable(warning['message'])}", style="yellow")
        for line in fix_lines(warning.get("fixes", ())):
            out.print(line, soft_wrap=True)


def show_result(calculator: Calculator, result: Mapping[str, Any]) -> None:
    out = console()
    out.print(printable(result["message"]), style="bold")
    show_warnings(out, result)
    figures = figures_table(calculator, result)
    prose = [row for row in figures.rows if isinstance(row[1], str) and len(row[1]) > 40]
    show_table(out, figures._replace(rows=[row for row in figures.rows if row not in prose]))
    for table in list_tables(calculator, result):
        if any(cell is not None for row in table.rows for cell in row[1:]):
            _show_with_prose_beneath(out, table)
    checks = [[check["file"], check["name"], check["passed"], check["message"]] for check in result.get("checks", ())]
    show_table(out, Table("Checks", ["File", "Check", "Passed", "Found"], checks))
    show_table(out, named_tables(calculator, result)["workings"])
    reasons = [f"No {name}: {reason}" for name, reason in result["missing"].items()]
    out.print("\nNotes", style="bold")
    for note in (*reasons, *(str(row[1]) for row in prose), *result["notes"]):
        out.print(f"- {printable(note)}")


def _show_with_prose_beneath(out: Console, table: Table) -> None:
    """A paragraph in a narrow column could be neither read nor copied."""
    places = range(len(table.header))
    prose = [at for at in places[1:] if any(len(str(row[at])) > _PARAGRAPH for row in table.rows)]
    rest = [at for at in places if at not in prose]
    header, *rows = ([row[at] for at in rest] for row in (table.header, *table.rows))
    show_table(out, Table(table.title, list(map(str, header)), rows))
    for row, at in product(table.rows, prose):
        out.print("\n" + printable(f"{row[0]}, {table.header[at].lower()}: {row[at]}"))


def show_table(out: Console, table: Table) -> None:
    if not table.rows:
        return
    columns = [_column(cells) for cells in zip(*table.rows, strict=True)]
    numeric = [any(isinstance(cell, int | float) for cell in cells) for cells in zip(*table.rows, strict=True)]
    out.print(f"\n{printable(table.title)}", style="bold")
    for block in _blocks(table.header, columns, numeric, out.width):
        grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for index in block:
            heading = Text(printable(table.header[index]))
            # Names and numbers stay whole; the columns of prose wrap.
            whole = all(" " not in cell and len(cell) <= out.width // 2 for cell in columns[index])
            grid.add_column(heading, justify="right" if numeric[index] else "left", overflow="fold", no_wrap=whole)
        for row in zip(*(columns[index] for index in block), strict=True):
            grid.add_row(*map(Text, row))
        out.print(grid)


def _blocks(header: Sequence[str], columns: list[list[str]], numeric: list[bool], width: int) -> list[list[int]]:
    """Columns that do not fit go on below, beside the leading labels again, so no number is ever cut."""
    labels = list(range(max(1, min(2, numeric.index(True))) if any(numeric) else len(columns)))
    widths = [min(40, max(map(len, (name, *cells)))) + 3 for name, cells in zip(header, columns, strict=True)]
    if any(len(cell) > 40 for cells in columns[len(labels) :] for cell in cells) or sum(numeric) < 2:
        return [list(range(len(columns)))]  # prose wraps instead
    blocks = [list(labels)]
    for index in range(len(labels), len(columns)):
        if blocks[-1] != labels and sum(widths[shown] for shown in blocks[-1]) + widths[index] > width:
            blocks.append(list(labels))
        blocks[-1].append(index)
    return blocks


def _column(cells: Sequence[Cell]) -> list[str]:
    return list(map(_cell, cells))


def _cell(cell: Cell) -> str:
    if cell is None or isinstance(cell, bool):
        return {None: "n/a", True: "yes", False: "no"}[cell]
    return printable(cell) if isinstance(cell, str) else f"{Decimal(repr(cell)).normalize():,f}"
