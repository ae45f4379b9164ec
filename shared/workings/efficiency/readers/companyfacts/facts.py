"""Takes the wanted facts out of a companyfacts file: one currency, and of each fact the version filed last."""

import json
import re
from collections.abc import Iterator
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, cast

from workings.core import limits, strict_json
from workings.core.errors import InvalidInput, MalformedRequest, TooLarge
from workings.core.fields import Number
from workings.core.wording import listed, quoted
from workings.efficiency.timeline import months_spanned
from workings.files.archives import File

_AMOUNT = Number()


class Fact(NamedTuple):
    tag: str
    start: date | None  # None for a balance
    end: date
    value: Fraction
    filed: date
    form: str
    accession: str
    first_value: Fraction
    first_filed: date

    @property
    def months(self) -> int | None:
        return months_spanned((self.end - self.start).days + 1) if self.start else 0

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
        return abs(self.value - self.first_value) > min(last_digit, abs(self.value) / 100)


FactsByPeriod = dict[tuple[date, int], Fact]  # by end and months; `fy` and `fp` describe the filing, so are never used


class Company(NamedTuple):
    name: str
    currency: str
    other_currencies: list[str]
    series: dict[str, FactsByPeriod]  # by tag
    tags_seen: list[str]


def load(file: File, wanted: set[str]) -> Company:
    document = _parsed(file)
    taxonomies = document.get("facts") if isinstance(document, dict) else None
    if not isinstance(taxonomies, dict):
        keys = listed([quoted(key) for key in document]) if isinstance(document, dict) else "a list"
        raise file.refusal(
            f"this JSON is not SEC companyfacts, which has an object 'facts'. It has {keys or 'nothing'}."
        )
    concepts = [pair for tags in taxonomies.values() if isinstance(tags, dict) for pair in tags.items()]
    by_currency: dict[str, list[Fact]] = {}
    for tag, concept in concepts:
        if tag in wanted:
            for currency, fact in _facts(file, tag, concept):
                by_currency.setdefault(currency, []).append(fact)
    currency = _main_currency(by_currency)
    name = document.get("entityName")
    return Company(
        name[: limits.NAME_CHARACTERS] if isinstance(name, str) else file.name,
        currency,
        sorted(by_currency.keys() - {currency}),
        _latest(by_currency.get(currency, [])),
        [tag for tag, _ in concepts],
    )


def _parsed(file: File) -> Any:
    if len(file.content) > limits.BODY_BYTES:
        limit = f"{limits.BODY_BYTES // limits.MEGABYTE} MB"
        raise TooLarge.at(file.field, f"{file.name} is over the limit of {limit} for a JSON file.")
    try:
        return strict_json.loads(file.content.decode(json.detect_encoding(file.content)).encode(), "it")
    except (UnicodeError, InvalidInput, MalformedRequest) as error:
        raise file.refusal(f"{error} Save it again as the SEC serves it.") from None


def _facts(file: File, tag: str, concept: Any) -> Iterator[tuple[str, Fact]]:
    place = tag
    try:
        for unit, entries in concept["units"].items():
            for number, entry in enumerate(entries if re.fullmatch("[A-Z]{3}", unit) else (), 1):
                place = f"fact {number} of {tag} in {unit}"
                fact = _fact(tag, entry)
                if not fact.form.startswith(("DEF", "PRE")):  # a proxy's figures illustrate pay; they restate nothing
                    yield unit, fact
    except (AttributeError, KeyError, TypeError, ValueError):
        raise file.refusal(
            f"{place} is not as the SEC writes it: under units, with val a number, and end and filed as YYYY-MM-DD."
        ) from None


def _fact(tag: str, entry: dict[str, Any]) -> Fact:
    value = cast(Fraction, _AMOUNT.read(entry["val"]))
    start = None if entry.get("start") is None else _day(entry["start"])
    form, accession = str(entry.get("form") or "")[:30], str(entry.get("accn") or "")[:30]
    filed = _day(entry["filed"])
    return Fact(tag, start, _day(entry["end"]), value, filed, form, accession, value, filed)


@lru_cache(maxsize=1024)
def _day(text: str) -> date:
    day = date.fromisoformat(text)
    return min(max(day, date(1900, 1, 1)), date(2199, 12, 31))  # filers do mistype years, as 0201 or 3012


def _main_currency(by_currency: dict[str, list[Fact]]) -> str:
    """The one with most figures in the latest filing: a translation for convenience covers only its last year."""
    latest = max((fact.filed for facts in by_currency.values() for fact in facts), default=None)
    counts = {unit: (sum(fact.filed == latest for fact in facts), len(facts)) for unit, facts in by_currency.items()}
    return max(sorted(counts), key=counts.__getitem__, default="")


def _latest(facts: list[Fact]) -> dict[str, FactsByPeriod]:
    by_tag: dict[str, FactsByPeriod] = {}
    for fact in sorted(facts, key=lambda fact: (fact.filed, fact.accession)):
        # A year in a quarterly report is a trailing one, not a fiscal year.
        if (months := fact.months) is None or (months == 12 and fact.form.startswith("10-Q")):
            continue
        series = by_tag.setdefault(fact.tag, {})
        if earlier := series.get((fact.end, months)):
            fact = fact._replace(first_value=earlier.first_value, first_filed=earlier.first_filed)
        series[fact.end, months] = fact
    return by_tag
