"""Puts the tally's columns on the sheet, and totals its payees.

Every total is a sum over those columns, so a workbook can reclassify a line.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from typing_extensions import TypedDict

from workings.core.calendar import label
from workings.core.fields import about
from workings.core.functions import function
from workings.core.grouping import by_key
from workings.core.series import Series
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import fold
from workings.savings.calculators._currencies import give_amounts
from workings.savings.calculators._tally import COUNTS_AS, EXCHANGED, FROM_AN_ASSET, Row, Tally
from workings.savings.interpret.placing import Placement
from workings.savings.ledger import NO_CATEGORIES, Account, Category

UNCATEGORIZED = NO_CATEGORIES.name  # its number is 0
OF_PAYEE = "payee, payee_number, counts_as, counted"
_MOST_PAYEES = 200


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


class LineColumns(NamedTuple):
    """Each of the first four lists has a cell for each row. A category or a payee is there as its number."""

    rows: list[Row]
    counts_as: list[str]
    categories: list[int]
    payees: list[int]
    headings: list[CategoryHeading]  # by a category's number
    payee_names: list[str]  # by a payee's
    months: list[Sheet]  # a section for each, with its `month` and its `number`


def give_lines(tally: Tally, sheet: Sheet) -> LineColumns:
    """Give formulas the columns `amount`, `counts_as`, `category`, `payee` and `month_number`."""
    lines, (categories, headings), (payees, names) = tally.lines, _categories(tally), _payees(tally)
    sheet.table = "Lines"
    if sheet.wants_workbook:
        sheet.give("date", [line.day for line in lines], title="Date").kind = "fixed"
        sheet.give("account", [line.account.name for line in lines], title="Account").kind = "fixed"
        sheet.give("payee_name", [names[at] for at in payees], title="Payee").kind = "fixed"
        sheet.give("category_name", [headings[at].in_full for at in categories], title="Category").kind = "fixed"
    give_amounts(tally, sheet)
    choices = [*dict.fromkeys(COUNTS_AS.values()), FROM_AN_ASSET, EXCHANGED]
    sheet.give("counts_as", tally.counts_as, title="Counts as", choices=choices)
    # Totals match on numbers, since Excel takes the texts 4.1 and 4.10 for the same, and fails on a long one.
    sheet.give("category", categories, title="Category no.")
    sheet.give("payee", payees, title="Payee no.")
    sheet.give("month_number", [row.month_number for row in tally.rows], title="Month no.")
    if sheet.wants_workbook and tally.ledger.files:
        sheet.give("row", [line.row for line in lines], title="Row in its file").kind = "fixed"
    months = [_month(sheet, index, label(month)) for index, month in enumerate(tally.months)]
    return LineColumns(tally.rows, tally.counts_as, categories, payees, headings, names, months)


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


def _categories(tally: Tally) -> tuple[list[int], list[CategoryHeading]]:
    """Return the number of each row's category, and the categories. Names that differ only in case are one."""
    found = {fold(UNCATEGORIZED): (0, CategoryHeading(UNCATEGORIZED))}

    @cache
    def number(category: Category | None, transfer: Account | None) -> int:
        if category and category is not NO_CATEGORIES and not (transfer and category.kind == "transfer"):
            heading = CategoryHeading(category.name, category.group)
        else:
            heading = CategoryHeading(f"Transfer to {transfer.name}" if transfer else UNCATEGORIZED)
        return found.setdefault(fold(heading.in_full), (len(found), heading))[0]

    numbers = [
        number(line.guess or line.category, line.transfer if not line.is_paired or counted == "spending" else None)
        for line, counted in zip((row.lines[0] for row in tally.rows), tally.counts_as, strict=True)
    ]
    return numbers, [heading for _, heading in found.values()]


def _payees(tally: Tally) -> tuple[list[int], list[str]]:
    """Return the number of each row's payee, and for each payee the one spelling that stands for all its lines."""
    names = [row.payee for row in tally.rows]
    spellings = {contains: name or "No payee" for name, contains, _ in sorted(set(names), reverse=True)}
    numbers = {contains: number for number, contains in enumerate(spellings)}
    return [numbers[name.contains] for name in names], list(spellings.values())


class Payee(TypedDict):
    payee: Annotated[str, about("Payee", "As a rule names it.")]
    count: Annotated[int, about("Lines", unit="count")]
    total: Annotated[float, about("Total", unit="money")]
    rule: Annotated[Placement, about("Counted as")]
    rule_index: Annotated[int | None, about("By rule")]
    contains: Annotated[str | None, about("Contains", "Text that all its lines have.")]
    direction: Annotated[Literal["in", "out"] | None, about("Direction", "Empty if it has both.")]


def largest_payees(
    tally: Tally, columns: LineColumns, sheet: Sheet, most: int, counted_as: Collection[str]
) -> Iterator[tuple[Sheet, dict[str, Any]]]:
    """Yield a section with its `total`, and the other figures, for the largest and any that were decided."""
    keys = zip(columns.payees, columns.counts_as, strict=True)
    groups = by_key((key, row) for key, row in zip(keys, columns.rows, strict=True) if key[1] in counted_as)
    totals = {key: sum(row.amount for row in rows) for key, rows in groups.items()}
    ranked = sorted(totals, key=lambda key: (min(totals[key], -totals[key]), columns.payee_names[key[0]], key[1]))
    firsts = {key: groups[key][0].lines[0] for key in ranked[most:]}
    decided = (key for key, line in firsts.items() if line.treat_as or line.rule_index is not None)
    for index, (number, counted) in enumerate([*ranked[:most], *decided][:_MOST_PAYEES]):
        name, rows = columns.payee_names[number], groups[number, counted]
        part = sheet.unlisted(f"payees.{index}", name)
        give_key(part, "payee_number", number, "Payee no.")
        give_key(part, "counted", counted, "Counts as")
        part.step("total", f"sum_where(amount, {OF_PAYEE})", tally.places, words="the sum of its lines")
        directions = {"in" if row.amount > 0 else "out" for row in rows}
        usual = next((row for row in rows if (row.amount > 0) == (totals[number, counted] > 0)), rows[0])
        rules = Counter([line.rule_index for row in rows for line in row.lines])
        others = {"rows": rows, "payee": name, "count": rules.total(), "rule": usual.placement}
        others |= {"rule_index": rules.most_common(1)[0][0], "contains": usual.payee.contains or None}
        yield part, others | {"direction": directions.pop() if len(directions) == 1 else None}
