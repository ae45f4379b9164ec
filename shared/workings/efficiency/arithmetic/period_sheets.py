"""A report puts each of its periods on a section. A figure is one input, however many periods use it."""

from collections.abc import Iterator
from itertools import islice

from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.efficiency.arithmetic.period_ratios import PeriodRatios, Terms, given, in_words, known_step
from workings.efficiency.inputs import ReportInputs
from workings.efficiency.items import BALANCES, FLOWS, ITEMS, STAND_INS
from workings.efficiency.periods import Period, PeriodFigures
from workings.efficiency.ratios import DSO, DUPONT, RATIOS
from workings.efficiency.roll_up import PERIOD_NOUNS, Timeline
from workings.efficiency.timeline import before

_MOST_COUNTED_BACK = 36  # periods
_DAYS_COUNTED = "0 if left <= 0 else days if left >= sales else days * left / sales"


class PeriodSheets:
    """Periods are named by their index in the timeline. One not shown is worked out only if another needs it."""

    def __init__(
        self, sheet: Sheet, timeline: Timeline, shown: range, explained: int | None, inputs: ReportInputs
    ) -> None:
        self._sheet, self._timeline, self._inputs = sheet, timeline, inputs
        self._periods, self._first_shown, self._explained = timeline.periods, shown.start, explained
        self._is_trailing = timeline.step < timeline.months
        self._index_at = {period.anchor: index for index, period in enumerate(self._periods)}
        self._sections: dict[int, tuple[Sheet, Terms]] = {}
        self._worked: dict[int, PeriodRatios] = {}

    def ratios(self, index: int) -> PeriodRatios:
        if index not in self._worked:
            period, (section, figures) = self._periods[index], self._section(index)
            if self._is_trailing:
                figures = {item: term for item, term in figures.items() if item in BALANCES} | self._trailing(index)
            elif index == self._explained:
                _show_sums(section, period)
            months, held = self._timeline.months, self._held(index)
            self._worked[index] = PeriodRatios(section, period, months, self._inputs, figures, held)
        return self._worked[index]

    def change(self, index: int, path: str, months: int) -> dict[str, Term]:
        """Return each ratio's change since the period that ended so many months before, if there is one."""
        if (earlier := before(self._periods, index, months)) is None:
            return {}
        now, then = self.ratios(index), self.ratios(earlier)
        part = now.sheet.section(path) if path == "change_on_year" else now.sheet.unlisted(path)
        other = "year_before" if path == "change_on_year" else "period_before"
        terms = {}
        for name in RATIOS:
            part.use(**{"this_period": now.ratios[name], other: then.ratios[name]})
            terms[name] = known_step(part, name, f"this_period - {other}", now.ratios[name].places)
        return terms

    def dupont(self, index: int) -> dict[str, Term]:
        if not self._periods[index].figures.keys() >= {"net_income", "equity"}:
            return {}
        return self.ratios(index).work_out("dupont", DUPONT)

    def countback(self, index: int) -> Term | None:
        """Return how many days of the latest sales the closing receivables stand for.

        It goes back a year even where less is needed, so that a workbook can follow an edit.
        """
        if self._timeline.months > 3:
            return None
        now = self.ratios(index)
        sheet, receivables = now.sheet.section("countback"), now.figures["receivables"]
        sheet.use(left=receivables)
        counted: list[Term] = []
        for back, period in enumerate(map(self.ratios, islice(self._run(index), _MOST_COUNTED_BACK))):
            sheet.use(sales=period.flow("credit_sales"), days=period.days)
            is_needed = bool(sheet.values.get("left")) and sheet.values["sales"] is not None
            sheet.step(f"days_{back}", _DAYS_COUNTED, listed=is_needed)
            sheet.step(f"left_{back}", "0 if left <= 0 else max(0, left - sales)", listed=is_needed)
            counted.append(sheet.term(f"days_{back}"))
            sheet.use(left=sheet.term(f"left_{back}"))
            if len(counted) >= 12 // self._timeline.months and not sheet.values["left"]:
                break
        sheet.use(receivables=receivables, counted=counted)
        unless = {
            "receivables < 0": "The receivables figure at the period's end is negative.",
            "left > 0": f"Receivables are more than the sales of the {len(counted)} periods in a row that end here.",
        }
        is_known, words = sheet.values["left"] == 0 and receivables.value >= 0, "the days counted, added"
        sheet.step("countback_dso", "sum(counted)", now.ratios[DSO].places, unless=unless, words=words, listed=is_known)
        return sheet.term("countback_dso")

    def _run(self, index: int) -> Iterator[int]:
        """Yield the periods in a row that end with this one, newest first."""
        at: int | None = index
        while at is not None:
            yield at
            at = before(self._periods, at, self._timeline.step)

    def _section(self, index: int) -> tuple[Sheet, Terms]:
        """Return a period's section and inputs. Those of a trailing year are its last month's or quarter's flows."""
        if index not in self._sections:
            period = self._periods[index]
            place = index - self._first_shown
            section = self._sheet.unlisted(f"periods.{place}" if place >= 0 else f"earlier.{-1 - place}", period.label)
            if index == self._explained:
                section.listed_as = f"{period.label}."
            if self._is_trailing:
                title = f"The {PERIOD_NOUNS.get(self._timeline.step, 'period')}'s {{}}"
                terms = given(section, self._timeline.own[index].figures, FLOWS, title)
                terms |= given(section, period.figures, BALANCES)
            else:
                terms = given(section, period.figures, ITEMS)
            self._sections[index] = section, terms
        return self._sections[index]

    def _trailing(self, index: int) -> dict[str, Term]:
        period, section = self._periods[index], self._section(index)[0]
        window = [self._section(at)[1] for at in islice(self._run(index), 12 // self._timeline.step)][::-1]
        part = section.section("trailing_year")
        part.listed_as = section.listed_as
        if self._timeline.own[index].year or period.no_flows:
            return given(part, period.figures, FLOWS, "The whole year's {}")
        terms = {}
        for item in (item for item in FLOWS if item not in STAND_INS or item in period.figures):
            parts = {f"{item}_{number}": each[item] for number, each in enumerate(window, 1)}
            part.use(**parts)
            terms[item] = known_step(part, item, " + ".join(parts))
        return terms

    def _held(self, index: int) -> list[Terms]:
        """Return the terms that other periods' sections hold for a period's opening, and for each date within it."""
        period, basis = self._periods[index], self._inputs.basis
        opening = before(self._periods, index, self._timeline.months), period.opening or {}
        dates = [opening] if basis != "ending" else []
        dates += [(self._index_at.get(date.anchor), date.figures) for date in period.within if basis == "all_dates"]
        return [{} if other is None else self._same(other, figures) for other, figures in dates]

    def _same(self, index: int, figures: PeriodFigures) -> dict[str, Term]:
        own, terms = self._periods[index].figures, self._section(index)[1]
        return {item: terms[item] for item in BALANCES if own.get(item) == figures.get(item)}


def _show_sums(section: Sheet, period: Period) -> None:
    """Show how the flows of a longer period were added up. In a workbook, the sums themselves are the inputs."""
    part = section.section("added_up")
    for item, figure in period.figures.items():
        if figure.parts:
            part.total(item, f"{in_words(item)} of its {len(figure.parts)} periods as given, added", figure.parts)
