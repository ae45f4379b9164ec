"""Gathers a file's tagged amounts by filing and period, whatever its format."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from workings.core import limits
from workings.core.exact import Exact
from workings.efficiency.facts import Document, Span
from workings.efficiency.timeline import months_spanned
from workings.files.archives import File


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


Amounts = dict[str, Exact]  # by tag


class Filer(NamedTuple):
    names: list[str]  # its own, and its CIK
    currency: str
    other_currencies: list[str]
    periods: dict[tuple[date, int], dict[Document, tuple[Span, Amounts]]]  # by end and months, latest filing first
    tags: set[str]  # those that have amounts here
    tags_seen: Sequence[str]


def filer_of(file: str, names: list[str], amounts: list[TaggedAmount], tags_seen: Iterable[str]) -> Filer:
    """Return the amounts in the filer's main currency. Of two for one tag and period in a filing, the last is kept."""
    currency = _main_currency(amounts)
    others = sorted({amount.currency for amount in amounts} - {currency})
    filer = Filer(names, currency, others, {}, set(), list(tags_seen))
    by_filing: dict[Filing, list[TaggedAmount]] = {}
    for amount in amounts:
        if amount.currency == currency:
            by_filing.setdefault(amount.filing, []).append(amount)
    for filing in sorted(by_filing, reverse=True):
        document = Document(filing.name, file, filing.issued, is_filing=True, currency=currency)
        for _, tag, _, start, end, value in by_filing[filing]:
            months = months_spanned((end - start).days + 1) if start else 0
            # A year in a quarterly report is a trailing one, not a fiscal year.
            if months is not None and not (months == 12 and filing.form.startswith("10-Q")):
                versions = filer.periods.setdefault((end, months), {})
                if document not in versions:
                    versions[document] = Span(end, months, start), {}
                versions[document][1][tag] = value
                filer.tags.add(tag)
    return filer


def filer_names(file: File, name: str, cik: str) -> list[str]:
    """Return the company's name, or else the file's, and then its number at the SEC if it has one."""
    return [name.strip()[: limits.NAME_CHARACTERS] or file.name, *([f"CIK {cik.lstrip('0')[:20]}"] if cik else [])]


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
