"""Sorts the files' parts by company, and finds the one that a report is on."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, fold, listed, number, quoted, words
from workings.efficiency.readers.parts import CompanyPart
from workings.efficiency.sentences import refusal, warn
from workings.efficiency.vocabulary import HEADINGS

_OFFERED = 10
_DATE_OR_COPY = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-_.]?[01][0-9](?:[-_.]?[0-3][0-9])?)?(?![0-9])|\([0-9]+\)")


class Company(NamedTuple):
    name: str
    parts: list[CompanyPart]

    @property
    def is_certain(self) -> bool:
        """Return true if a column or a filing gives its name, or a title that has a legal form such as Ltd."""
        return name_key(self.name) != words(self.name) or not all(part.is_titled for part in self.parts)

    def is_like(self, name: str) -> bool:
        """Return true if its name starts so, or its file's does: `AAPL.json` has no ticker inside."""
        names = [each for part in self.parts for each in (*part.names, name_from_file(part.file.name))]
        return any(f"{name_key(each)} ".startswith(f"{name_key(name)} ") for each in names)


def name_key(name: str) -> str:
    """Return `acme` for `The Acme Co., Ltd.`."""
    beside = rf"{HEADINGS['beside_a_name'].pattern}| (?:{HEADINGS['legal_form'].pattern})\b"
    return re.sub(beside, "", words(name)) or name


def name_from_file(file: str) -> str:
    """Return `acme` for `acme_balance_sheet_2024.csv`. A year is a name only if nothing else is, as in `2015.csv`."""
    about = rf"\b(?:(?:{HEADINGS['about_a_file'].pattern}) ?)+(?:(?<! )[0-9]+)?\b"
    undated, whole = (re.sub(about, " ", words(name)).split() for name in (_DATE_OR_COPY.sub(" ", file), file))
    return " ".join(undated or whole[:1])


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
    """Return those with just that name, or else with it among their names, or else with one that starts so."""
    exact = [company for company in companies if fold(company.name) == fold(name)]
    named = (it for it in companies if any(name_key(name) in map(name_key, part.names) for part in it.parts))
    return exact or list(named) or [company for company in companies if company.is_like(name)]


def one_company(parts: list[CompanyPart], wanted: str | None, remarks: Remarks) -> tuple[str | None, list[CompanyPart]]:
    """Return the name and the parts of the company. A file that names none is taken to be its own."""
    if not (companies := by_company(part for part in parts if part.names)):
        return wanted, parts
    found = called(wanted, companies) if wanted else companies
    if len(found) == 1:
        own = set(map(id, found[0].parts))
        return found[0].name, [part for part in parts if not part.names or id(part) in own]
    names, hint = listed([quoted(it.name) for it in found or companies], at_most=4), ""
    if wanted and not found:
        hint = did_you_mean(wanted, [company.name for company in companies[:5000]])
    nearest = sorted(found or companies, key=lambda company: quoted(company.name) not in hint)[:_OFFERED]
    fixes = [Fix(f"Report on {company.name}", {"company": company.name}) for company in nearest]
    if wanted:
        fault = "ambiguous_company" if found else "unknown_company"
        raise refusal(fault, fixes, field="company", names=quoted(wanted), there=names, hint=hint)
    if sum(not all(part.is_titled for part in company.parts) for company in companies) < 2:
        if any(all(other.is_like(company.name) for other in companies) for company in companies):
            return companies[0].name, parts
        options = [{"file": file, "company": companies[0].name} for file in {it.file.name: None for it in parts}]
        fixes.append(Fix("They are all one company", add={"file_options": options}))
    if sum(company.is_certain for company in companies) > 1:
        raise refusal("mixed_companies", fixes, count=number(len(companies)), names=names)
    warn(remarks, "mixed_companies", fixes, names=names)
    return None, parts
