"""Every ratio of one period, as steps on a sheet, so that each follows the figures in a workbook too."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from workings.core.formula import parse
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.items import BALANCES, FLOWS, SIGNED, STAND_INS, title_of
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import CYCLE_PARTS, RATIOS, Ratio
from workings.efficiency.timeline import actual_days

NO_OPENING = "No period ends where this one starts, so there is no opening balance."
_BALANCE = re.compile(r"\{(\w+)\}")

Terms = Mapping[str, Term]  # by item


class PeriodTerms(NamedTuple):
    """The inputs of one period's ratios. An unknown figure is a term without a value."""

    figures: Terms
    opening: Terms
    within: Sequence[Terms] = ()
    has_opening: bool = True


def given(sheet: Sheet, figures: PeriodFigures, items: Sequence[str], title: str = "{}") -> dict[str, Term]:
    """Puts figures on a sheet as inputs. One that is unknown is a blank that a workbook's user may fill in."""
    terms = {}
    for item in items:
        figure, name = figures.get(item), title_of(item, title)
        if figure is None and item not in STAND_INS:
            terms[item] = sheet.give(item, None, title=name, unit="money", reason=_lacking(item))
        elif figure:
            terms[item] = sheet.give(item, figure.value, title=name, unit="money", source=figure.source)
    return terms


def _lacking(item: str, side: str = "end") -> str:
    return f"There is no {item} figure {_when(item, side)}."


def _when(item: str, side: str) -> str:
    return "for this period" if item in FLOWS else f"at the period's {'start' if side == 'begin' else 'end'}"


def _not_negative(name: str, item: str, side: str = "end") -> dict[str, str]:
    return {} if item in SIGNED else {f"{name} < 0": f"The {item} figure {_when(item, side)} is negative."}


def places_of(name: str, inputs: StatementInputs) -> int:
    return RATIOS[name].places if inputs.decimals is None else inputs.decimals


def known_step(sheet: Sheet, name: str, formula: str, places: int = 2, unless: Mapping[str, str] = {}) -> Term:
    """A step that is in `workings` only if it has all that it needs."""
    is_listed = sheet.listed_as is not None and all(sheet.values.get(each) is not None for each in parse(formula).needs)
    sheet.step(name, formula, places, unless=unless, listed=is_listed)
    if is_listed:
        sheet.missing.pop(f"{sheet.listed_as}{name}", None)  # its reason is given under its path in the result
    return sheet.term(name)


