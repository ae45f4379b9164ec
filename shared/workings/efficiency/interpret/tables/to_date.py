"""Finds statements whose flows run from the start of the year, whether or not they say so."""

from collections.abc import Mapping
from itertools import groupby, pairwise
from math import sqrt
from statistics import median

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.efficiency.facts import Span
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.sentences import warn
from workings.efficiency.timeline import month_count, year_end_fixes
from workings.efficiency.vocabulary import HEADINGS

Spans = list[Span | None]  # one for each column; None if it is no period
Series = Mapping[int, float]  # by `month_count`, in order

_STEEP = 0.5  # of the first months' sales, added in a typical month after them; no ordinary growth is so fast
_FEWEST = 3  # figures, to show a running total's shape; one more without receivables beside them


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
