"""A company's periods from SEC companyfacts."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import date

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, listed, quoted
from workings.efficiency.findings import Caveat, Finding
from workings.efficiency.items import BALANCES, HELPERS, MAIN_ITEMS, NO_ROW, STATEMENT_ITEMS
from workings.efficiency.periods import MONTHS_IN, Period, Statements
from workings.efficiency.readers.companyfacts.choice import Chosen, TagChooser, item_like, tags_for
from workings.efficiency.readers.companyfacts.facts import Filer, load
from workings.efficiency.readers.companyfacts.readings import DAY, Reading, Span, Tier
from workings.efficiency.readers.derived import completed
from workings.efficiency.readers.parts import CompanyPart, StatementContext, row_names
from workings.efficiency.timeline import frequency_fixes, length_name, months_spanned
from workings.files.archives import File

NamedTags = Mapping[str, str | list[str]]

_MARGIN = 40 * DAY  # puts a finding within the period before, so that it needs that period to be shown
_RESTATED = Caveat(code="restated", lead="A later filing changed", tail="Earlier periods may be on the old basis.")
_PARTLY_RESTATED = Caveat(
    code="partly_restated",
    lead="A later filing changed only one of the figures that were subtracted to give",
    tail="So the whole change falls in that period.",
)


def read(file: File, context: StatementContext) -> list[CompanyPart]:
    settings = context.settings(file, None)
    filer = load(file, _tags_of(tags_for({})) | _tags_of(tags_for(settings.rows or {})), item_like)
    names = [settings.company, *filer.names] if settings.company else filer.names
    return [CompanyPart(file._replace(content=b""), names, filer, combine)]


def _tags_of(tags: Mapping[str, Sequence[Tier]]) -> set[str]:
    return {tag for tiers in tags.values() for tier in tiers for measure in tier for tag in measure.tags}


def combine(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> Statements:
    file, filer = parts[0].file, parts[0].content
    if parts[1:]:
        raise parts[1].file.refusal("a companyfacts file has a whole company, so it must be sent alone.")
    reader = _PeriodReader(file, filer, _rows_found(file, filer, context, remarks), context.inputs.basis == "all_dates")
    if context.inputs.frequency == "ttm":
        periods, months = reader.for_trailing_years()
    else:
        periods = reader.periods(months := MONTHS_IN[context.inputs.frequency or "annual"])
    if not periods:
        raise _nothing_found(file, filer, reader.lengths, months)
    remarks.note("Each figure is the one filed last for its dates, and its source names the tag and the filing.")
    if reader.has_remainders:
        remarks.note("A period that was not reported alone is the year to date less the months before it.")
    if others := filer.other_currencies:
        remarks.note(f"In {file.name}, figures in {filer.currency} were used, and those in {listed(others)} left out.")
    return Statements(periods, months, reader.findings, currency=filer.currency)


def _rows_found(file: File, filer: Filer, context: StatementContext, remarks: Remarks) -> NamedTags:
    rows = dict(context.settings(file, None).rows or {})
    for item, names in list(rows.items()):
        for name in row_names(names):
            tags = _tags_of({item: tags_for({item: name})[item]})
            if tags and tags.isdisjoint(filer.series):
                known = {*filer.tags_seen} - {name}
                hint = did_you_mean(name, known)
                fixes = [context.renaming(item, name, tag, file, file.name) for tag in known if quoted(tag) in hint]
                context.refuse_name(item, f"{file.name} has no amounts tagged {quoted(name)}.{hint}", fixes, remarks)
                rows.pop(item, None)
    return rows


def _nothing_found(file: File, filer: Filer, lengths: set[int], months: int) -> InvalidInput:
    if there := sorted(lengths & {*MONTHS_IN.values()} - {months}):
        reason = f"{file.name} has no {length_name(months)} figures, only {listed(list(map(length_name, there)))} ones."
        return InvalidInput.at("frequency", reason, fixes=frequency_fixes(there))
    seen = listed([quoted(tag) for tag in filer.tags_seen]) or "no tags"
    likes = [(tag, item) for tag in filer.series if (item := item_like(tag)) in ("revenue", "cogs")][:5]
    return file.refusal(
        f"looked for a year's or quarter's revenue or costs under US GAAP and IFRS tags such as Revenues "
        f"and CostOfSales, and saw {seen}. Name the tags to use in rows.",
        code="no_statements",
        fixes=[file_fix(file.name, f"Use {tag} as {item}", rows={str(item): tag}) for tag, item in likes],
    )


class _PeriodReader:
    def __init__(self, file: File, filer: Filer, rows: NamedTags, all_dates: bool) -> None:
        self.findings: list[Finding] = []
        self.has_remainders = False
        self._chooser = TagChooser(file.name, filer, rows)
        self._unwanted = [item for item, name in rows.items() if name == NO_ROW]
        tags = _tags_of({item: tiers for item, tiers in tags_for(rows).items() if item in {*MAIN_ITEMS, *HELPERS}})
        facts = [fact for tag in tags & filer.series.keys() for fact in filer.series[tag].values()]
        self._spans = Counter(Span(fact.start, fact.end, fact.months) for fact in facts if fact.start)
        self._ends = sorted({span.end for span in self._spans})
        self._all_dates = all_dates
        self.lengths = {span.months for span in self._spans}
        if len(self._spans) > 5 * limits.PERIODS:
            raise TooLarge.at(file.field, f"{file.name} has more than the limit of {limits.PERIODS} periods.")

    def for_trailing_years(self) -> tuple[list[Period], int]:
        """Where a fiscal year ends, it is the trailing year, even if a restatement never reached its quarters."""
        years = {year.end: year for year in self.periods(12)}
        for months in (3, 6):
            if parts := {part.end: part._replace(year=years.get(part.end)) for part in self.periods(months)}:
                alone = {end: Period(year.label, end, year.anchor, {}, year=year) for end, year in years.items()}
                return sorted((alone | parts).values(), key=lambda period: period.anchor), months
        return list(years.values()), 12

    def periods(self, months: int) -> list[Period]:
        periods: list[Period] = []
        previous: Chosen = {}
        for span in self._best_spans(months):
            chosen, opening = self._chooser.choose(span)
            figures = completed({item: reading.figure() for item, reading in chosen.items()}, self._unwanted)
            if any(item in MAIN_ITEMS and item not in BALANCES for item in figures):
                self._remark(span, chosen, opening, previous, figures.keys())
                balances = {item: reading.figure() for item, reading in opening.items()}
                periods.append(
                    Period(str(span.end), span.end, span.end, figures, span.start, balances, self._within(span, chosen))
                )
                previous = chosen
        return periods

    def _best_spans(self, months: int) -> list[Span]:
        """Those reported and those left over from a longer one. Where two overlap, the one with more facts wins."""
        counts = Counter({span: count for span, count in self._spans.items() if span.months == months})
        for span, count in self._spans.items():
            if months < span.months <= 12 and span.months % months == 0:
                ends = (end for end in self._inside(span) if months_spanned((span.end - end).days) == months)
                counts.update({Span(end + DAY, span.end, months): count for end in ends})
        kept: list[Span] = []
        for span in sorted(
            counts, key=lambda span: (span in self._spans, counts[span], span.end, span.start), reverse=True
        ):
            if all((min(span.end, other.end) - max(span.start, other.start)).days < 20 for other in kept):
                kept.append(span)
        return sorted(kept)

    def _inside(self, span: Span) -> list[date]:
        return self._ends[bisect(self._ends, span.start) : bisect(self._ends, span.end)][-40:]

    def _within(self, span: Span, chosen: Chosen) -> list[Period]:
        """The balances at the ends of its quarters."""
        days = (
            [day for day in self._inside(span) if min(day - span.start, span.end - day).days > 20]
            if self._all_dates
            else []
        )
        found = ((day, self._chooser.balances_like(chosen, Span(day, day, 0))) for day in days)
        return [
            Period(str(day), day, day, {item: each.figure() for item, each in at.items()}) for day, at in found if at
        ]

    def _remark(self, span: Span, chosen: Chosen, opening: Chosen, previous: Chosen, known: Collection[str]) -> None:
        for item in (name for name in STATEMENT_ITEMS if name not in HELPERS):
            if STATEMENT_ITEMS[item].like and (item in chosen or item not in known):
                self.findings += [
                    Finding(span.end, str(span.end), item, about) for about in self._chooser.remarks(item, chosen, span)
                ]
            for reading in filter(None, (chosen.get(item), opening.get(item))):
                self._remark_on_restatement(item, reading)
            if item in MAIN_ITEMS and item in chosen:
                self._remark_on_change(item, opening.get(item), chosen[item], span.start - DAY)
                self._remark_on_change(
                    item, previous.get(item), chosen[item], span.start - DAY - _MARGIN * (item in BALANCES)
                )

    def _remark_on_restatement(self, item: str, reading: Reading) -> None:
        self.has_remainders |= bool(reading.taken)
        restated = {fact.is_restated for fact in reading.added + reading.taken}
        if True in restated:
            end = reading.added[0].end
            self.findings.append(
                Finding(end, str(end), item, _PARTLY_RESTATED if reading.taken and False in restated else _RESTATED)
            )

    def _remark_on_change(self, item: str, earlier: Reading | None, later: Reading, since: date) -> None:
        if earlier and (caveat := self._chooser.change_of_measure(item, earlier, later)):
            self.findings.append(Finding(since, str(earlier.added[0].end), item, caveat, later.added[0].end))
