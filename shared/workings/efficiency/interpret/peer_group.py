"""Finds the companies of a comparison, and keeps those that were asked for."""

from collections.abc import Sequence

from workings.core import limits
from workings.core.errors import keep_within
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, fold, listed, quoted
from workings.efficiency.interpret.companies import Company, by_company, called, name_from_file
from workings.efficiency.readers.parts import CompanyPart
from workings.efficiency.sentences import refusal, warn

_MOST_SOUGHT = 20  # unknown names; each costs a search through every company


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
        hint = did_you_mean(unknown[0], there)
        fixes = [Fix(f"Use {name}", {"companies": [*kept, name]}) for name in there if quoted(name) in hint]
        if not kept:
            raise refusal("unknown_company", fixes, field="companies", names=names, there=listed(there), hint=hint)
        fixes.append(Fix("Compare the others", {"companies": list(kept)}))
        warn(remarks, "unknown_company", fixes, names=names, hint=hint)
    return list(kept.values())
