"""Prints a result: its first screen by default, or all of it."""

import json
import shlex
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, islice
from typing import Any

from rich.console import Console, RenderableType
from rich.text import Text

from workings.core.calculator import Calculator
from workings.core.remarks import OfferedFix
from workings.core.result import Table
from workings.core.schema import figures_schema
from workings.core.wording import counted
from workings.surfaces import summary
from workings.surfaces.labels import label_at
from workings.surfaces.tabular import figures_table, list_tables, named_tables
from workings_functions.local.terminal import console, fits, line, printable, table_parts

SCREEN_LINES = 40
_WARNING_LINES, _FIGURE_ROWS, _FEWEST_ROWS = 14, 10, 4  # their shares of the screen
_TABLE_FRAME_LINES = 7  # a table's title and wrapped headings, and the closing line
_FIX_CHARACTERS = 200  # longer flags would fill the screen, so they wait for --full

Result = Mapping[str, Any]


def fix_lines(fixes: Iterable[OfferedFix]) -> Iterator[str]:
    """Yield each fix with the flags that apply it, in place of any of the same names."""
    for fix in fixes:
        texts = {name: value if isinstance(value, str) else json.dumps(value) for name, value in fix["set"].items()}
        flags = shlex.join(part for name, text in texts.items() for part in (f"--{name.replace('_', '-')}", text))
        yield printable(f"  {fix['label']}{' (suggested)' if fix['suggested'] else ''}: {flags}")


def show_result(calculator: Calculator, result: Result, *, in_full: bool) -> None:
    """Print the first screen, or everything if that was asked for or is no longer."""
    out = console()
    heights = accumulate(_height(out, [part]) for part in _everything(calculator, result, out.width))
    is_short = all(height <= SCREEN_LINES for height in heights)
    _print(out, _everything(calculator, result, out.width) if in_full or is_short else _screen(calculator, result, out))


def show_warnings(result: Result) -> None:
    """Print the first warnings to standard error, beside output that has no place for them."""
    out = console(stderr=True)
    _print(out, _first_warnings(result["warnings"], out))


def _screen(calculator: Calculator, result: Result, out: Console) -> list[RenderableType]:
    figures = figures_table(calculator, result)
    rows = [row for row in figures.rows if type(row[1]) in (int, float)]
    parts = [
        line(result["message"], "bold"),
        *_first_warnings(result["warnings"], out),
        *table_parts(Table(figures.title, ["", "", ""], rows[:_FIGURE_ROWS]), out.width),
    ]
    if table := summary.leading_table(list_tables(calculator, result)):
        room = max(_FEWEST_ROWS, SCREEN_LINES - _height(out, parts) - _TABLE_FRAME_LINES)
        narrowing = [summary.excerpt(table, room, columns) for columns in range(min(len(table.header), 12), 1, -1)]
        parts += table_parts(next((each for each in narrowing if fits(each, out.width)), narrowing[-1]), out.width)
    closing = f"{summary.checks_in_a_line(result)} --full prints every table, fix, step and note."
    return [*parts, line(""), line(closing.lstrip(), "dim")]


def _first_warnings(warnings: Sequence[Result], out: Console) -> list[RenderableType]:
    """Return as many warnings as their share of the screen holds. Only an open doubt brings its fixes."""
    parts: list[RenderableType] = [line("")] if warnings else []
    for index, warning in enumerate(warnings):
        fixes = fix_lines(warning.get("fixes", ()) if warning["kind"] == "open" else ())
        short = (fix for fix in fixes if len(fix) <= _FIX_CHARACTERS)
        entry: list[RenderableType] = [_warning(warning), *islice(short, 3)]
        if index and _height(out, parts + entry) > _WARNING_LINES:
            return [*parts, line(f"And {counted(len(warnings) - index, 'more warning')}.", "dim")]
        parts += entry
    return parts


def _everything(calculator: Calculator, result: Result, width: int) -> Iterator[RenderableType]:
    yield line(result["message"], "bold")
    for warning in result["warnings"]:
        yield from (line(""), _warning(warning))
        yield from fix_lines(warning.get("fixes", ()))
    figures = figures_table(calculator, result)
    yield from table_parts(figures._replace(rows=[row for row in figures.rows if not summary.is_prose(row[1])]), width)
    for table in map(summary.without_blanks, list_tables(calculator, result)):
        yield from _with_prose_beneath(table, width)
    checks = [[check["file"], check["passed"], check["message"]] for check in result.get("checks", ())]
    yield from table_parts(Table("Checks", ["File", "Passed", "Found"], checks), width)
    workings, schema = named_tables(calculator, result)["workings"], figures_schema(calculator)
    steps = [[label_at(schema, str(name)).title, *rest] for name, *rest in workings.rows]
    yield from table_parts(workings._replace(rows=steps), width)
    prose = [str(row[1]) for row in figures.rows if summary.is_prose(row[1])]
    yield from (line(""), line("Notes", "bold"))
    yield from (
        line(f"- {note}") for note in (*summary.reasons_for_nulls(calculator, result), *prose, *result["notes"])
    )


def _with_prose_beneath(table: Table, width: int) -> Iterator[RenderableType]:
    """Yield a table, then its long texts. In a narrow column they could be neither read nor copied."""
    places = range(len(table.header))
    prose = [at for at in places[1:] if any(len(str(row[at])) > 2 * summary.PROSE for row in table.rows)]
    yield from table_parts(summary.with_columns(table, [at for at in places if at not in prose]), width)
    for row in table.rows:
        for at in prose:
            yield from (line(""), line(f"{row[0]}, {table.header[at].lower()}: {row[at]}"))


def _warning(warning: Result) -> Text:
    return line(summary.warning_text(warning), "yellow" if warning["kind"] == "open" else "")


def _height(out: Console, parts: Iterable[RenderableType]) -> int:
    return sum(len(out.render_lines(part, pad=False)) for part in parts)


def _print(out: Console, parts: Iterable[RenderableType]) -> None:
    for part in parts:
        out.print(part, soft_wrap=isinstance(part, str))  # flags stay on one line, so that they can be copied
