"""Warns of what may make a report's ratios misleading, whatever their source."""

from collections.abc import Iterable, Sequence

from workings.core.sheet import Sheet
from workings.core.wording import listed
from workings.efficiency.items import BALANCES, SIGNED, STAND_INS
from workings.efficiency.period_ratios import PeriodRatios
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import CYCLE_PARTS

_FEWEST_LIKELY_DAYS = 0.4  # a year, with the balances a thousand times too small
_LONGEST_LIKELY_DAYS = 3650
_MOST_LIKELY_ASSET_TURNS = 50


def add_warnings(periods: Sequence[Period], worked: Sequence[PeriodRatios], averaged: bool, sheet: Sheet) -> None:
    def warn(code: str, sentence: str, places: Iterable[str]) -> None:
        if found := list(places):
            sheet.warn(code, sentence.format(listed(found[::-1], at_most=4)))

    pairs = list(zip(periods, worked, strict=True))
    warn(
        "negative_working_capital",
        "Working capital is negative for {}, so its turnover there does not measure efficiency.",
        (
            period.label
            for period, ratios in pairs
            if "working_capital_turnover" in ratios.values
            and (_is_short(period.figures) or (averaged and _is_short(period.opening or {})))
        ),
    )
    warn(
        "negative_figure",
        "A ratio of a negative figure has no meaning, so none is given for {}.",
        (
            f"{item} in {period.label}"
            for period in periods
            for item, figure in period.figures.items()
            if figure.value < 0 and item not in SIGNED
        ),
    )
    warn(
        "implausible_ratio",
        "Flows and balances are far out of proportion in {}. Check that they are in the same units.",
        (period.label for period, ratios in pairs if _is_implausible(ratios)),
    )
    warn(
        "mixed_lines",
        "The opening and closing balances come from differently named lines for {}. They may not measure the same.",
        (f"{item} in {period.label}" for period in periods if averaged for item in _renamed(period)),
    )
    for absent, stand_in in STAND_INS.items():
        without = [period.label for period, ratios in pairs if absent in ratios.stood_in]
        if without:
            sheet.note(f"Where {absent} is absent, {stand_in} stands in for it.")
        if any(absent in period.figures for period in periods):
            warn("mixed_flows", f"Only some periods have {absent}; {{}} used {stand_in}, and may not compare.", without)


def _is_short(figures: PeriodFigures) -> bool:
    return figures["current_assets"].value < figures["current_liabilities"].value


def _is_implausible(ratios: PeriodRatios) -> bool:
    turnover = ratios.values.get("asset_turnover", 0)
    longest = max(ratios.values.get(name, 0) for name in CYCLE_PARTS.values())
    return 0 < longest < _FEWEST_LIKELY_DAYS or longest > _LONGEST_LIKELY_DAYS or turnover > _MOST_LIKELY_ASSET_TURNS


def _renamed(period: Period) -> list[str]:
    opening, closing = period.opening or {}, period.figures
    return [
        item for item in BALANCES if item in opening and item in closing and opening[item].line != closing[item].line
    ]
