"""Adds the files' amounts to the actuals, but for the months that a file covers only in part."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple

from workings.budget.options.inputs import OptionLine
from workings.budget.readers.tables import warn_of_overlap
from workings.budget.review.inputs import Actuals, Review
from workings.core.calendar import month_end
from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks
from workings.core.wording import listed, money

_FEWEST_DAYS = 4  # in a usual month; with fewer, the rows are invoices, and show no rhythm


class Source(NamedTuple):
    """A source is what one table says of one line."""

    file: str
    headings: tuple[str, ...]  # monthly downloads have the same, and are judged together
    by_day: Mapping[date, Fraction]
    has_whole_months: bool
    is_summary: bool  # it has several lines, so each figure should be all of its month


def add_sources(inputs: Review, by_line: Mapping[str, list[Source]], actuals: Actuals, remarks: Remarks) -> None:
    for line, own in by_line.items():
        reversed_files = _with_reversed_signs(inputs.plan[line], own, remarks)
        for source in own:
            sign = -1 if source.file in reversed_files else 1
            for day, amount in source.by_day.items():
                month = inputs.month_number(str(day))
                actuals[line][month] = (actuals[line].get(month) or 0) + sign * amount
        for group in by_key((source.headings, source) for source in own).values():
            if inputs.plan[line].every == "month" and not any(source.has_whole_months for source in group):
                actuals[line] |= dict.fromkeys(_part_months(inputs, line, group, actuals, remarks))
    twice = {files: line for line, own in by_line.items() for files in _overlaps(own)}
    for files, line in twice.items():
        warn_of_overlap(f"{inputs.plan[line].name} for the same month", files, remarks)


def _overlaps(sources: list[Source]) -> Iterator[tuple[str, ...]]:
    """Yield files that may have the same money: a summary and any other, or two downloads that share their days."""
    months = by_key((month, source) for source in sources for month in {day.replace(day=1) for day in source.by_day})
    for own in (own for own in months.values() if own[1:] and any(source.is_summary for source in own)):
        yield tuple(source.file for source in own)
    days = by_key(((day, source.headings), source) for source in sources for day in source.by_day)
    shared = Counter(tuple(source.file for source in own) for own in days.values() if own[1:])
    monthly = {source.file for source in sources if source.has_whole_months}
    yield from (files for files, count in shared.items() if count > 1 or files[0] in monthly)  # rows may join on a day


def _with_reversed_signs(line: OptionLine, sources: list[Source], remarks: Remarks) -> list[str]:
    """Return the files whose signs must be reversed, and say so. Banks show costs as negative, and ledgers income."""
    files = [source.file for source in sources if sum(source.by_day.values()) < 0]
    amounts = [amount for source in sources for amount in source.by_day.values() if amount]
    is_cost, is_everywhere = line.kind == "cost", len(files) == len(sources)
    is_custom = bool(files) and (sum(amounts) <= 0 if is_cost else max(amounts) < 0)
    taken = "its signs were reversed" if is_custom else "was taken for credits or losses"
    message = f"{line.name} comes to less than 0 in {listed(files, at_most=3)}, and {taken}."
    if is_everywhere and is_cost and 2 * sum(amount < 0 for amount in amounts) > max(len(amounts), 2):
        remarks.note(message)
    elif files and (is_custom or not is_everywhere):
        remarks.warn("sign_assumed", f"{message} To settle it, send all its months in one table.", kind="open")
    return files if is_custom else []


def _part_months(inputs: Review, line: str, group: list[Source], actuals: Actuals, remarks: Remarks) -> Iterator[int]:
    """Yield the first or last month if the rows cover only a part of it.

    The first is partial if its rows start later than in other months, by more than the usual longest gap between rows.
    The last is partial if its rows end as much earlier.
    """
    files = {day: source.file for source in group for day in source.by_day}
    months = [list(days) for _, days in groupby(sorted(files), key=lambda day: day.replace(day=1))]
    if not months or median_high(map(len, months)) < _FEWEST_DAYS:
        return
    usual_break = median_high(max((b.day - a.day for a, b in pairwise(days)), default=1) for days in months)
    late = [days[0].day - 1 for days in months]
    early = [month_end(days[0].year, days[0].month).day - days[-1].day for days in reversed(months)]
    edges = ("starts", months[0][0], late, 2), ("ends", months[-1][-1], early, 1)  # month 1 starts when the work does
    for verb, day, (silence, *others), earliest in edges:
        if silence > median_high(others or [0]) + usual_break and (month := inputs.month_number(str(day))) >= earliest:
            whole = {"file_options": [{"file": source.file, "whole_months": True} for source in group]}
            part = f"its {money(actuals[line][month] or 0)} of {inputs.plan[line].name} is a part of a month"
            message = f"{files[day]} {verb} on {day}, so {part}. That month goes at the line's latest pace instead."
            remarks.warn("part_month", message, [Fix(f"Count {day:%Y-%m} as a whole month", add=whole)], "assumed")
            yield month
