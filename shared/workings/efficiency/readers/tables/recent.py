"""A comparison needs one period of each company, so a panel's older columns are never worked through."""

from collections.abc import Sequence
from datetime import date, timedelta

from workings.efficiency.readers.tables.blocks import Block

_REACH = timedelta(800)  # a year and its opening, even if the newest year is not whole
_FEWEST = 3  # columns, so that their spacing still shows their length


def recent_columns(blocks: Sequence[tuple[Block, dict[str, date]]], year: int | None) -> list[Block]:
    """Each block comes with the dates of its headings. Columns that are no periods stay, to be reported."""
    dates = [
        [column.heading and (days.get(column.heading.last or "") or column.heading.anchor) for column in block.columns]
        for block, days in blocks
    ]
    newest = [max((day for day in own if day and day.year <= (year or day.year)), default=None) for own in dates]
    if None in newest or (year and any(day and day.year < year for day in newest)):
        return [block for block, _ in blocks]
    first, last = min(filter(None, newest)) - _REACH, max(filter(None, newest))
    kept = [[at for at, day in enumerate(own) if not day or first <= day <= last] for own in dates]
    return [
        block.with_columns(places) if _FEWEST <= len(places) < len(block.columns) else block
        for (block, _), places in zip(blocks, kept, strict=True)
    ]
