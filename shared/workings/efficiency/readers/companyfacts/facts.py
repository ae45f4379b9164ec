"""Takes the wanted facts out of a companyfacts file: one currency, and of each fact the version filed last."""

import json
import re
from collections.abc import Callable
from datetime import date
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from workings.core import limits, strict_json
from workings.core.errors import InvalidInput, MalformedRequest, TooLarge
from workings.core.exact import Exact
from workings.core.fields import Number
from workings.efficiency.readers.companyfacts.other_json import refusal_of_other_json
from workings.efficiency.timeline import months_spanned
from workings.files.archives import File

_AMOUNT = Number()


class Fact(NamedTuple):
    tag: str
    start: date | None  # None for a balance
    end: date
    months: int  # 0 for a balance
    value: Exact
    filed: date
    form: str
    accession: str
    first_value: Exact
    first_filed: date
    versions: dict[str, Exact]  # its value in each filing, by accession number

    @property
    def filing(self) -> str:
        return f"{self.form} {self.accession} filed {self.filed}"

    @property
    def is_restated(self) -> bool:
        """Not so if it has only been rounded: moved by under 1%, and by no more than one in its last digit."""
        if self.value == self.first_value:
            return False
        digits = [str(abs(int(value))) for value in (self.value, self.first_value)]
        last_digit = 10 ** max(len(text) - len(text.rstrip("0")) for text in digits)
        return abs(float(self.value - self.first_value)) > min(float(last_digit), abs(float(self.value)) / 100)


FiledValue = tuple[date, str, str, date | None, date, Exact]  # filed, accession, form, start, end and value
FactsByPeriod = dict[tuple[date, int], Fact]  # by end and months; `fy` and `fp` describe the filing, so are never used


class Filer(NamedTuple):
    names: list[str]  # its own, and its CIK
    currency: str
    other_currencies: list[str]
    series: dict[str, FactsByPeriod]  # by tag
    tags_seen: list[str]


def load(file: File, wanted: set[str], may_serve: Callable[[str], object]) -> Filer:
    """Takes the `wanted` tags, and those of which `may_serve` is true if they can be read."""
    document = _unwrapped(_parsed(file))
    taxonomies = document.get("facts") if isinstance(document, dict) else None
    if not isinstance(taxonomies, dict):
        raise refusal_of_other_json(file, document)
    concepts = [pair for tags in taxonomies.values() if isinstance(tags, dict) for pair in tags.items()]
    by_currency: dict[str, dict[str, list[FiledValue]]] = {}
    for tag, concept in concepts:
        if tag in wanted or may_serve(tag):
            try:
                for currency, entries in _entries(file, tag, concept):
                    by_currency.setdefault(currency, {}).setdefault(tag, []).extend(entries)
            except InvalidInput:
                if tag in wanted:
                    raise
    currency = _main_currency(by_currency)
    name, cik = document.get("entityName"), document.get("cik")
    names = [name.strip()[: limits.NAME_CHARACTERS] if isinstance(name, str) and name.strip() else file.name]
    return Filer(
        names + [f"CIK {str(cik).lstrip('0')[:20]}"] * isinstance(cik, int | str),
        currency,
        sorted(by_currency.keys() - {currency}),
        {tag: series for tag, entries in by_currency.get(currency, {}).items() if (series := _latest(tag, entries))},
        [tag for tag, _ in concepts[:5000]],
    )


def _unwrapped(document: Any) -> Any:
    """A download may have been saved inside a record of its own."""
    if not isinstance(document, dict) or "facts" in document:
        return document
    inner = [value for value in document.values() if isinstance(value, dict) and "facts" in value]
    return inner[0] if len(inner) == 1 else document


def _parsed(file: File) -> Any:
    if len(file.content) > limits.BODY_BYTES:
        limit = f"{limits.BODY_BYTES // limits.MEGABYTE} MB"
        raise TooLarge.at(file.field, f"{file.name} is over the limit of {limit} for a JSON file.")
    try:
        encoding = json.detect_encoding(file.content)
        return strict_json.loads(file.content if encoding == "utf-8" else file.content.decode(encoding).encode(), "it")
    except (UnicodeError, InvalidInput, MalformedRequest) as error:
        raise file.refusal(f"{error} Save it again as the SEC serves it.") from None


def _entries(file: File, tag: str, concept: Any) -> list[tuple[str, list[FiledValue]]]:
    """By currency. A proxy statement's figures illustrate pay, and restate nothing."""
    found, unit, number = [], "", 0
    try:
        for unit, facts in concept["units"].items():
            entries = []
            for number, fact in enumerate(facts if re.fullmatch("[A-Z]{3}", unit) else (), 1):  # noqa: B007
                if not (entry := _entry(fact))[2].startswith(("DEF", "PRE")):
                    entries.append(entry)
            found += [(unit, entries)] if entries else []
    except (AttributeError, KeyError, TypeError, ValueError):
        place = f"fact {number} of {tag} in {unit}" if number else tag
        raise file.refusal(
            f"{place} is not as the SEC writes it: under units, with val a number, and end and filed as YYYY-MM-DD."
        ) from None
    return found


def _entry(fact: dict[str, Any]) -> FiledValue:
    value, start = fact["val"], fact.get("start")
    if type(value) is not int or abs(value) > 10**20:
        value = _AMOUNT.read(value)
    form, accession = str(fact.get("form") or "")[:30], str(fact.get("accn") or "")[:30]
    return _day(fact["filed"]), accession, form, None if start is None else _day(start), _day(fact["end"]), value


@lru_cache(maxsize=1024)
def _day(text: str) -> date:
    day = date.fromisoformat(text)
    return min(max(day, date(1900, 1, 1)), date(2199, 12, 31))  # filers do mistype years, as 0201 or 3012


def _main_currency(by_currency: dict[str, dict[str, list[FiledValue]]]) -> str:
    """The one with most figures in the latest filing: a translation for convenience covers only its last year."""
    if len(by_currency) < 2:
        return next(iter(by_currency), "")
    filed = {unit: [entry[0] for entries in tags.values() for entry in entries] for unit, tags in by_currency.items()}
    latest = max(map(max, filed.values()))
    return max(sorted(filed), key=lambda unit: (filed[unit].count(latest), len(filed[unit])))


def _latest(tag: str, entries: list[FiledValue]) -> FactsByPeriod:
    by_period: dict[tuple[date, int], list[FiledValue]] = {}
    for entry in sorted(entries, key=itemgetter(0, 1)):
        _, _, form, start, end, _ = entry
        months = months_spanned((end - start).days + 1) if start else 0
        # A year in a quarterly report is a trailing one, not a fiscal year.
        if months is not None and not (months == 12 and form.startswith("10-Q")):
            by_period.setdefault((end, months), []).append(entry)
    series = {}
    for key, versions in by_period.items():
        (filed, accession, form, start, end, value), first = versions[-1], versions[0]
        values = {entry[1]: entry[5] for entry in versions}
        series[key] = Fact(tag, start, end, key[1], value, filed, form, accession, first[5], first[0], values)
    return series
