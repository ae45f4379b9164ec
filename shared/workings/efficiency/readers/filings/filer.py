"""Gathers a file's tagged amounts by filing and period, whatever its format."""

from collections import Counter
from datetime import date
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from workings.core.exact import Exact
from workings.efficiency.facts import Document, Line, Span
from workings.efficiency.timeline import months_spanned


class Filing(NamedTuple):
    issued: date
    name: str  # as a source names it
    form: str


class TaggedAmount(NamedTuple):
    filing: Filing
    tag: str
    currency: str
    start: date | None  # None for a balance
    end: date
    value: Exact


Lines = dict[Line, Exact]  # of one item, best first


class Version(NamedTuple):
    """A version is what one filing gives for one period."""

    document: Document
    span: Span
    amounts: dict[str, Exact]  # by tag
    lines: dict[str, Lines]  # by item, once tags are chosen


class Filer(NamedTuple):
    currency: str
    other_currencies: list[str]
    periods: list[list[Version]]  # each with its latest filing first
    tags: set[str]  # those that have amounts here
    tags_seen: list[str]


def filer_of(file: str, amounts: list[TaggedAmount], tags_seen: list[str]) -> Filer:
    """Return the amounts in the filer's main currency. Of two for one tag and period in a filing, the last is kept."""
    currency, tags = _main_currency(amounts), set[str]()
    kept = sorted((x for x in amounts if x.currency == currency), key=lambda x: x.filing, reverse=True)
    periods: dict[tuple[date, int], list[Version]] = {}
    for filing, own in groupby(kept, lambda amount: amount.filing):
        document = Document(filing.name, file, filing.issued, is_filing=True, currency=currency)
        for _, tag, _, start, end, value in own:
            months = months_spanned((end - start).days + 1) if start else 0
            # A year in a quarterly report is a trailing one, not a fiscal year.
            if months is not None and not (months == 12 and filing.form.startswith("10-Q")):
                versions = periods.setdefault((end, months), [])
                if not versions or versions[-1].document is not document:
                    versions.append(Version(document, Span(end, months, start), {}, {}))
                versions[-1].amounts[tag] = value
                tags.add(tag)
    others = sorted({amount.currency for amount in amounts} - {currency})
    return Filer(currency, others, list(periods.values()), tags, tags_seen)


def _main_currency(amounts: list[TaggedAmount]) -> str:
    """Return the currency of most of the latest filing. A translation for convenience covers only its last year."""
    latest = max((amount.filing.issued for amount in amounts), default=None)
    counts = Counter(amount.currency for amount in amounts)
    recent = Counter(amount.currency for amount in amounts if amount.filing.issued == latest)
    return max(sorted(counts), key=lambda currency: (recent[currency], counts[currency]), default="")


@lru_cache(maxsize=1024)
def day_of(text: str) -> date:
    day = date.fromisoformat(text)
    return min(max(day, date(1900, 1, 1)), date(2199, 12, 31))  # filers do mistype years, as 0201 or 3012
