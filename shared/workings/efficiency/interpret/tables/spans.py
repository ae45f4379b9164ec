"""Gives each column of each statement its span of time.

A column may have a date or only a name, and its flows may run from the year's start without saying so.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import groupby, pairwise
from math import sqrt
from statistics import median

from workings.core import limits
from workings.core.calendar import month_end
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import keep_within
from workings.core.remarks import Remarks, file_fix
from workings.core.wording import listed, quoted
from workings.efficiency.facts import Span
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.readers.tables.blocks import Block, PeriodColumn
from workings.efficiency.readers.tables.headings import stated_months
from workings.efficiency.sentences import note, warn
from workings.efficiency.timeline import month_count, months_spanned, spacing, year_end_fixes
from workings.efficiency.vocabulary import HEADINGS
from workings.files.cells import CellError

_WEEKS = re.compile(r"\b([0-9]{1,2})[ -]weeks?\b", re.IGNORECASE)
_NEAR = 7  # days between a month's end and the end of a period of whole weeks
_SHIFTS = range(-11, 4)  # months by which a fiscal year may end before or after the calendar year of its name
Spans = list[Span | None]  # one for each column; None if it is no period
Series = Mapping[int, float]  # by `month_count`, in order
_STEEP = 0.5  # of the first months' sales, added in a typical month after them; no ordinary growth is so fast
_FEWEST = 3  # figures, to show a running total's shape; one more without receivables beside them


def spans_of(statements: Sequence[Statement], year_end: int | None, remarks: Remarks) -> dict[Statement, Spans]:
    """Return each span with the end and name of its period, so that `Sep 2024` and `FY2024` both find `2024-09-28`."""
    blocks = [each.block for each in statements]
    spans = {each: _own_spans(each.block, _days(each.block, blocks), remarks) for each in statements}
    owed = {month: it for each in statements for month, it in series_of(each, "receivables", spans[each]).items()}
    spans = {each: to_date(each, own, owed, year_end, remarks) for each, own in spans.items()}
    every = list({span: None for own in spans.values() for span in own if span})
    keep_within(limits.PERIODS, len({span.end for span in every}), "periods")
    nearest = _by_nearness({span.end for span in every if not span.name})
    dated, named = {month_count(day): day for day in nearest.values()}, [span for span in every if span.name]
    shift = _fiscal_shift([it for it in named if it.months != 12] or named, dated, year_end, remarks) if named else 0
    names = {span.end: span.name for span in reversed(named)}

    def placed(span: Span) -> Span:
        if not span.name:
            return span._replace(end=nearest[span.end])
        day = dated.get(month_count(span.end) + shift)
        return span._replace(end=day or _moved(span, shift), name=None if day else names[span.end])

    return {each: [span and placed(span) for span in own] for each, own in spans.items()}


def _days(block: Block, every: Sequence[Block]) -> dict[str, date]:
    """Return its dates in the order that its whole table shows, or else all the files together."""
    table = block.table
    alike = [each for each in every if each.table.settings.date_order == table.settings.date_order]
    try:
        table.days = table.days_among([*table.blocks, *alike]) if table.days is None else table.days
        return table.days
    except CellError as error:
        places = ((each.grid, column) for each in (*table.blocks, *alike) for column in each.columns)
        grid, column = next((grid, it) for grid, it in places if it.heading and error.cell in it.heading)
        raise grid.cell_refusal(error, column.row) from None


def _own_spans(block: Block, days: dict[str, date], remarks: Remarks) -> Spans:
    file, weeks = block.grid.name, {*_WEEKS.findall(" ".join(block.captions) if len(block.columns) == 1 else "")}
    spans = _with_true_ends(block, [_span(column, days, weeks) for column in block.columns], remarks)
    left_out = {column.text: None for column, span in zip(block.columns, spans, strict=True) if not span}
    if expected := [text for text in left_out if HEADINGS.says("plainly_no_period", text.replace("_", " "))]:
        note(remarks, "no_periods", file=file, columns=listed(list(map(quoted, expected)), at_most=4))
    if doubtful := [quoted(text) if text else "one with no heading" for text in left_out if text not in expected]:
        warn(remarks, "period_left_out", file=file, columns=listed(doubtful, at_most=4))
    apart = spacing(span.end for span in spans if span)
    is_trailing = HEADINGS.says("running_total", *block.captions) and not HEADINGS.says("running_total", *left_out)
    if apart in (1, 3) and is_trailing:
        warn(remarks, "running_totals", file=file)
    titled = set(filter(None, map(stated_months, block.captions)))
    if len(titled) == 1 and min(titled) <= (apart or 12):  # "for the year" may also stand over twelve monthly columns
        return [span and span._replace(months=span.months or min(titled), is_stated=True) for span in spans]
    # Three, six and nine months in a row each run from the year's start.
    are_to_date = apart in (1, 3) and len({it.end for it in spans if it}) == len([*filter(None, spans)])
    spans = [span and span._replace(is_to_date=are_to_date and (span.months or 0) > 3) for span in spans]
    return [span and span._replace(months=span.months or apart) for span in spans]


def _span(column: PeriodColumn, days: dict[str, date], titled_weeks: set[str]) -> Span | None:
    if not (heading := column.heading) or heading.anchor:
        return heading and Span(heading.anchor or date.min, heading.months, name=column.text.removesuffix(".0"))
    end, start, months = days[heading.last or ""], days.get(heading.first or ""), heading.months
    if not start and len(weeks := _WEEKS.findall(f"{column.text} {column.owner}") or [*titled_weeks]) == 1:
        start = end - timedelta(7 * int(weeks[0]) - 1)
    if start:
        length = (end - start).days + 1
        is_whole = length % 7 == 0 or (start.day == 1 and end == month_end(end.year, end.month)) or length in (365, 366)
        if not is_whole or not (months := months_spanned(length)):
            return None
    return Span(end, months, start, is_stated=months is not None)


def _with_true_ends(block: Block, spans: Spans, remarks: Remarks) -> Spans:
    """Move a date that is a month's first day to the end that it stands for."""
    if any(span and span.name and span.months == 12 for span in spans):
        # Beside years, `1 January 2023` is the opening of one, which is the close of the one before.
        return [it and it._replace(end=it.end - timedelta(it.end.day == 1 and not it.months)) for it in spans]
    days = [span.end for span in spans if span]
    # A spreadsheet stores `Mar 2025` as its first day. No quarter or year starts in March.
    apart = spacing(days) if all(day.day == 1 for day in days) else None
    if apart == 1 or (apart and all(day.month % 3 == 0 for day in days)):
        note(remarks, "first_days", file=block.grid.name)
        return [span and span._replace(end=_moved(span, 0)) for span in spans]
    return spans


