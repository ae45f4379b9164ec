"""Every ratio of one period is a step on a sheet, so that it follows the figures in a workbook too."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

from workings.core.formula import parse
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.inputs import StatementInputs
from workings.efficiency.items import BALANCES, FLOWS, ITEMS, OPENING, SIGNED, STAND_INS, title_of
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import CYCLE_PARTS, DIO, RATIOS, Ratio
from workings.efficiency.timeline import actual_days

NO_OPENING = "No period ends where this one starts, so there is no opening balance."
NOT_BOUGHT = ("pay", "depreciation")  # costs that no supplier is owed for
_USUAL_SLACK = 7  # days; a 53-week year or a 5-week month still counts as a usual one

Terms = Mapping[str, Term]  # by item; an unknown figure is a term without a value


def given(sheet: Sheet, figures: PeriodFigures, items: Iterable[str], title: str = "{}") -> dict[str, Term]:
    """Put figures on a sheet as inputs. One that is unknown is a blank that a workbook's user may fill in."""
    terms = {}
    for item in items:
        name = title_of(item, title)
        if figure := figures.get(item):
            source = source_in_words(figure.source)
            terms[item] = sheet.give(item, figure.value, title=name, unit="money", source=source)
        elif item not in STAND_INS:
            terms[item] = sheet.give(item, None, title=name, unit="money", reason=_lacking(item))
    return terms


def source_in_words(source: str) -> str:
    """Return a source for a person. That of a typed figure is its path in the request."""
    return re.sub(r"periods\.\d+\.[a-z_]+$", "what was typed", source)


def in_words(item: str) -> str:
    """Return what a sentence calls an item, such as `cost of goods sold`."""
    return title_of(item).removeprefix("Closing ").lower() if item in ITEMS else item.replace("_", " ")


def known_step(sheet: Sheet, name: str, formula: str, places: int = 2, unless: Mapping[str, str] = {}) -> Term:
    """Return a step that is in `workings` only if it has all that it needs."""
    is_listed = sheet.listed_as is not None and all(sheet.values.get(each) is not None for each in parse(formula).needs)
    sheet.step(name, formula, places, unless=unless, listed=is_listed)
    if is_listed:
        sheet.missing.pop(f"{sheet.listed_as}{name}", None)  # its reason is given under its path in the result
    return sheet.term(name)


