"""Adds the files' amounts to the actuals, but for the months that a file covers only in part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from fractions import Fraction
from itertools import groupby, pairwise
from statistics import median_high
from typing import NamedTuple

from workings.budget.options.inputs import OptionLine
from workings.budget.review.inputs import Actuals, Review
from workings.core.calendar import month_end
from workings.core.remarks import Fix, Remarks, skip_fix
from workings.core.wording import listed, money

_FEWEST_DAYS = 4  # in a usual month; with fewer, the rows are invoices, and show no rhythm


class Source(NamedTuple):
    """A source is what one table says of one line."""

    file: str
    by_day: Mapping[date, Fraction]
    has_whole_months: bool
    is_summary: bool  # it has several lines, so each figure should be all of its month


Sources = Mapping[tuple[str, str], list[Source]]  # by line and headings, since monthly downloads are judged together


def add_sources(inputs: Review, sources: Sources, actuals: Actuals, remarks: Remarks) -> None:
    files: dict[tuple[str, int], dict[str, bool]] = defaultdict(dict)
    for (line, _), group in sources.items():
        sign = _sign_of(inputs.plan[line], group, remarks)
        for source in group:
            for day, amount in source.by_day.items():
                month = inputs.month_number(str(day))
                actuals[line][month] = (actuals[line].get(month) or 0) + sign * amount
                files[line, month][source.file] = source.is_summary
    for (line, _), group in sources.items():
        if inputs.plan[line].every == "month" and not any(source.has_whole_months for source in group):
            actuals[line] |= dict.fromkeys(_part_months(inputs, line, group, actuals, remarks))
    twice = {tuple(names): line for (line, _), names in files.items() if len(names) > 1 and any(names.values())}
    for names, line in twice.items():
        message = f"{listed(names)} each have {inputs.plan[line].name} for the same month. They were added together."
        remarks.warn("possible_double_count", message, map(skip_fix, names), "open")


def _sign_of(line: OptionLine, group: list[Source], remarks: Remarks) -> int:
    """Return -1 if all of a line's amounts are negative, as a bank writes costs and a ledger writes income."""
    amounts = [amount for source in group for amount in source.by_day.values() if amount]
    if not amounts or max(amounts) > 0:
        return 1
    files = listed([source.file for source in group], at_most=3)
    message = f"Every amount of {line.name} in {files} is negative, and was read as positive."
    if line.kind == "cost" and amounts[1:]:
        remarks.note(message)
    else:
        remarks.warn("sign_assumed", f"{message} If they are credits or losses, send other months too.", kind="open")
    return -1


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
