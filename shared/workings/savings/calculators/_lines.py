"""Puts the lines on the sheet as columns. Every total is a sum over them, so a workbook can reclassify a line."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import compress
from typing import NamedTuple

from workings.core.functions import function
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import fold
from workings.savings.calculators._tally import Tally
from workings.savings.interpret.placing import Placement
from workings.savings.ledger import MILLI, NO_CATEGORIES, Account, Category, Line
from workings.savings.months import label

UNCATEGORIZED = NO_CATEGORIES.name
FROM_AN_ASSET = "from an asset"
COUNTS_AS: dict[Placement, str] = {
    "income": "income",
    "money_out": "spending",
    "refund": "spending",
    "saving_category": "saving",
    "transfer": "transfer",
    "excluded_category": "excluded",
    "transfer_to_asset": "to an asset",
    "starting_balance": "starting balance",
    "uncategorized_in": "not counted",
}


@function('SUMIFS({0},{0},">0",{1},{2})', over_rows=True)
def _money_in_where(amounts: Series, keys: Sequence[str], wanted: str) -> Fraction:
    rows = zip(amounts.numerators, keys, strict=True)
    return Fraction(sum(amount for amount, key in rows if amount > 0 and key == wanted), amounts.scale)


class LineColumns(NamedTuple):
    """Each list has a cell for each line."""

    lines: list[Line]
    counts_as: list[str]
    categories: list[str]  # `Group: Category`
    payees: list[str]  # folded, where there is no category
    headings: dict[str, tuple[str, str | None]]  # each category's name and group
    months: list[Sheet]  # a section for each, with its `month` and its `number`


def give_lines(tally: Tally, sheet: Sheet) -> LineColumns:
    """The columns `amount`, `counts_as`, `category`, `payee` and `month_number` are then there for formulas."""
    lines, counts_as, numbers = list[Line](), list[str](), list[int]()
    for number, month in enumerate(tally.months, 1):
        lines += tally.by_month[month]
        placed = zip(tally.by_month[month], tally.placements[month], strict=True)
        counts_as += [_transfer(line) if each == "transfer" else COUNTS_AS[each] for line, each in placed]
        numbers += [number] * len(tally.by_month[month])
    headings: dict[str, tuple[str, str | None]] = {}
    categories, payees = _categories(lines, counts_as, headings), _payees(lines, tally)
    sheet.table = "Lines"
    sheet.give("date", [line.day for line in lines], title="Date").kind = "fixed"
    sheet.give("account", [line.account.name for line in lines], title="Account").kind = "fixed"
    sheet.give("payee", payees, title="Payee")
    sheet.give("amount", Series.of([line.amount for line in lines], MILLI), title="Amount", places=tally.places)
    sheet.give("counts_as", counts_as, title="Counts as", choices=[*dict.fromkeys(COUNTS_AS.values()), FROM_AN_ASSET])
    sheet.give("category", categories, title="Category")
    sheet.give("month_number", numbers, title="Month no.")
    if tally.ledger.files:
        sheet.give("row", [line.row for line in lines], title="Row in its file").kind = "fixed"
    months = [_month(sheet, index, label(month)) for index, month in enumerate(tally.months)]
    return LineColumns(lines, counts_as, categories, payees, headings, months)


def terms_of(sections: Sequence[Sheet], name: str) -> list[Term]:
    return [section.term(name) for section in sections]


def give_key(sheet: Sheet, name: str, text: str, title: str) -> None:
    """Text by which a total picks its lines. A workbook shows it among the workings, since it is not for editing."""
    sheet.give(name, text, title=title, words="as written in Lines").kind = "fixed"


def _month(sheet: Sheet, index: int, name: str) -> Sheet:
    part = sheet.section(f"months.{index}")
    part.entitle(name)
    part.step("month", repr(name), words="its name")
    part.step("number", str(index + 1), 0, words="its number in Lines", listed=False)
    return part


def _transfer(line: Line) -> str:
    return FROM_AN_ASSET if line.transfer and line.transfer.role == "asset" and line.amount > 0 else "transfer"


def _categories(lines: list[Line], counts_as: list[str], headings: dict[str, tuple[str, str | None]]) -> list[str]:
    """A spreadsheet matches text whatever its case, so each name has one spelling."""
    spellings = {fold(UNCATEGORIZED): UNCATEGORIZED}

    @cache
    def cell(category: Category | None, transfer: Account | None) -> str:
        if category and category is not NO_CATEGORIES and not (transfer and category.kind == "transfer"):
            name, group = category.name, category.group
        else:
            name, group = f"Transfer to {transfer.name}" if transfer else UNCATEGORIZED, None
        text = f"{group}: {name}" if group else name
        text = spellings.setdefault(fold(text), text)
        headings.setdefault(text, (name, group))
        return text

    return [
        cell(line.category, line.transfer if not line.is_paired or counted == "spending" else None)
        for line, counted in zip(lines, counts_as, strict=True)
    ]


def _payees(lines: list[Line], tally: Tally) -> list[str]:
    """Where a line has no category its payee is folded, to the one spelling that stands for them all."""
    is_bare = [line.category is None or line.category is NO_CATEGORIES for line in lines]
    names = tally.payees.of_each(list(compress(lines, is_bare)))
    spellings = {contains: name or "No payee" for name, contains, _ in sorted(set(names), reverse=True)}
    folded = iter([spellings[contains] for _, contains, _ in names])
    return [next(folded) if bare else line.payee for line, bare in zip(lines, is_bare, strict=True)]
