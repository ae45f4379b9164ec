"""Every source of statements ends as periods, with figures that know where they came from."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Literal, NamedTuple

from workings.core.exact import Exact
from workings.efficiency.figure_remarks import DatedRemark
from workings.efficiency.items import BALANCES, FLOWS

Frequency = Literal["annual", "semiannual", "quarterly", "monthly", "ttm"]
Basis = Literal["average", "ending", "all_dates"]
MONTHS_IN = {"annual": 12, "semiannual": 6, "quarterly": 3, "monthly": 1}


class Figure(NamedTuple):
    value: Exact
    source: str
    parts: tuple[Exact, ...] = ()  # of a flow that is the sum of shorter periods'
    includes: str | None = None  # what its line has beyond the item, such as "accruals"
    rest: Mapping[str, Exact] = {}  # on total assets and on equity: the assets, or liabilities, that are in no item


PeriodFigures = Mapping[str, Figure]


class Period(NamedTuple):
    label: str
    end: date | None
    anchor: date  # orders and spaces the periods: `end`, or else where the label would end on a calendar year
    figures: PeriodFigures
    start: date | None = None  # where the source states it
    opening: PeriodFigures | None = None  # None where no balance sheet stands at its start
    within: Sequence["Period"] = ()  # the balance dates between its two ends
    year: "Period | None" = None  # the reported year that ends with it
    no_flows: str | None = None  # why a trailing year has none


class Statements(NamedTuple):
    """These are one company's periods."""

    periods: list[Period]  # oldest first
    months: int  # in each
    remarks: Sequence[DatedRemark] = ()
    company: str | None = None
    currency: str | None = None
    files: Sequence[str] = ()  # that they were read from


def has_flows(period: Period) -> bool:
    return not period.figures.keys().isdisjoint(FLOWS)


def has_balances(figures: PeriodFigures | None) -> bool:
    return bool(figures and not figures.keys().isdisjoint(BALANCES))
