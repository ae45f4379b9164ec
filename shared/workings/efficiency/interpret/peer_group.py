"""Finds the companies of a comparison, and keeps those that were asked for."""

from collections.abc import Sequence

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, fold, listed, number, quoted
from workings.efficiency.interpret.companies import Company, by_company, called, name_from_file
from workings.efficiency.readers.parts import CompanyPart

_MOST_SOUGHT = 20  # unknown names; each costs a search through every company


def companies_to_compare(parts: Sequence[CompanyPart], wanted: Sequence[str] | None, remarks: Remarks) -> list[Company]:
    companies = by_company(_all_named(parts, remarks))
    if wanted:
        companies = _only(wanted, companies, remarks)
    if len(companies) > limits.COMPANIES:
        reason = f"There are {number(len(companies))} companies; the limit is {number(limits.COMPANIES)}. Choose some."
        raise TooLarge.at("files", reason)
    return companies


def _all_named(parts: Sequence[CompanyPart], remarks: Remarks) -> list[CompanyPart]:
    """Name a file that names no company by its own name, so that `acme_income.csv` joins `acme_balance.csv`."""
    named_files = {part.file.name: part.names for part in parts if part.names}
    by_stem = {stem: names for file, names in named_files.items() if (stem := name_from_file(file))}
    named, guessed = [], {}
    for part in parts:
        if part.names:
            named.append(part)
        elif part.file.name not in named_files:  # else it is a cover sheet, or the like
            stem = name_from_file(part.file.name)
            names = by_stem.get(stem) or [stem or (part.file.name if part.refusal else "Unnamed")]
            named.append(part._replace(names=names, is_titled=True))
            if not part.refusal:
                guessed[part.file.name] = names[0][: limits.NAME_CHARACTERS]
    if guessed:
        taken = listed([f"{file} as {quoted(name)}" for file, name in guessed.items()], at_most=6)
        options = [{"file": file, "company": name} for file, name in guessed.items()]
        remarks.warn(
            "company_assumed",
            f"Some files name no company, and were grouped by their own names: {taken}.",
            [Fix("Keep these names", add={"file_options": options})],
            "assumed",
        )
    return named


def _only(wanted: Sequence[str], companies: list[Company], remarks: Remarks) -> list[Company]:
    """Return the companies that were asked for, in that order."""
    exact = {fold(company.name): company for company in companies}
    kept: dict[str, Company] = {}
    unknown: list[str] = []
    for name in wanted:
        if fold(name) in exact:
            found = [exact[fold(name)]]
        else:
            found = called(name, companies) if len(unknown) < _MOST_SOUGHT else []
        kept |= {company.name: company for company in found}
        unknown += [] if found else [name]
    if not unknown:
        return list(kept.values())
    hint = did_you_mean(unknown[0], [company.name for company in companies[:5000]])
    reason = f"No company is called {listed(list(map(quoted, unknown)), 'or')}.{hint}"
    nearest = [company.name for company in companies if hint and quoted(company.name) in hint][:1]
    fixes = [Fix(f"Use {name}", {"companies": [*kept, name]}) for name in nearest]
    if not kept:
        raise InvalidInput.at(
            "companies", f"{reason} There are {listed([each.name for each in companies])}.", fixes=fixes
        )
    remarks.warn("unknown_name", reason, [*fixes, Fix("Compare the others", {"companies": list(kept)})])
    return list(kept.values())
