"""What every source of statements yields: periods, and figures that know where they came from."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from typing import Literal, NamedTuple

Frequency = Literal["annual", "semiannual", "quarterly", "monthly", "ttm"]
MONTHS_IN = {"annual": 12, "semiannual": 6, "quarterly": 3, "monthly": 1}


class Figure(NamedTuple):
    value: Fraction
    source: str
    line: str = ""  # the row's or tag's name alone, to see whether two figures measure the same thing
    parts: tuple[Fraction, ...] = ()  # of a trailing year's sum


PeriodFigures = Mapping[str, Figure]


@dataclass(frozen=True)
class Period:
    label: str
    end: date | None
    anchor: date  # orders and spaces the periods: `end`, or else where the label would end on a calendar year
    figures: PeriodFigures
    start: date | None = None  # where the source states it
    opening: PeriodFigures | None = None  # None where no balance sheet stands at its start
    year: "Period | None" = None  # the reported year that ends with it
    no_flows: str | None = None  # why a trailing year has none


class Statements(NamedTuple):
    periods: list[Period]  # oldest first
    months: int  # in each
    summary: Mapping[str, object] = {}  # what was read, for the result's `inputs`
