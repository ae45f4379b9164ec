"""One table of transactions, read into lines."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain, filterfalse, repeat
from typing import Any, NamedTuple

from workings.core import limits
from workings.core.fields import DateOrder, DecimalMark
from workings.core.sheet import Sheet
from workings.core.wording import listed
from workings.files.amounts import is_currency, read_amounts
from workings.files.cells import CellError, Grid, plain, words
from workings.files.dates import read_dates
from workings.savings.inputs import OutflowSign
from workings.savings.ledger import Account, Accounts, Categories, Category, Kind, Line, fold, thousandths
from workings.savings.readers.tables import second_look, signs
from workings.savings.readers.tables.body import Body, read_body
from workings.savings.readers.tables.header import Header
from workings.savings.readers.tables.layouts import MONEY, Layout

_TRANSFER_PAYEE = re.compile(r"(?:^|/ )Transfer ?: ?(\S.*)", re.IGNORECASE)  # YNAB 4 puts a split's payee first
_NO_CATEGORIES = Category("Uncategorized", None, "absent")


class Options(NamedTuple):
    account: str | None
    date_order: DateOrder | None
    decimal_mark: DecimalMark | None
    outflow_sign: OutflowSign | None  # the file's own
    statements_outflow_sign: OutflowSign | None  # the request's


class Register(NamedTuple):
    name: str
    layout: Layout
    lines: list[Line]
    currencies: set[str]
    unnamed_account: Account | None  # stands in when neither the file nor the request names one
    summary: dict[str, Any]


class RegisterReader:
    """Reads a request's tables, which share their accounts and categories."""

    def __init__(self, sheet: Sheet) -> None:
        self.accounts, self.categories, self._sheet = Accounts(), Categories(), sheet

    def read(self, grid: Grid, header: Header, options: Options) -> Register:
        layout, body = header.layout, read_body(grid, header)
        money_cells: Iterable[str] = chain.from_iterable(body.columns.get(column, ()) for column in MONEY)
        if "amount" not in body.columns:
            money_cells = filterfalse(signs.BLANKS.__contains__, money_cells)
        try:
            amounts = read_amounts(money_cells, options.decimal_mark)
        except CellError as error:
            raise grid.refusal(str(error), body.row_of(error.cell, *MONEY)) from None
        try:
            dates = read_dates(body.columns["date"], options.date_order)
        except CellError as error:
            raise grid.refusal(str(error), body.row_of(error.cell, "date")) from None
        values = {cell: thousandths(*value.as_integer_ratio()) for cell, value in amounts.values.items()}
        accounts, unnamed = self._accounts_of(grid, body, layout, options.account)
        payees = body.columns.get("payee") or [""] * len(body.numbers)
        lines = list(
            map(
                Line,
                map(dates.values.__getitem__, body.columns["date"]),
                accounts,
                signs.signed_amounts(grid, body, values, self._outflow_sign(grid, layout, options), self._sheet),
                self._categories_of(body, layout),
                payees,
                self._transfers_of(payees, body, layout),
            )
        )
        if layout.transfer_payee == "account name":
            lines = second_look.without_namesakes(lines)
        if layout.is_statement:
            lines = second_look.with_card_payments(lines, self.categories)
            for place in reversed(second_look.dated_totals(lines)):
                del lines[place]
                body.skipped.append(body.numbers[place])
        self._tell_what_was_left_out(grid, header, body)
        stated = {fold(cell) for cell in set(body.columns.get("currency", ())) if cell and is_currency(fold(cell))}
        summary = {
            "name": grid.name,
            "layout": layout.name,
            "transactions": len(lines),
            "first_date": str(min(dates.values.values())) if lines else None,
            "last_date": str(max(dates.values.values())) if lines else None,
            "date_order": dates.order,
            "decimal_mark": amounts.decimal_mark,
        }
        return Register(grid.name, layout, lines, amounts.currencies | header.currencies | stated, unnamed, summary)

    def _outflow_sign(self, grid: Grid, layout: Layout, options: Options) -> OutflowSign | None:
        for_all_statements = options.statements_outflow_sign
        if for_all_statements == "positive" and not layout.is_statement and not options.outflow_sign:
            self._sheet.note(
                f"{grid.name} is laid out as {layout.name} exports are, so the outflow_sign for bank files was not "
                "applied to it. A file's own outflow_sign always is."
            )
        return options.outflow_sign or (for_all_statements if layout.is_statement else None) or layout.outflow_sign

    def _accounts_of(
        self, grid: Grid, body: Body, layout: Layout, stated: str | None
    ) -> tuple[Iterable[Account], Account | None]:
        cells = body.columns.get("account", [])
        if stated and (layout.is_statement or not any(cells)):
            return repeat(self.accounts[stated]), None
        if not any(cells):
            unnamed = Account(grid.name)
            return repeat(unnamed), unnamed
        if "" in cells and not stated:
            raise grid.refusal(
                "the account is empty. Fill it in, or give the file an account.", body.row_of("", "account")
            )
        return [self.accounts[cell[: limits.NAME_CHARACTERS] or stated or ""] for cell in cells], None

    def _categories_of(self, body: Body, layout: Layout) -> Iterable[Category | None]:
        @cache
        def category(name: str, group: str) -> Category | None:
            name, group = name[: limits.NAME_CHARACTERS], group[: limits.NAME_CHARACTERS]
            return self.categories.named(name, group, _kind(layout, name, group))

        found = list(map(category, body.columns.get("category", ()), body.columns.get("group") or repeat("")))
        return found if any(found) else repeat(_NO_CATEGORIES)

    def _transfers_of(self, payees: list[str], body: Body, layout: Layout) -> Iterable[Account | None]:
        @cache
        def other_account(payee: str) -> Account | None:
            if layout.transfer_payee == "account name":
                return self.accounts.by_folded_name.get(fold(payee))
            match = _TRANSFER_PAYEE.search(plain(payee[: limits.NAME_CHARACTERS]))
            return self.accounts[match[1]] if match else None

        def named_by_category(payee: str, category: str) -> Account | None:
            return self.accounts.by_folded_name.get(fold(category)) if "transfer" in payee.lower() else None

        if layout.transfer_payee:
            return map(other_account, payees)
        return map(named_by_category, payees, body.columns.get("category") or repeat(""))

    def _tell_what_was_left_out(self, grid: Grid, header: Header, body: Body) -> None:
        if body.pending:
            self._sheet.warn(
                "pending_left_out", f"In {grid.name}, {_rows(body.pending)} left out as pending or declined."
            )
        if body.skipped:
            self._sheet.note(f"In {grid.name}, {_rows(sorted(body.skipped))} left out as headings, totals or balances.")
        if header.guessed:
            places = [f"column {index + 1} as the {column}" for column, index in header.columns.items()]
            self._sheet.warn(
                "columns_guessed", f"{grid.name} has no known header, so it was read with {listed(places)}."
            )
        if grid.encoding:
            self._sheet.note(f"{grid.name} is not Unicode, and was read as {grid.encoding}.")


def _kind(layout: Layout, name: str, group: str) -> Kind:
    if not group and ":" in name:
        group = name.partition(":")[0]
    if words(name) in layout.transfer_categories:
        return "transfer"
    alternatives = map(words, re.split(r"[/&]| and ", name))  # as in `Salary & Wages`
    is_income = words(name) in layout.income_categories or all(
        each in layout.income_categories for each in alternatives
    )
    return "income" if is_income or words(group) in layout.income_groups else "spending"


def _rows(numbers: list[int]) -> str:
    return f"row {numbers[0]} was" if len(numbers) == 1 else f"rows {listed([str(number) for number in numbers])} were"
