"""Reads the periods that are typed in the request itself."""

from workings.core.calendar import month_end
from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks
from workings.efficiency.inputs import InlinePeriod
from workings.efficiency.period_labels import read_label
from workings.efficiency.periods import MONTHS_IN, Frequency, Period, Statements
from workings.efficiency.timeline import settle_length, warn_of_assumed_length


def inline_statements(given: list[InlinePeriod], frequency: Frequency | None, remarks: Remarks) -> Statements:
    labels = [read_label(period.label or "") for period in given]
    lengths = {label.months if label else None for label in labels}
    stated = lengths.pop() if len(lengths) == 1 else None
    periods = [
        Period(period.name, period.end, anchor, period.figures(index))
        for index, period in enumerate(given)
        if (anchor := period.anchor)
    ]
    if len(periods) < len(given):
        return _in_order_given(given, frequency, stated, remarks)
    periods.sort(key=lambda period: period.anchor)
    if stated == 1 and len(periods) > 1:  # `Dec 2024` may name the end of any period
        stated = None
    return Statements(periods, settle_length(periods, frequency, stated, remarks))


def _in_order_given(
    given: list[InlinePeriod], frequency: Frequency | None, stated: int | None, remarks: Remarks
) -> Statements:
    undated = [index for index, period in enumerate(given) if period.end is None]
    if len(undated) < len(given):
        raise InvalidInput.at(f"periods.{undated[0]}.end", "Give every period an end date, or none of them.")
    months = MONTHS_IN.get(frequency or "") or stated
    if months is None:
        months = 3 if frequency == "ttm" else 12
        warn_of_assumed_length("The labels do not show the periods' length", months, remarks)
    remarks.note("The periods have no dates, so they were taken as oldest first, with no gaps.")
    periods = [
        Period(period.name, None, month_end(2000, index * months), period.figures(index))
        for index, period in enumerate(given)
    ]
    return Statements(periods, months)