class PeriodRatios:
    """One period is worked out on a section of its own, from the terms of its `figures`.

    `held` has the terms that the sheet already holds for its opening, and then for each balance date within it.
    """

    def __init__(
        self, sheet: Sheet, period: Period, months: int, inputs: StatementInputs, figures: Terms, held: Sequence[Terms]
    ) -> None:
        self.sheet, self.period, self.months, self.inputs, self.figures = sheet, period, months, inputs, figures
        self._side = "end" if inputs.basis == "ending" else "average"  # what the names of its balances start with
        self.opening, *self.within = self._earlier_balances(held)
        own_days = actual_days(period, months) if period.start and period.end else months * 365 / 12
        self.is_of_odd_length = abs(own_days - months * 365 / 12) > _USUAL_SLACK
        if (inputs.day_count == "actual" and period.figures) or self.is_of_odd_length:
            sheet.state("days_in_period", "first day to last, both counted", actual_days(period, months))
        else:
            sheet.step("days_in_period", "365" if months == 12 else f"365 * {months} / 12")
        self.days = sheet.term("days_in_period")
        sheet.use(**{item: term for item, term in figures.items() if item in FLOWS})
        self.flows = {absent: self._standing_in(absent, other) for absent, other in STAND_INS.items()}
        if inputs.payables_against == "all_costs":
            self.flows["purchases"] = self._bought_on_credit()
        self.ratios = self.work_out("ratios", RATIOS, inputs.decimals)
        self.values = {name: term.value for name, term in self.ratios.items() if term.value is not None}

    def flow(self, item: str) -> Term:
        """Return a flow as the ratios use it. `flows` names what stands in for credit sales and for purchases."""
        return self.sheet.term(self.flows.get(item, item))

    def work_out(self, path: str, ratios: Mapping[str, Ratio], decimals: int | None = None) -> dict[str, Term]:
        for item in (item for ratio in ratios.values() for item in ratio.balances):
            if item == "working_capital":
                self._working_capital()
            elif f"end_{item}" not in self.sheet.values:
                self._balance(item)
        part = self.sheet.section(path)
        if path == "ratios":
            part.listed_as = self.sheet.listed_as
        terms: dict[str, Term] = {}
        for name, ratio in ratios.items():
            formula, unless = _filled_in(ratio, self._side, tuple(self.flows.items()))
            if name == DIO and not self.figures["cogs"].value and self.sheet.values.get(f"{self._side}_inventory") == 0:
                formula, unless = "0", {f"{self._side}_inventory != 0": "There is stock, but no cost of goods sold."}
            term = terms[name] = known_step(part, name, formula, ratio.places if decimals is None else decimals, unless)
            if term.value is None:
                term.reason = self.period.no_flows or _reason(term, terms)
        return terms

    def _earlier_balances(self, held: Sequence[Terms]) -> list[Terms]:
        """Return the terms of the opening balances, and then those of each date within that the basis averages."""
        if self._side == "end":
            return [{}]
        within = [date.figures for date in self.period.within if self.inputs.basis == "all_dates"]
        found: list[Terms] = []
        for number, figures in enumerate([self.period.opening or {}, *within]):
            known = held[number] if held else {}
            path, title = (f"date_{number}", f"Date {number} within: {{}}") if number else ("opening", OPENING)
            wanted = self.figures.keys() & (figures if number else BALANCES)
            items = [item for item in BALANCES if item in wanted and item not in known]
            found.append({**known, **given(self.sheet.unlisted(path), figures, items, title)})
        return found

    def _standing_in(self, absent: str, other: str) -> str:
        if absent not in self.figures:
            return other
        self.sheet.step(f"{absent}_used", f"{absent} if known({absent}) else {other}", listed=False)
        return f"{absent}_used"

    def _bought_on_credit(self) -> str:
        """Put the costs that suppliers may be owed for on the sheet, and return their name."""
        known = {item for item, term in self.figures.items() if term.value is not None}
        formula = "cogs + operating_expenses" if "cogs" in known else "operating_expenses"
        formula += "".join(f" - {item}" for item in NOT_BOUGHT if item in known)
        unless = {f"{formula} < 0": "Pay and depreciation are more than all the costs."}
        known_step(self.sheet, "costs_bought", formula, unless=unless)
        return "costs_bought"

    def _balance(self, item: str) -> None:
        """Put a balance on the sheet as `end_<item>` and, unless the basis is ending, as `average_<item>`."""
        self.sheet.use(**{f"end_{item}": self.figures[item]})
        if self._side == "end":
            return
        self.sheet.use(**{f"begin_{item}": self.opening[item]})
        formula = f"(begin_{item} + end_{item}) / 2"
        unless = _not_negative(f"end_{item}", item) | _not_negative(f"begin_{item}", item, "begin")
        if self.inputs.basis == "all_dates":
            formula, unless = self._average_of_all(item, unless), {}
        average = known_step(self.sheet, f"average_{item}", formula, unless=unless)
        if self.opening[item].value is None and self.figures[item].value is not None:
            average.reason = NO_OPENING if self.period.opening is None else _lacking(item, "begin")

    def _average_of_all(self, item: str, unless: Mapping[str, str]) -> str:
        dates = [terms[item] for terms in (self.opening, *self.within, self.figures) if item in terms]
        self.sheet.use(dates=dates)
        if item in SIGNED:
            unless = dict.fromkeys([f"not known(end_{item})", f"not known(begin_{item})"], _lacking(item))
        else:
            unless = {**unless, "lowest(dates) < 0": f"One of the figures for {in_words(item)} is negative."}
        is_known = dates[0].value is not None and dates[-1].value is not None
        words = f"{in_words(item)} at each date, added"
        self.sheet.step(f"sum_of_{item}", "sum(dates)", unless=unless, words=words, listed=is_known)
        self.sheet.step(f"dates_with_{item}", "count(dates)", 0, listed=False)
        return f"sum_of_{item} / dates_with_{item}"

    def _working_capital(self) -> None:
        side, unless = self._side, dict[str, str]()
        for part in ("current_assets", "current_liabilities"):
            self._balance(part)
            unless |= _not_negative(f"end_{part}", part) if side == "end" else {}
        formula = f"{side}_current_assets - {side}_current_liabilities"
        known_step(self.sheet, f"{side}_working_capital", formula, unless=unless)


@cache
def _lacking(item: str, side: str = "end") -> str:
    return f"There is no figure for {in_words(item)} {_when(item, side)}."


def _when(item: str, side: str) -> str:
    return "in this period" if item in FLOWS else f"at the period's {'start' if side == 'begin' else 'end'}"


def _not_negative(name: str, item: str, side: str = "end") -> dict[str, str]:
    reason = f"The figure for {in_words(item)} {_when(item, side)} is negative."
    return {} if item in SIGNED else {f"{name} < 0": reason}


@cache
def _filled_in(ratio: Ratio, side: str, flows: tuple[tuple[str, str], ...]) -> tuple[str, Mapping[str, str]]:
    """Return a ratio's formula in the sheet's names, and the conditions under which it has no meaning."""
    formula = ratio.formula.format_map({item: f"{side}_{item}" for item in ratio.balances})
    formula = re.sub(r"\w+", lambda name: dict(flows).get(name[0], name[0]), formula)
    unless: dict[str, str] = {}
    for name in parse(formula).names:
        if (item := name.removeprefix("end_").removesuffix("_used")) in ITEMS:
            unless |= _not_negative(name, item)
    divisor = formula.partition(" / ")[2]
    words = in_words(divisor.removeprefix("end_").removesuffix("_used"))
    if divisor.endswith("_equity"):
        unless[f"{divisor} <= 0"] = f"A ratio to equity has no meaning, since {words} is not positive."
    elif divisor:
        unless[f"{divisor} == 0"] = f"It would divide by {words}, which is 0."
    return formula, unless


def _reason(term: Term, earlier: Terms) -> str | None:
    """Return why a ratio is null. A cycle names the part that it lacks."""
    for short, name in CYCLE_PARTS.items():
        if name in (term.operands or {}) and earlier[name].value is None:
            return f"It needs {short.upper()}. {earlier[name].reason}"
    return term.reason
