"""Chooses one figure for an item and a span from all the facts, through restatements and year-to-date figures."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from itertools import chain

from workings.core.exact import Exact
from workings.core.grouping import by_key
from workings.core.remarks import Fix
from workings.core.wording import listed, money
from workings.efficiency.facts import Document, Fact, Line, Span
from workings.efficiency.figure_remarks import FigureRemark, FigureWarning, kind_of_doubt
from workings.efficiency.items import AT_A_DATE, MAIN_ITEMS, NO_ROW
from workings.efficiency.periods import Figure
from workings.efficiency.readers.rounding import adds_up, is_rounded
from workings.efficiency.sentences import figure_warning, refusal
from workings.efficiency.timeline import DAY, months_spanned

_MOST_CONFLICTS = 5  # of one figure
_MOST_RESTATED = 0.2  # of a figure; a later statement that changes it more may be another company's
_LEAST_UNBILLED = 0.05  # of receivables; less is not worth a warning


class Versions:
    """Holds every version of every figure. The best line wins, and then the later document."""

    def __init__(self, facts: Sequence[Fact]) -> None:
        self._facts = by_key(((fact.line.item, fact.span.end, fact.span.months), fact) for fact in facts)
        self._by_item = by_key((fact.line.item, fact) for fact in facts)
        self.tiers = {item: sorted({fact.line.tier for fact in own}) for item, own in self._by_item.items()}
        self._ends = sorted({end for _, end, months in self._facts if months})
        self.has_remainders = False

    @cached_property
    def _fullness(self) -> dict[Document, tuple[int, Exact]]:
        """Return the number and the sum of each document's figures."""
        values = by_key((fact.document, _value(fact)) for fact in chain.from_iterable(self._by_item.values()))
        return {document: (len(own), sum(own)) for document, own in values.items()}

    def best(self, item: str, span: Span) -> Fact | None:
        return next(filter(None, (self.of(item, span, tier) for tier in self.tiers[item])), None)

    def of(self, item: str, span: Span, tier: int) -> Fact | None:
        """Return the figure as that tier's lines report it, or else as what is left of a longer span."""
        return self._reported(item, span.end, span.months, tier) or self._remainder(item, span, tier)

    def figure(self, fact: Fact) -> Figure:
        sources = [each.source + self._first_filed(each) for each in (fact, *fact.taken)]
        if fact.taken:
            self.has_remainders, spans = True, (each.span for each in (fact, *fact.taken))
            sources = [f"{span.months} months to {span.label}, {at}" for span, at in zip(spans, sources, strict=True)]
        value = _value(fact) - sum(map(_value, fact.taken))
        return Figure(value, " − ".join(sources), (), fact.line.includes, fact.rest)

    def remarks(self, fact: Fact) -> Iterator[FigureRemark]:
        """Yield the reader's remarks on the figure, and ours on its other versions."""
        yield from fact.remarks
        if fact.line.includes and fact.line.item in AT_A_DATE:
            yield figure_warning("wider_line", line=fact.line.name, extra=fact.line.includes)
        restated = {bool(self._first_filed(each)) for each in (fact, *fact.taken)}
        if True in restated:
            yield figure_warning("partly_restated" if False in restated else "restated")

    def hints(self, item: str, span: Span) -> Sequence[FigureRemark]:
        """Return the remarks on the first line that only may be the item."""
        hints = (fact for fact in self._facts.get((item, span.end, span.months), ()) if fact.value is None)
        return next((fact.remarks for fact in hints), ())

    def conflicts(self, fact: Fact) -> list[Fact]:
        """Return other statements' figures that differ from this one, unless the caller chose between them."""
        others = self._others(fact) if fact.line.item in MAIN_ITEMS and not fact.document.is_filing else []
        rivals = [it for it in others if not fact.line.is_the_callers or it.line.tier == fact.line.tier]
        return [other for other in rivals if other.document is not fact.document][:_MOST_CONFLICTS]

    def change_of_line(self, earlier: Fact, later: Fact) -> FigureWarning | None:
        """Return a warning if a series moves to a line that may measure something else."""
        old, new = earlier.line, later.line
        if old[:3] == new[:3] or old.is_the_callers or new.is_the_callers:
            return None
        are_one = self._are_one(old, new, later.span.end) if later.document.is_filing else None
        is_renamed = later.document.is_filing and new.item not in AT_A_DATE  # as standards change
        if are_one or (are_one is None and (old.tier == new.tier or is_renamed)):
            return None
        fixes = [line.fix(later.document.file) for line in (new, old) if later.document.is_filing]
        name = "mixed_lines" if are_one is None else "different_lines"
        return figure_warning(name, fixes, old=old.name, new=new.name)

    def _reported(self, item: str, end: date, months: int | None, tier: int, line: str = "") -> Fact | None:
        same = (fact for fact in self._facts.get((item, end, months), ()) if fact.value is not None)
        found = [fact for fact in same if fact.line.tier == tier and line in ("", fact.line.name)]
        if len(found) < 2:
            return found[0] if found else None
        if found[0].document.is_filing:
            return max(found, key=lambda fact: fact.document.issued)
        # Of two that reach the same date the fuller is used, so that the files' order never decides.
        chosen = max(found, key=lambda fact: (fact.document.issued, self._fullness[fact.document]))
        if item in MAIN_ITEMS or chosen.line.is_the_callers:
            _refuse_tie([fact for fact in found if fact.document is chosen.document])
        return chosen

    def _remainder(self, item: str, span: Span, tier: int) -> Fact | None:
        """Return a year-to-date figure less all that went before: the fourth quarter is the year less nine months."""
        for months in range(2 * span.months, 13, span.months) if span.months and span.start else ():
            whole = self._reported(item, span.end, months, tier)
            if whole and whole.span.is_stated and span.start and span.months:
                for line in (whole.line.name, ""):  # under one line if possible, since two may differ in scope
                    if earlier := self._to_date(item, span.start - DAY, months - span.months, tier, line):
                        return whole._replace(taken=earlier)
        return None

    def _to_date(self, item: str, end: date, months: int, tier: int, line: str) -> list[Fact] | None:
        """Return one fact for the months to `end`, or else one for each of their quarters."""
        if whole := self._reported(item, end, months, tier, line):
            return [whole]
        last = self._reported(item, end, 3, tier, line) if months > 3 else None
        quarter_before = (day for day in self._ends if day < end and months_spanned((end - day).days) == 3)
        earlier = last and (last.span.start - DAY if last.span.start else next(quarter_before, None))
        rest = earlier and self._to_date(item, earlier, months - 3, tier, line)
        return [*rest, last] if last and rest else None

    def _others(self, fact: Fact) -> list[Fact]:
        """Return the figure's other versions that differ from it by more than rounding."""
        same = self._facts[fact.line.item, fact.span.end, fact.span.months]
        return [each for each in same if each.value is not None and not is_rounded(each.value, _value(fact))]

    def _first_filed(self, fact: Fact) -> str:
        """Return the tail for a restated figure's source, or nothing."""
        if not fact.document.is_filing or not (others := self._others(fact)):
            return ""
        same = self._facts[fact.line.item, fact.span.end, fact.span.months]
        tier = (each for each in same if each.line.tier == fact.line.tier and each.value is not None)
        first = min(tier, key=lambda each: (each.document.issued, each.line.name != fact.line.name))
        return f" (first filed as {money(float(_value(first)))})" if first in others else ""

    def _are_one(self, first: Line, second: Line, day: date) -> bool | None:
        """Return whether two lines agree in the filing that has both, nearest to that day. None if none has."""
        values: dict[tuple[Document, Span], dict[str, Exact]] = {}
        for fact in self._by_item[first.item]:
            if fact.line.name in (first.name, second.name) and fact.value is not None:
                values.setdefault((fact.document, fact.span), {})[fact.line.name] = fact.value
        shared = [key for key, both in values.items() if len(both) == 2]
        if not shared:
            return None
        one, other = values[min(shared, key=lambda key: (abs(key[1].end - day), day - key[0].issued))].values()
        return adds_up(one, [other])


