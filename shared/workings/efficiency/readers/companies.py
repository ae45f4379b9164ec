"""Sorts the files' parts by company, and gives a company's statements."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, fold, listed, quoted, words
from workings.efficiency.interpret.reconcile import reconcile
from workings.efficiency.items import NO_ROW
from workings.efficiency.periods import Statements
from workings.efficiency.readers.parts import CompanyPart, StatementContext

LEGAL_FORMS = (
    "inc|incorporated|ltd|limited|llc|llp|lp|plc|corp|corporation|company|co|gmbh|ag|sa|nv|bv|ab|asa|oyj|spa|pty|pvt"
)
_BESIDE_THE_NAME = re.compile(rf"^the | (?:and subsidiaries|{LEGAL_FORMS})\b")
_ABOUT_THE_FILE = re.compile(
    r"\b(?:(?:income|balance|cash|flows?|sheets?|statements?|profit|loss|and|of|financials?|reports?|annual|quarterly"
    r"|consolidated|data|p l|pn?l|bs|is|cf|fy|y|q|companyfacts|facts|csv|tsv|txt|xlsx?|ods|json|gz|zip) ?)+[0-9]*\b"
    r"|\b[0-9]+\b"
)
_OFFERED = 10


class Company(NamedTuple):
    name: str
    parts: list[CompanyPart]

    def is_called(self, name: str) -> bool:
        return name_key(name) in {name_key(each) for part in self.parts for each in part.names}

    def is_like(self, name: str) -> bool:
        """By the start of its name, or by its file's: `AAPL.json` has no ticker inside."""
        names = [each for part in self.parts for each in (*part.names, name_from_file(part.file.name))]
        return any(f"{name_key(each)} ".startswith(f"{name_key(name)} ") for each in names)


def name_key(name: str) -> str:
    """`The Acme Co., Ltd.` is `acme`."""
    return _BESIDE_THE_NAME.sub("", words(name)) or name


def name_from_file(file: str) -> str:
    """`acme_balance_sheet_2024.csv` is `acme`."""
    return " ".join(_ABOUT_THE_FILE.sub(" ", words(file)).split())


def by_company(parts: Iterable[CompanyPart]) -> list[Company]:
    """In the order given. A part's first name decides, and its others lead later parts to the same company."""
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


def statements_of(parts: Sequence[CompanyPart], context: StatementContext, remarks: Remarks) -> Statements:
    for part in parts:
        if part.refusal:
            raise part.refusal
    combine, *others = {part.combine for part in parts if part.combine}
    if others:
        raise parts[-1].file.refusal("a companyfacts file has a whole company, so it must be sent alone.")
    statements = combine(parts, context, remarks)
    if not isinstance(statements, Statements):
        named = (context.settings(part.file, None).rows or {} for part in parts)
        unwanted = {item for rows in named for item, name in rows.items() if name == NO_ROW}
        return reconcile(statements, unwanted, context.inputs, remarks)
    if len(statements.periods) > limits.PERIODS:
        raise TooLarge.at("files", f"There are {len(statements.periods):,} periods; the limit is {limits.PERIODS}.")
    return statements


def one_company(parts: list[CompanyPart], wanted: str | None, remarks: Remarks) -> tuple[str | None, list[CompanyPart]]:
    """The name and the parts of the company that a report is on. A file that names none is taken to be its own."""
    companies = by_company(part for part in parts if part.names)
    if wanted and companies:
        company = _the_one_called(wanted, companies)
        own = set(map(id, company.parts))
        return company.name, [part for part in parts if not part.names or id(part) in own]
    if len(companies) < 2:
        return next((company.name for company in companies), wanted), parts
    names = listed([quoted(company.name) for company in companies], at_most=4)
    advice = "Set company to report on one, or use efficiency-comparison."
    if sum(not all(part.is_titled for part in company.parts) for company in companies) > 1:
        reason = f"The files have {len(companies):,} companies: {names}. {advice}"
        raise InvalidInput.at("company", reason, code="mixed_companies", fixes=_choices(companies))
    if not any(all(other.is_like(company.name) for other in companies) for company in companies):
        message = f"The files name different companies, {names}, and were read as one. {advice}"
        remarks.warn("mixed_companies", message, _choices(companies))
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
