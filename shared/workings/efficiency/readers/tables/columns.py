"""Dates a statement's columns, and says which of them were left out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from workings.core.calendar import month_end
from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted
from workings.efficiency.readers.tables.blocks import Block, PeriodColumn, date_texts
from workings.efficiency.readers.tables.headings import stated_months
from workings.efficiency.readers.tables.statement import Statement
from workings.efficiency.timeline import length_name, months_spanned, spacing
from workings.files.cells import CellError
from workings.files.dates import read_dates

_NO_PERIOD = re.compile(
    r"\b(?:ttm|ltm|trailing|current|change|variance|notes?|code|translated|standalone|parent|company|percent)\b|%"
    r"|^(?:grand )?total$",
    re.IGNORECASE,
)
_RUNNING = re.compile(r"\b(?:ttm|ltm|trailing|ytd|year.to.date|cumulative)\b", re.IGNORECASE)


class Slot(NamedTuple):
    """Where in time a column's figures belong."""

    label: str
    end: date | None
    anchor: date
    start: date | None
    months: int | None
    is_stated: bool  # whether the file says so, or `months` is only how far apart its columns are


def date_columns(statements: Sequence[Statement], remarks: Remarks) -> list[list[Slot | None]]:
    return [_slots(each.block, _days(each, statements), remarks) for each in statements]


def _days(statement: Statement, statements: Sequence[Statement]) -> dict[str, date]:
    """The dates of its whole table settle their order; else its own, or else those of the other files too."""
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


def _slots(block: Block, days: dict[str, date], remarks: Remarks) -> list[Slot | None]:
    slots = [_slot(column, days) for column in block.columns]
    if any(slot and not slot.end and slot.months == 12 for slot in slots):
        slots = [
            _day_before(slot) if slot and slot.end and slot.end.day == 1 and not slot.months else slot for slot in slots
        ]
    anchors = [slot.anchor for slot in slots if slot]
    apart = spacing(anchors)
    # A spreadsheet stores `Mar 2025` as its first day. No quarter or year starts in March.
    if apart and all(day.day == 1 and (apart == 1 or day.month % 3 == 0) for day in anchors):
        remarks.note(f"{block.grid.name} dates each month by its first day, which was taken to name the whole month.")
        ends = {day: month_end(day.year, day.month) for day in anchors}
        slots = [
            slot and slot._replace(label=str(ends[slot.anchor]), end=ends[slot.anchor], anchor=ends[slot.anchor])
            for slot in slots
        ]
    if left_out := [column.text for column, slot in zip(block.columns, slots, strict=True) if not slot]:
        _report_left_out(block, left_out, remarks)
    if apart in (1, 3) and any(map(_RUNNING.search, block.captions)) and not any(map(_RUNNING.search, left_out)):
        remarks.warn(
            "running_totals",
            f"A title in {block.grid.name} speaks of trailing or year-to-date figures, but each column was taken as "
            f"one {length_name(apart)} period. If they are running totals, the ratios are wrong.",
        )
    in_titles = set(filter(None, map(stated_months, block.captions)))
    titled = in_titles.pop() if len(in_titles) == 1 else None
    if titled and titled <= (apart or 12):  # "for the year" may also stand over twelve monthly columns
        return [slot and slot._replace(months=slot.months or titled, is_stated=True) for slot in slots]
    return [slot._replace(months=apart) if slot and not slot.months else slot for slot in slots]


def _day_before(slot: Slot) -> Slot:
    """Beside years, `1 January 2023` is the opening of one, which is the close of the one before."""
    day = slot.anchor - timedelta(1)
    return slot._replace(label=str(day), end=day, anchor=day)


def _slot(column: PeriodColumn, days: dict[str, date]) -> Slot | None:
    heading = column.heading
    if heading is None:
        return None
    if heading.last is None:
        label = column.text.removesuffix(".0")
        return Slot(label, None, heading.anchor, None, heading.months, True) if heading.anchor else None
    end, start, months = days[heading.last], days.get(heading.first or ""), heading.months
    if start:
        length = (end - start).days + 1
        is_whole = length % 7 == 0 or (start.day == 1 and end == month_end(end.year, end.month)) or length in (365, 366)
        if length < 1 or not is_whole or not (months := months_spanned(length)):
            return None
    return Slot(end.isoformat(), end, end, start, months, months is not None)


def _report_left_out(block: Block, texts: list[str], remarks: Remarks) -> None:
    texts = list(dict.fromkeys(texts))
    if expected := [text for text in texts if _NO_PERIOD.search(text.replace("_", " "))]:
        names = listed(list(map(quoted, expected)), at_most=4)
        remarks.note(f"Left out of {block.grid.name}, as not periods of their own: {names}.")
    if doubtful := [quoted(text) if text else "a column with no heading" for text in texts if text not in expected]:
        names = listed(doubtful, at_most=4)
        remarks.warn("period_left_out", f"Left out of {block.grid.name}, as not a whole, actual period: {names}.")