class PeriodRatios:
    """Works out one period on a section of its own."""

    def __init__(self, sheet: Sheet, period: Period, months: int, terms: PeriodTerms, inputs: StatementInputs) -> None:
        self.sheet, self.period, self.terms, self._basis = sheet, period, terms, inputs.basis
        if inputs.day_count == "actual":
            sheet.state("days_in_period", "first day to last, both counted", actual_days(period, months))
        else:
            sheet.step("days_in_period", "365" if months == 12 else f"365 * {months} / 12")
        self.days = sheet.term("days_in_period")
        sheet.use(**{item: term for item, term in terms.figures.items() if item in FLOWS})
        self._flows = {absent: self._standing_in(absent, other) for absent, other in STAND_INS.items()}
        self._balances: set[str] = set()
        self.ratios = self.work_out("ratios", RATIOS, {name: places_of(name, inputs) for name in RATIOS})
        self.values = {name: term.value for name, term in self.ratios.items() if term.value is not None}

    def flow(self, item: str) -> Term:
        return self.sheet.term(self._flows.get(item, item))

    def work_out(self, path: str, ratios: Mapping[str, Ratio], places: Mapping[str, int]) -> dict[str, Term]:
        for item in _balances_in(tuple(ratios.values())):
            self._balance(item)
        part = self.sheet.section(path)
        if path == "ratios":
            part.listed_as = self.sheet.listed_as
        terms: dict[str, Term] = {}
        for name, ratio in ratios.items():
            formula, unless = _filled_in(ratio, self._basis == "ending", tuple(self._flows.items()))
            term = terms[name] = known_step(part, name, formula, places[name], unless)
            if term.value is None:
                term.reason = self.period.no_flows or _reason(term, terms)
        return terms

    def _standing_in(self, absent: str, other: str) -> str:
        if absent not in self.terms.figures:
            return other
        self.sheet.step(f"{absent}_used", f"{absent} if known({absent}) else {other}", listed=False)
        return f"{absent}_used"

    def _balance(self, item: str) -> None:
        """Puts it on the sheet as `end_` and its name, and unless the basis is ending, as `average_`."""
        if item in self._balances:
            return
        self._balances.add(item)
        if item == "working_capital":
            self._working_capital()
            return
        self.sheet.use(**{f"end_{item}": self.terms.figures[item]})
        if self._basis == "ending":
            return
        self.sheet.use(**{f"begin_{item}": self.terms.opening[item]})
        formula, unless = _average(item)
        if self._basis == "all_dates":
            formula, unless = self._average_of_all(item, unless)
        average = known_step(self.sheet, f"average_{item}", formula, unless=unless)
        if self.terms.opening[item].value is None and self.terms.figures[item].value is not None:
            average.reason = _lacking(item, "begin") if self.terms.has_opening else NO_OPENING

    def _average_of_all(self, item: str, unless: Mapping[str, str]) -> tuple[str, Mapping[str, str]]:
        dates = [self.terms.opening, *self.terms.within, self.terms.figures]
        self.sheet.use(dates=[terms[item] for terms in dates if item in terms])
        is_known = dates[0][item].value is not None and dates[-1][item].value is not None
        ends = unless or dict.fromkeys([f"not known({side}_{item})" for side in ("end", "begin")], _lacking(item))
        unless = {
            **ends,
            **({} if item in SIGNED else {"lowest(dates) < 0": f"One of the {item} figures is negative."}),
        }
        self.sheet.step(
            f"sum_of_{item}",
            "sum(dates)",
            unless=unless,
            words=f"{item.replace('_', ' ')} at each date, added",
            listed=is_known,
        )
        self.sheet.step(f"dates_with_{item}", "count(dates)", 0, listed=False)
        return f"sum_of_{item} / dates_with_{item}", {}

    def _working_capital(self) -> None:
        parts = ("current_assets", "current_liabilities")
        for part in parts:
            self._balance(part)
        side = "end" if self._basis == "ending" else "average"
        unless = {key: reason for part in parts for key, reason in _not_negative(f"end_{part}", part).items()}
        formula = " - ".join(f"{side}_{part}" for part in parts)
        known_step(self.sheet, f"{side}_working_capital", formula, unless=unless if side == "end" else {})


@cache
def _average(item: str) -> tuple[str, Mapping[str, str]]:
    unless = _not_negative(f"end_{item}", item) | _not_negative(f"begin_{item}", item, "begin")
    return f"(begin_{item} + end_{item}) / 2", unless


@cache
def _balances_in(ratios: tuple[Ratio, ...]) -> list[str]:
    return [item for ratio in ratios for item in _BALANCE.findall(ratio.formula)]


@cache
def _filled_in(ratio: Ratio, is_ending: bool, flows: tuple[tuple[str, str], ...]) -> tuple[str, Mapping[str, str]]:
    """Its formula in the sheet's names, and the conditions under which it has no meaning."""
    formula = _BALANCE.sub(r"end_\1" if is_ending else r"average_\1", ratio.formula)
    formula = re.sub(r"\w+", lambda name: dict(flows).get(name[0], name[0]), formula)
    unless: dict[str, str] = {}
    for name in parse(formula).names:
        if (item := name.removeprefix("end_").removesuffix("_used")) in (*FLOWS, *BALANCES):
            unless |= _not_negative(name, item)
    if divisor := formula.partition(" / ")[2]:
        if divisor.endswith("_equity"):
            unless[f"{divisor} <= 0"] = f"A ratio to equity has no meaning, since {divisor} is not positive."
        else:
            unless[f"{divisor} == 0"] = f"It would divide by {divisor.removesuffix('_used')}, which is 0."
    return formula, unless


def _reason(term: Term, earlier: Terms) -> str | None:
    lacking = (
        short for short, name in CYCLE_PARTS.items() if name in (term.operands or {}) and earlier[name].value is None
    )
    return next((f"It needs {short.upper()}. {earlier[CYCLE_PARTS[short]].reason}" for short in lacking), term.reason)