def _by_nearness(days: Iterable[date]) -> dict[date, date]:
    """Return for each day the most exact of those near it. A month's end may stand for any day around it."""
    runs: list[list[date]] = []
    for day in sorted(days):
        if not runs or (day - runs[-1][0]).days > _NEAR:
            runs.append([])
        runs[-1].append(day)
    return {day: next((each for each in run if each.day < 30), run[0]) for run in runs for day in run}


def _fiscal_shift(named: Sequence[Span], dated: Collection[int], year_end: int | None, remarks: Remarks) -> int:
    """Return the months by which names move to meet the dates: `Q1 FY25` may end in June 2024.

    Quarters that do not say that they are fiscal stay where they are, unless the caller gives the year's end.
    """
    months, last = {month_count(span.end) for span in named}, max(named, key=lambda span: span.end)
    says_fiscal = HEADINGS.says("fiscal", *(span.label for span in named))
    is_fiscal = months.isdisjoint(dated) if last.months == 12 else says_fiscal

    def candidate(shift: int) -> Candidate[int]:
        matches = [Clue(Evidence.PATTERN) for month in months if month + shift in dated]
        ends_together = Clue(Evidence.WORDING, supports=is_fiscal and max(months) + shift == max(dated, default=0))
        return Candidate(shift, [*matches, ends_together, Clue(Evidence.DEFAULT, supports=not shift)])

    if year_end:
        shifts = (year_end - 12, year_end) if year_end < 12 else (0,)
        return Decision(map(candidate, shifts if is_fiscal else (0, *shifts))).choice
    best = Decision(map(candidate, _SHIFTS)).choice
    if not best or (not is_fiscal and sum(month + best in dated for month in months) < 2):
        return 0
    shift, name = (best, "matched_by_year") if is_fiscal else (0, "may_be_fiscal")
    warn(remarks, name, year_end_fixes(best % 12), label=quoted(last.label), end=_moved(last, shift))
    return shift


