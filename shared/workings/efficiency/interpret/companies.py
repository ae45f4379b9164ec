"""Sorts the files' parts by company, and finds the one that a report is on or those that a comparison has."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.remarks import Fix, Remarks
from workings.core.wording import as_hint, fold, listed, nearest, number, quoted, words
from workings.efficiency.readers.parts import CompanyPart
from workings.efficiency.sentences import refusal, warn
from workings.efficiency.vocabulary import HEADINGS

_OFFERED = 10
_DATE_OR_COPY = re.compile(r"(?<![0-9])(?:19|20)[0-9]{2}(?:[-_.]?[01][0-9](?:[-_.]?[0-3][0-9])?)?(?![0-9])|\([0-9]+\)")
_MOST_SOUGHT = 20  # unknown names; each costs a search through every company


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


def the_one_called(wanted: str, companies: Sequence[Company], field: str, purpose: str) -> Company:
    """Return the company that the input `field` names. `purpose` labels the fixes, with `{}` for a name."""
    if len(found := called(wanted, companies)) == 1:
        return found[0]
    there = [company.name for company in (found or companies)[:5000]]
    likely = [] if found else nearest(wanted, there)
    fixes = [Fix(purpose.format(name), {field: name}) for name in list(dict.fromkeys(likely + there))[:_OFFERED]]
    said = {"names": quoted(wanted), "there": listed(list(map(quoted, there)), at_most=4)}
    fault = "ambiguous_company" if found else "unknown_company"
    raise refusal(fault, fixes, field=field, hint=as_hint(likely), **said)


def one_company(parts: list[CompanyPart], wanted: str | None, remarks: Remarks) -> tuple[str | None, list[CompanyPart]]:
    """Return the name and the parts of the company. A file that names none is taken to be its own."""
    if not (companies := by_company(part for part in parts if part.names)):
        return wanted, parts
    if wanted or len(companies) == 1:
        company = the_one_called(wanted, companies, "company", "Report on {}") if wanted else companies[0]
        own = set(map(id, company.parts))
        return company.name, [part for part in parts if not part.names or id(part) in own]
    names = listed([quoted(company.name) for company in companies], at_most=4)
    fixes = [Fix(f"Report on {company.name}", {"company": company.name}) for company in companies[:_OFFERED]]
    if sum(not all(part.is_titled for part in company.parts) for company in companies) < 2:
        if any(all(other.is_like(company.name) for other in companies) for company in companies):
            return companies[0].name, parts
        options = [{"file": file, "company": companies[0].name} for file in {it.file.name: None for it in parts}]
        fixes.append(Fix("They are all one company", add={"file_options": options}))
    if sum(company.is_certain for company in companies) > 1:
        raise refusal("mixed_companies", fixes, count=number(len(companies)), names=names)
    warn(remarks, "mixed_companies", fixes, names=names)
    return None, parts


def companies_to_compare(parts: Sequence[CompanyPart], wanted: Sequence[str] | None, remarks: Remarks) -> list[Company]:
    companies = by_company(_all_named(parts, remarks))
    companies = _only(wanted, companies, remarks) if wanted else companies
    keep_within(limits.COMPANIES, len(companies), "companies")
    return companies


def _all_named(parts: Sequence[CompanyPart], remarks: Remarks) -> list[CompanyPart]:
    """Name a file that names no company by its own name, so that `acme_income.csv` joins `acme_balance.csv`."""
    stated = {part.file.name: part.names for part in parts if part.names}
    by_stem = {stem: names for file, names in stated.items() if (stem := name_from_file(file))}
    stems = {part.file.name: name_from_file(part.file.name) for part in parts if part.file.name not in stated}
    names = {file: by_stem.get(stem) or [stem or "Unnamed"] for file, stem in stems.items()}
    if guessed := {it.file.name: names[it.file.name][0] for it in parts if it.file.name in names and not it.refusal}:
        options = [{"file": file, "company": name[: limits.NAME_CHARACTERS]} for file, name in guessed.items()]
        taken = listed([f"{file} as {quoted(name)}" for file, name in guessed.items()], at_most=6)
        is_blind = [*guessed.values()].count("Unnamed") > 1  # such files may be joined with the wrong ones
        fix = Fix("Keep these names", add={"file_options": options})
        warn(remarks, "company_guessed" if is_blind else "company_assumed", [fix], names=taken)
    kept = [part for part in parts if part.names or part.file.name in names]  # and not a cover sheet, or the like
    return [part if part.names else part._replace(names=names[part.file.name], is_titled=True) for part in kept]


def _only(wanted: Sequence[str], companies: list[Company], remarks: Remarks) -> list[Company]:
    """Return the companies that were asked for, in that order."""
    exact, kept, unknown = {fold(company.name): [company] for company in companies}, dict[str, Company](), list[str]()
    for name in wanted:
        found = exact.get(fold(name)) or (called(name, companies) if len(unknown) < _MOST_SOUGHT else [])
        kept |= {company.name: company for company in found}
        unknown += [] if found else [name]
    if unknown:
        there, names = [company.name for company in companies[:5000]], listed(list(map(quoted, unknown)), "or")
        hint = as_hint(likely := nearest(unknown[0], there))
        fixes = [Fix(f"Use {name}", {"companies": [*kept, name]}) for name in likely]
        if not kept:
            raise refusal("unknown_company", fixes, field="companies", names=names, there=listed(there), hint=hint)
        fixes.append(Fix("Compare the others", {"companies": list(kept)}))
        warn(remarks, "unknown_company", fixes, names=names, hint=hint)
    return list(kept.values())
