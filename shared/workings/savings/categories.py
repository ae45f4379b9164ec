"""Applies the caller's own choices of category, over whatever their source implied."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from workings.core.remarks import Remarks
from workings.core.wording import did_you_mean, quoted
from workings.savings.inputs import Household
from workings.savings.ledger import Category, Kind, fold


def choose_kinds(categories: Sequence[Category], inputs: Household, remarks: Remarks) -> None:
    """In rising order of precedence."""
    _choose(categories, inputs.income_categories, "income", remarks)
    _choose(categories, inputs.saving_categories, "saving", remarks)
    _choose(categories, inputs.excluded_categories, "excluded", remarks)


def _choose(categories: Sequence[Category], names: Sequence[str], kind: Kind, remarks: Remarks) -> None:
    """A name is a category's own, or `Group: Category`."""
    by_name = defaultdict(list)
    for category in categories if names else ():
        for spelling in (category.name, f"{category.group}: {category.name}", f"{category.group}:{category.name}"):
            by_name[fold(spelling)].append(category)
    for name in names:
        if fold(name) not in by_name:
            warn_unknown(remarks, f"{kind}_categories", name, (category.name for category in categories[:200]))
        for category in by_name.get(fold(name), ()):
            category.kind = kind


def warn_unknown(remarks: Remarks, option: str, name: str, known: Iterable[str]) -> None:
    hint = did_you_mean(name, known) if len(remarks.doubts) < 10 else ""  # the search is slow
    remarks.warn(
        "unknown_name", f"{quoted(name)} in {option} matches nothing in the ledger, so it changed nothing.{hint}"
    )