def _moved(span: Span, shift: int) -> date:
    return month_end(span.end.year, span.end.month + shift)


def series_of(statement: Statement, item: str, spans: Spans) -> Series:
    values = zip(spans, statement.rough_values(item), strict=False)
    return dict(sorted((month_count(span.end), value) for span, value in values if span and value and value > 0))


def to_date(statement: Statement, spans: Spans, owed: Series, year_end: int | None, remarks: Remarks) -> Spans:
    """Return the spans, as months since the year's start if they are that. `owed` has the company's receivables."""
    block, given = statement.block, statement.block.table.settings.year_to_date
    sales, file = series_of(statement, "revenue", spans) or series_of(statement, "cogs", spans), block.grid.name
    lengths = {span.months if span.name or given or not span.is_stated else 0 for span in spans if span}
    if not sales or given is False or 0 in lengths or len(lengths) > 1:  # the headings state them
        return spans
    others = [column.text for column, span in zip(block.columns, spans, strict=True) if not span]
    is_certain, is_named = given or block.table.has_credits, any(span.name for span in spans if span)
    is_titled = HEADINGS.says("to_date", *block.captions) and not HEADINGS.says("sum_of_columns", *others)
    step = min((later - earlier for earlier, later in pairwise(sales)), default=12)
    if step >= 12 and not (year_end and (is_titled or is_certain)):
        if (is_titled or is_certain) and min(sales) % 12 and not is_named:
            warn(remarks, "year_start_unknown", year_end_fixes(min(sales) % 12), file=file)
        return spans
    aligned = [month for month in (12, min(sales) - step, *range(12)) if (min(sales) - month) % step == 0]
    year = Decision(_year_ending(month, sales) for month in ([year_end] if year_end and not is_named else aligned))
    if not is_certain:
        if not (verdict := _verdict(sales, owed, year.chosen, is_titled)):
            return spans
        fixes = [file_fix(file, f"Read {file} as single periods", year_to_date=False)]
        if verdict != "year_to_date":
            fixes.append(file_fix(file, f"Read {file} as running totals", year_to_date=True))
        warn(remarks, verdict, fixes, file=file)
    return [it and Span(it.end, _elapsed(month_count(it.end), year.choice), None, it.name, True, True) for it in spans]


def _verdict(sales: Series, owed: Series, year_end: Candidate[int], is_titled: bool) -> str | None:
    """Return the name of the warning, if the sales of the fullest year climb as a running total would."""
    years = [list(own) for _, own in groupby(sales, lambda month: (month - year_end.value - 1) // 12)]
    first, last = min(run := max(years, key=len)), max(run)
    so_far = _elapsed(first, year_end.value)
    expected, rise = _elapsed(last, year_end.value) / so_far, sales[last] / sales[first]
    if is_titled and rise >= sqrt(expected):  # nearer to a running total's rise than to none
        return "year_to_date"
    added = median([(sales[later] - sales[earlier]) / (later - earlier) for earlier, later in pairwise(run)] or [0])
    is_steep = added >= _STEEP * sales[first] / so_far and (len(years) > 1 or expected >= _FEWEST)
    # Receivables follow a period's own sales, and stay level beside a running total.
    is_owed_level = owed[last] / owed[first] < sqrt(rise) if first in owed and last in owed else None
    is_long_enough = len(sales) >= _FEWEST + (is_owed_level is None)
    if is_owed_level is False or not (is_long_enough and is_steep and all(it.supports for it in year_end.clues)):
        return None
    return "year_to_date" if len(years) > 1 and is_owed_level else "may_be_year_to_date"


def _year_ending(month: int, sales: Series) -> Candidate[int]:
    """Return a clue for each step: a running total falls where a year starts, and nowhere else."""
    steps = ((sales[b] < sales[a]) == (_elapsed(b, month) <= _elapsed(a, month)) for a, b in pairwise(sales))
    return Candidate(month, [Clue(Evidence.PATTERN, supports=fits) for fits in steps])


def _elapsed(month: int, year_end: int) -> int:
    return (month - year_end - 1) % 12 + 1
