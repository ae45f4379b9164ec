"""Tells what a category's name usually means, and applies the caller's own choices, which override that."""

import re
from collections.abc import Collection, Iterable, Sequence

from workings.core.grouping import by_key
from workings.core.remarks import Fix, Remarks
from workings.core.wording import did_you_mean, fold, quoted, words
from workings.savings.inputs import Household
from workings.savings.ledger import Category, Kind
from workings.savings.wording import vocabulary

_MOST_HINTED = 10  # a hint takes a slow search, and a fix repeats the whole option


def usual_kind(
    name: str,
    group: str = "",
    income_groups: Collection[str] = ("income",),
    income: Collection[str] | None = None,
    transfers: Collection[str] | None = None,
) -> Kind:
    """Return what a category usually is. `income` and `transfers` replace the usual names of each."""
    income = vocabulary("names")["income"] if income is None else income
    transfers = vocabulary("names")["transfer"] if transfers is None else transfers
    if not group and ":" in name:
        group = name.partition(":")[0]
    if words(name) in transfers:
        return "transfer"
    alternatives = map(words, re.split(r"[/&]| and ", name))  # as in `Salary & Wages`
    is_income = words(name) in income or all(each in income for each in alternatives)
    return "income" if is_income or words(group) in income_groups else "spending"


def spellings_of(category: Category) -> set[str]:
    """Return the ways in which a caller may name a category: alone, or as `Group: Category`."""
    joints = (": ", ":") if category.group else ()
    return {fold(category.name), *(fold(f"{category.group}{joint}{category.name}") for joint in joints)}


def choose_kinds(categories: Sequence[Category], inputs: Household, remarks: Remarks) -> None:
    """Set the kinds that the caller chose. If two options name one category, the later of these wins."""
    _choose(categories, inputs.income_categories, "income", remarks)
    _choose(categories, inputs.saving_categories, "saving", remarks)
    _choose(categories, inputs.excluded_categories, "excluded", remarks)


def _choose(categories: Sequence[Category], names: Sequence[str], kind: Kind, remarks: Remarks) -> None:
    by_name = by_key((spelling, each) for each in categories if names for spelling in spellings_of(each))
    for name in names:
        if fold(name) not in by_name:
            known, others = (each.name for each in categories[:200]), (each for each in names if each != name)
            warn_unknown(remarks, f"{kind}_categories", name, known, others)
        for category in by_name.get(fold(name), ()):
            category.kind = kind


def warn_unknown(remarks: Remarks, option: str, name: str, known: Iterable[str], others: Iterable[object]) -> None:
    """Warn that a name in an option matches nothing. `others` is the option without that name, for the fix."""
    is_early = sum(doubt.code == "unknown_name" for doubt in remarks.warnings[:200]) < _MOST_HINTED
    hint = did_you_mean(name, known) if is_early else ""
    remarks.warn(
        "unknown_name",
        f"{quoted(name)} in {option} matches nothing in the ledger, so it changed nothing.{hint}",
        [Fix(f"Remove {quoted(name)}", {option: list(others)})] if is_early else [],
    )
