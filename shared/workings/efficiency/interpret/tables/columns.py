"""Gives each of a statement's columns its span of time, and says which columns were left out."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

from workings.core.calendar import month_end
from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted
from workings.efficiency.facts import Span
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.readers.tables.blocks import Block, PeriodColumn, date_texts
from workings.efficiency.readers.tables.headings import stated_months
from workings.efficiency.timeline import length_name, months_spanned, spacing
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import CellError
from workings.files.dates import read_dates

Spans = list[Span | None]  # one for each column; None if it is no period


def spans_of(statement: Statement, statements: Sequence[Statement], remarks: Remarks) -> Spans:
    block, days = statement.block, _days(statement, statements)
    spans = _with_true_ends(block, [_span(column, days) for column in block.columns], remarks)
    apart = spacing(span.end for span in spans if span)
    if left_out := [column.text for column, span in zip(block.columns, spans, strict=True) if not span]:
        _report_left_out(block, list(dict.fromkeys(left_out)), remarks)
    is_running = HEADINGS.says("running_total", *block.captions) and not HEADINGS.says("running_total", *left_out)
    if apart in (1, 3) and is_running:
        remarks.warn(
            "running_totals",
            f"A title in {block.grid.name} speaks of trailing or year-to-date figures, but each column was taken as "
            f"one {length_name(apart)} period. If they are running totals, the ratios are wrong.",
            kind="open",
        )
    in_titles = set(filter(None, map(stated_months, block.captions)))
    titled = in_titles.pop() if len(in_titles) == 1 else None
    if titled and titled <= (apart or 12):  # "for the year" may also stand over twelve monthly columns
        return [span and span._replace(months=span.months or titled, is_stated=True) for span in spans]
    return [span._replace(months=apart) if span and not span.months else span for span in spans]


def _days(statement: Statement, statements: Sequence[Statement]) -> dict[str, date]:
    """Return its dates in the order that its whole table shows, or else it alone, or else all the files together."""
    table, block, order = statement.table, statement.block, statement.table.settings.date_order
    if table.days:
        return table.days
    try:
        return read_dates(date_texts([block]), order).values
    except CellError as error:
        with suppress(CellError):
            others = (each.block for each in statements if each.table.settings.date_order == order)
            table.days = read_dates(date_texts([*table.blocks, *others]), order).values
            return table.days
        row = next(column.row for column in block.columns if column.heading and error.cell in column.heading)
        raise block.grid.cell_refusal(error, row) from None


def _span(column: PeriodColumn, days: dict[str, date]) -> Span | None:
    heading = column.heading
    if heading is None:
        return None
    if heading.last is None:
        return Span(heading.anchor, heading.months, name=column.text.removesuffix(".0")) if heading.anchor else None
    end, start, months = days[heading.last], days.get(heading.first or ""), heading.months
    if start:
        length = (end - start).days + 1
        is_whole = length % 7 == 0 or (start.day == 1 and end == month_end(end.year, end.month)) or length in (365, 366)
        if length < 1 or not is_whole or not (months := months_spanned(length)):
            return None
    return Span(end, months, start, is_stated=months is not None)


def _with_true_ends(block: Block, spans: Spans, remarks: Remarks) -> Spans:
    """Move a date that is a month's first day to the end that it stands for."""
    if any(span and span.name and span.months == 12 for span in spans):
        # Beside years, `1 January 2023` is the opening of one, which is the close of the one before.
        return [
            span._replace(end=span.end - timedelta(1)) if span and span.end.day == 1 and not span.months else span
            for span in spans
        ]
    days = [span.end for span in spans if span]
    # A spreadsheet stores `Mar 2025` as its first day. No quarter or year starts in March.
    apart = spacing(days) if all(day.day == 1 for day in days) else None
    if apart == 1 or (apart and all(day.month % 3 == 0 for day in days)):
        remarks.note(f"{block.grid.name} dates each month by its first day, which was taken as the whole month.")
        return [span and span._replace(end=month_end(span.end.year, span.end.month)) for span in spans]
    return spans


def _report_left_out(block: Block, texts: list[str], remarks: Remarks) -> None:
    if expected := [text for text in texts if HEADINGS.says("plainly_no_period", text.replace("_", " "))]:
        names = listed(list(map(quoted, expected)), at_most=4)
        remarks.note(f"Left out of {block.grid.name}, as not periods of their own: {names}.")
    if doubtful := [quoted(text) if text else "a column with no heading" for text in texts if text not in expected]:
        names = listed(doubtful, at_most=4)
        remarks.warn("period_left_out", f"Left out of {block.grid.name}, as not a whole, actual period: {names}.")
