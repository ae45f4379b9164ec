"""Sorts the files' parts by company, and finds the one that a report is on."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, fold, listed, number, quoted, words
from workings.efficiency.readers.parts import CompanyPart
from workings.efficiency.vocabulary import HEADINGS

_OFFERED = 10


class Company(NamedTuple):
    name: str
    parts: list[CompanyPart]

    def is_called(self, name: str) -> bool:
        return name_key(name) in {name_key(each) for part in self.parts for each in part.names}

    def is_like(self, name: str) -> bool:
        """Return true if its name starts so, or its file's does: `AAPL.json` has no ticker inside."""
        names = [each for part in self.parts for each in (*part.names, name_from_file(part.file.name))]
        return any(f"{name_key(each)} ".startswith(f"{name_key(name)} ") for each in names)


def name_key(name: str) -> str:
    """Return `acme` for `The Acme Co., Ltd.`."""
    return (
        re.sub(rf"{HEADINGS['beside_a_name'].pattern}| (?:{HEADINGS['legal_form'].pattern})\b", "", words(name)) or name
    )


def name_from_file(file: str) -> str:
    """Return `acme` for `acme_balance_sheet_2024.csv`."""
    about = rf"\b(?:(?:{HEADINGS['about_a_file'].pattern}) ?)+[0-9]*\b|\b[0-9]+\b"
    return " ".join(re.sub(about, " ", words(file)).split())


def by_company(parts: Iterable[CompanyPart]) -> list[Company]:
    """Return the companies in the order given. A part's first name decides, and its others lead later parts to it."""
    companies: list[Company] = []
    known: dict[str, Company] = {}
    for part in parts:
        keys = [name_key(name) if part.is_titled or at else fold(name) for at, name in enumerate(part.names)]
        company = known.get(keys[0])
        if not company and (other := next(filter(None, map(known.get, map(name_key, part.names))), None)):
            company = other if all(each.file != part.file or part.is_titled for each in other.parts) else None
        if not company:
            companies.append(company := Company(part.names[0], []))
        company.parts.append(part)
        for key in (*keys, name_key(part.names[0])):
            known.setdefault(key, company)
        known[keys[0]] = company
    return companies


def called(name: str, companies: Sequence[Company]) -> list[Company]:
    exact = [company for company in companies if fold(company.name) == fold(name)]
    return (
        exact
        or [company for company in companies if company.is_called(name)]
        or [company for company in companies if company.is_like(name)]
    )


def one_company(parts: list[CompanyPart], wanted: str | None, remarks: Remarks) -> tuple[str | None, list[CompanyPart]]:
    """Return the name and the parts of the company. A file that names none is taken to be its own."""
    companies = by_company(part for part in parts if part.names)
    if wanted and companies:
        company = _the_one_called(wanted, companies)
        own = set(map(id, company.parts))
        return company.name, [part for part in parts if not part.names or id(part) in own]
    if len(companies) < 2:
        return next((company.name for company in companies), wanted), parts
    names = listed([quoted(company.name) for company in companies], at_most=4)
    advice = "Choose one to report on, or send them to efficiency-comparison."
    if sum(not all(part.is_titled for part in company.parts) for company in companies) > 1:
        reason = f"The files have {number(len(companies))} companies: {names}. {advice}"
        raise InvalidInput.at("company", reason, code="mixed_companies", fixes=_choices(companies))
    if not any(all(other.is_like(company.name) for other in companies) for company in companies):
        message = f"The files name different companies, {names}, and were read as one. {advice}"
        remarks.warn("mixed_companies", message, _choices(companies), "open")
        return None, parts
    return companies[0].name, parts


def _the_one_called(wanted: str, companies: list[Company]) -> Company:
    found = called(wanted, companies)
    if len(found) == 1:
        return found[0]
    hint = did_you_mean(wanted, [company.name for company in companies[:5000]])
    there = listed([quoted(company.name) for company in found or companies])
    reason = f"{'More than one' if found else 'No'} company is called {quoted(wanted)}. The files have {there}."
    nearest = sorted(found or companies, key=lambda company: quoted(company.name) not in hint)
    raise InvalidInput.at("company", reason + ("" if found else hint), fixes=_choices(nearest))


def _choices(companies: Sequence[Company]) -> list[Fix]:
    return [Fix(f"Report on {company.name}", {"company": company.name}) for company in companies[:_OFFERED]]
