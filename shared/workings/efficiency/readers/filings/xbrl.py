"""Reads one filing, as inline XBRL or as an XBRL instance."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from workings.core.exact import Exact
from workings.core.fields import Number
from workings.core.wording import quoted
from workings.efficiency.readers.filings.filer import Filing, TaggedAmount, day_of, filer_of
from workings.efficiency.readers.filings.reader import as_part, wanted_tags
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.efficiency.readers.tables import reader as tables
from workings.efficiency.tags import item_like
from workings.files import formats
from workings.files.grids import File
from workings.files.html import parse_html
from workings.files.xml_parser import XmlHandler

_ELSEWHERE = ("NameOfReportingEntityOrOtherMeansOfIdentification", "EntityCurrentLegalOrRegisteredName")  # IFRS, UK
_NAMES = ("EntityRegistrantName", *_ELSEWHERE)
_ABOUT = frozenset([*_NAMES, "DocumentType", "EntityCentralIndexKey"])
_DETAILS = frozenset(["startdate", "enddate", "instant", "measure", "segment", "scenario", "divide"])
# Inline XBRL's formats, in every version of its registry, without their hyphens.
_COMMA_FORMATS = ("numcommadecimal", "numcommadecimalapos", "numdotcomma", "numspacecomma", "numcomma")
_ZERO_FORMATS = ("fixedzero", "zerodash", "numdash")
_ZERO_WORDS = ("no", "none", "nil", "zero")
_MOST_NESTED = 10  # one figure may carry several tags, each within the last

_Amount = tuple[str, str, date | None, date, Exact]  # a tagged amount without its filing


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]  # by name in lower case
    texts: list[str]
    depth: int

    @property
    def text(self) -> str:
        return " ".join("".join(self.texts).split())


def read(file: File, context: StatementContext) -> list[CompanyPart]:
    found, is_inline = _Elements(), bool(re.search(formats.HTML, file.head))
    if is_inline:
        parse_html(found, file)
    else:
        found.parse(file, file.content)
    if is_inline and b"</html" not in file.content[-4000:].replace(b"\0", b"").lower():
        raise file.refusal("the filing is cut short. Download it again.")
    # A context with a segment is about a part of the company, under the same tags as the whole.
    facts = [fact for fact in found.facts if not found.of(fact, "contextref").keys() & {"segment", "scenario"}]
    about, wanted = {fact.tag: fact.text for fact in facts if fact.tag in _ABOUT}, wanted_tags(file, context)
    amounts = list(_amounts(file, found, [fact for fact in facts if fact.tag in wanted or item_like(fact.tag)]))
    if is_inline and not amounts:
        return tables.read(file, context)
    filing = _filing(file, about.get("DocumentType", "")[:30], amounts)
    tags = list(dict.fromkeys(fact.tag for fact in facts if fact.tag not in _ABOUT))
    filer = filer_of(file.name, [TaggedAmount(filing, *amount) for amount in amounts], tags)
    name = next(filter(None, map(about.get, _NAMES)), "")
    return [as_part(file, name, about.get("EntityCentralIndexKey", ""), filer, context)]


class _Elements(XmlHandler):
    """This gathers the facts, and the details of the contexts and units to which they refer."""

    def __init__(self) -> None:
        super().__init__()
        self.facts: list[_Element] = []
        self._details: dict[tuple[str, str], dict[str, _Element]] = {}
        self._last_details: dict[str, _Element] = {}
        self._open: list[_Element] = []

    def of(self, fact: _Element, reference: str) -> dict[str, _Element]:
        """Return the details of a fact's context or unit."""
        return self._details.get((reference, fact.attributes.get(reference, "")), {})

    def start(self, name: str, attributes: dict[str, str]) -> None:
        if name in ("context", "unit"):
            self._last_details = self._details[f"{name}ref", attributes.get("id", "")] = {}
        elif name.lower() in _DETAILS:
            self._open.append(_Element(name, {}, [], len(self.path)))
            self._last_details[name.lower()] = self._open[-1]
        elif "contextref" in attributes or "contextRef" in attributes:
            attributes = {key.lower().rpartition(":")[2]: value for key, value in attributes.items()}
            fact = _Element(attributes.get("name", name).rpartition(":")[2], attributes, [], len(self.path))
            if ("unitref" in attributes or fact.tag in _ABOUT) and attributes.get("nil") not in ("true", "1"):
                self._open.append(fact)
                self.facts.append(fact)

    def text(self, text: str) -> None:
        for element in self._open[-_MOST_NESTED:]:
            element.texts.append(text)

    def end(self, name: str) -> None:
        if self._open and self._open[-1].depth == len(self.path):
            self._open.pop()


def _amounts(file: File, found: _Elements, facts: list[_Element]) -> Iterator[_Amount]:
    """Yield the amounts of money, the most exact last: a filing's prose repeats its figures rounded."""
    for fact in sorted(facts, key=_decimals):
        period, unit = found.of(fact, "contextref"), found.of(fact, "unitref")
        currency = unit.keys() == {"measure"} and re.fullmatch(r"(?i)iso4217:([a-z]{3})", unit["measure"].text)
        try:
            days = {name: day_of(day.text[:10]) for name, day in period.items()}
            if currency and (value := _value(fact)) is not None:
                yield fact.tag, currency[1].upper(), days.get("startdate"), max(days.values()), value
        except (ValueError, ArithmeticError):
            raise file.refusal(f"{quoted(fact.text)}, tagged {fact.tag}, is no number or has no dates.") from None


def _decimals(fact: _Element) -> float:
    stated = fact.attributes.get("decimals", "")
    return int(stated) if re.fullmatch("-?[0-9]{1,3}", stated) else float("inf")


def _value(fact: _Element) -> Exact | None:
    """Return a fact's value, or None for a number in words, which only prose has."""
    text, format = fact.text, fact.attributes.get("format", "").rpartition(":")[2].replace("-", "")
    if format in _ZERO_FORMATS or text.lower() in _ZERO_WORDS:
        return 0
    if format == "numwordsen":
        return None
    if format:
        text = re.sub("[.'’ ]", "", text).replace(",", ".") if format in _COMMA_FORMATS else re.sub("[,'’ ]", "", text)
    scale, sign = fact.attributes.get("scale", 0), -1 if fact.attributes.get("sign") == "-" else 1
    return sign * Number().read(Decimal(f"{text}e{scale}"))


def _filing(file: File, form: str, amounts: list[_Amount]) -> Filing:
    """Return the filing, dated by its latest period since it does not say when it was filed. An amendment is later."""
    end = max((end for _, _, start, end, _ in amounts if start), default=date.min)
    return Filing(end + timedelta(form.endswith("/A")), f"{form or 'the filing'} to {end} ({file.name})", form)
