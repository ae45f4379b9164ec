"""Puts the tally's columns on the sheet. Every total is a sum over them, so a workbook can reclassify a line."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from workings.core.functions import function
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import fold
from workings.savings.calculators._tally import COUNTS_AS, FROM_AN_ASSET, Tally
from workings.savings.ledger import NO_CATEGORIES, Account, Category, Line
from workings.savings.months import label

UNCATEGORIZED = NO_CATEGORIES.name


@function('SUMIFS({0},{0},">0",{1},{2})', over_rows=True)
def _money_in_where(amounts: Series, keys: Sequence[str], wanted: str) -> Fraction:
    rows = zip(amounts.numerators, keys, strict=True)
    return Fraction(sum(amount for amount, key in rows if amount > 0 and key == wanted), amounts.scale)


class LineColumns(NamedTuple):
    """Each of the first four lists has a cell for each line."""

    lines: list[Line]
    counts_as: list[str]
    categories: list[str]  # `Group: Category`
    payees: list[str]  # folded, each to one spelling
    headings: dict[str, tuple[str, str | None]]  # each category's name and group
    months: list[Sheet]  # a section for each, with its `month` and its `number`


def give_lines(tally: Tally, sheet: Sheet) -> LineColumns:
    """Give formulas the columns `amount`, `counts_as`, `category`, `payee` and `month_number`."""
    lines, headings = tally.lines, dict[str, tuple[str, str | None]]()
    categories, payees = _categories(tally, headings), _payees(tally)
    sheet.table = "Lines"
    if sheet.wants_workbook:
        sheet.give("date", [line.day for line in lines], title="Date").kind = "fixed"
        sheet.give("account", [line.account.name for line in lines], title="Account").kind = "fixed"
    sheet.give("payee", payees, title="Payee")
    sheet.give("amount", tally.amounts, title="Amount", places=tally.places)
    sheet.give(
        "counts_as", tally.counts_as, title="Counts as", choices=[*dict.fromkeys(COUNTS_AS.values()), FROM_AN_ASSET]
    )
    sheet.give("category", categories, title="Category")
    sheet.give("month_number", tally.month_numbers, title="Month no.")
    if sheet.wants_workbook and tally.ledger.files:
        sheet.give("row", [line.row for line in lines], title="Row in its file").kind = "fixed"
    months = [_month(sheet, index, label(month)) for index, month in enumerate(tally.months)]
    return LineColumns(lines, tally.counts_as, categories, payees, headings, months)


def terms_of(sections: Sequence[Sheet], name: str) -> list[Term]:
    return [section.term(name) for section in sections]


def give_key(sheet: Sheet, name: str, text: str, title: str) -> None:
    """Give the text by which a total picks its lines. It is not for editing, so a workbook shows it as a working."""
    sheet.give(name, text, title=title, words="as written in Lines").kind = "fixed"


def _month(sheet: Sheet, index: int, name: str) -> Sheet:
    part = sheet.section(f"months.{index}")
    part.entitle(name)
    part.step("month", repr(name), words="its name")
    part.step("number", str(index + 1), 0, words="its number in Lines", listed=False)
    return part


def _categories(tally: Tally, headings: dict[str, tuple[str, str | None]]) -> list[str]:
    """Return each line's category. A spreadsheet matches text whatever its case, so each name has one spelling."""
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
        for line, counted in zip(tally.lines, tally.counts_as, strict=True)
    ]


def _payees(tally: Tally) -> list[str]:
    """Return each line's payee, in the one spelling that stands for all of that payee's lines."""
    names = tally.payees.of_each(tally.lines)
    spellings = {contains: name or "No payee" for name, contains, _ in sorted(set(names), reverse=True)}
    return [spellings[name.contains] for name in names]