def conflict_warning(pairs: Sequence[tuple[Fact, Fact]]) -> FigureWarning:
    """Return one warning for two statements that differ. Each pair is the fact used and the one passed over."""
    used, passed = pairs[-1]
    rival = "another statement in it" if used.document.file == passed.document.file else passed.document.name
    moved = max(abs(float(_value(one) - _value(other)) / float(_value(one) or 1)) for one, other in pairs)
    name = "superseded" if used.document.issued > passed.document.issued and moved < _MOST_RESTATED else "conflict"
    fixes = [_preferring(pairs), _preferring([(other, one) for one, other in pairs])]
    found = figure_warning(name, fixes, used=used.document.name, passed=rival, value=_shown(used), other=_shown(passed))
    return found._replace(kind=kind_of_doubt(1, 1 + moved)) if name == "conflict" else found


def unbilled_warnings(billed: Fact, unbilled: Fact) -> list[FigureWarning]:
    """Return a warning if sales that are not yet invoiced are large beside the receivables used."""
    line, other = billed.line, unbilled.line
    if line.is_the_callers or _value(unbilled) <= _LEAST_UNBILLED * _value(billed) or other.name in line.name:
        return []
    both = line._replace(name=f"{line.name} and {other.name}", reference=line.reference + other.reference)
    values = {"line": other.name, "amount": money(float(_value(unbilled))), "used": money(float(_value(billed)))}
    return [figure_warning("unbilled_receivables", [both.fix(billed.document.file)], **values)]


def _preferring(pairs: Sequence[tuple[Fact, Fact]]) -> Fix:
    """Return a fix that names the lines of the first of each pair, and drops any that the caller named of the other."""
    wanted, other = pairs[0]
    options = [{"file": wanted.document.file, "rows": {fact.line.item: fact.line.named for fact, _ in pairs}}]
    is_one_file = wanted.document.file == other.document.file
    if not is_one_file and (named := {fact.line.item: NO_ROW for _, fact in pairs if fact.line.is_the_callers}):
        options.append({"file": other.document.file, "rows": dict(named)})
    where = f" with {wanted.line.name}" if is_one_file else ""
    return Fix(f"Use the figures of {wanted.document.name}{where}", add={"file_options": options})


def _refuse_tie(tied: Sequence[Fact]) -> None:
    """Refuse a statement that gives two values for one item and period."""
    first = tied[0]
    if all(is_rounded(_value(fact), _value(first)) for fact in tied):
        return
    names = {"figures": listed(list(map(_shown, tied))), "period": first.span.label, "item": first.line.item}
    if len(lines := list(dict.fromkeys(fact.line for fact in tied))) == 1:
        raise refusal("repeated_period", **names)
    every = tuple(name for line in lines for name in line.reference)
    lines.append(first.line._replace(name=listed([line.name for line in lines], at_most=4), reference=every))
    raise refusal("ambiguous_rows", [line.fix(first.document.file) for line in lines], **names)


def _value(fact: Fact) -> Exact:
    return fact.value or 0


def _shown(fact: Fact) -> str:
    return f"{fact.source} ({money(float(_value(fact)))})"
