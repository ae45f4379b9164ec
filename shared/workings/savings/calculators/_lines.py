"""Puts the tally's columns on the sheet. Every total is a sum over them, so a workbook can reclassify a line."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from workings.core.calendar import label
from workings.core.functions import function
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import fold
from workings.savings.calculators._currencies import give_amounts
from workings.savings.calculators._tally import COUNTS_AS, EXCHANGED, FROM_AN_ASSET, Row, Tally
from workings.savings.ledger import NO_CATEGORIES, Account, Category

UNCATEGORIZED = NO_CATEGORIES.name  # its number is 0


@function('SUMIFS({0},{0},">0",{1},{2})', over_rows=True)
def _money_in_where(amounts: Series, keys: Sequence[str], wanted: str) -> Fraction:
    rows = zip(amounts.numerators, keys, strict=True)
    return Fraction(sum(amount for amount, key in rows if amount > 0 and key == wanted), amounts.scale)


class CategoryHeading(NamedTuple):
    name: str
    group: str | None = None

    @property
    def in_full(self) -> str:
        return f"{self.group}: {self.name}" if self.group else self.name


class Legend(NamedTuple):
    """A legend has the category, payee or month that each number in the tally's rows stands for."""

    headings: list[CategoryHeading]  # by a category's number
    payee_names: list[str]  # by a payee's
    months: list[Sheet]  # a section for each, with its `month` and its `number`


def give_lines(tally: Tally, sheet: Sheet) -> Legend:
    """Give formulas the columns `amount`, `counts_as`, `category`, `payee` and `month_number`."""
    lines, rows, headings, names = tally.lines, tally.rows, _number_categories(tally.rows), _number_payees(tally.rows)
    sheet.table = "Lines"
    if sheet.wants_workbook:
        sheet.give("date", [line.day for line in lines], title="Date").kind = "fixed"
        sheet.give("account", [line.account.name for line in lines], title="Account").kind = "fixed"
        sheet.give("payee_name", [names[row.payee] for row in rows], title="Payee").kind = "fixed"
        sheet.give("category_name", [headings[row.category].in_full for row in rows], title="Category").kind = "fixed"
    give_amounts(tally, sheet)
    choices = [*dict.fromkeys(COUNTS_AS.values()), FROM_AN_ASSET, EXCHANGED]
    sheet.give("counts_as", tally.counts_as, title="Counts as", choices=choices)
    # Totals match on numbers, since Excel takes the texts 4.1 and 4.10 for the same, and fails on a long one.
    sheet.give("category", [row.category for row in rows], title="Category no.")
    sheet.give("payee", [row.payee for row in rows], title="Payee no.")
    sheet.give("month_number", [row.month_number for row in rows], title="Month no.")
    if sheet.wants_workbook and tally.ledger.files:
        sheet.give("row", [line.row for line in lines], title="Row in its file").kind = "fixed"
    months = [_month(sheet, index, label(month)) for index, month in enumerate(tally.months)]
    return Legend(headings, names, months)


def terms_of(sections: Sequence[Sheet], name: str) -> list[Term]:
    return [section.term(name) for section in sections]


def give_key(sheet: Sheet, name: str, key: int | str, title: str) -> None:
    """Give the key by which a total picks its lines. It is not for editing, so a workbook shows it as a working."""
    sheet.give(name, key, title=title, words="as written in Lines").kind = "fixed"


def _month(sheet: Sheet, index: int, name: str) -> Sheet:
    part = sheet.section(f"months.{index}", name)
    part.step("month", repr(name), words="its name")
    part.step("number", str(index + 1), 0, words="its number in Lines", listed=False)
    return part


def _number_categories(rows: list[Row]) -> list[CategoryHeading]:
    """Give each row its category's number, and return the categories. Names that differ only in case are one."""
    found = {fold(UNCATEGORIZED): (0, CategoryHeading(UNCATEGORIZED))}

    @cache
    def number(category: Category | None, transfer: Account | None) -> int:
        if category and category is not NO_CATEGORIES and not (transfer and category.kind == "transfer"):
            heading = CategoryHeading(category.name, category.group)
        else:
            heading = CategoryHeading(f"Transfer to {transfer.name}" if transfer else UNCATEGORIZED)
        return found.setdefault(fold(heading.in_full), (len(found), heading))[0]

    for row in rows:
        line = row.lines[0]
        transfer = line.transfer if not line.is_paired or row.counts_as == "spending" else None
        row.category = number(line.guess or line.category, transfer)
    return [heading for _, heading in found.values()]


def _number_payees(rows: list[Row]) -> list[str]:
    """Give each row its payee's number, and return for each payee the one spelling that stands for all its lines."""
    names = sorted({row.who for row in rows}, reverse=True)
    spellings = {contains: name or "No payee" for name, contains, _ in names}
    numbers = {contains: number for number, contains in enumerate(spellings)}
    for row in rows:
        row.payee = numbers[row.who.contains]
    return list(spellings.values())
