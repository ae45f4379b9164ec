"""Makes a table's rows into lines, with their accounts, categories and transfers."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import repeat

from workings.core import limits
from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.wording import fold
from workings.files.cells import Grid, plain
from workings.savings.categories import usual_kind
from workings.savings.ledger import NO_CATEGORIES, UNDECIDED, Account, Category, Line, Names, from_rows
from workings.savings.readers.tables import special_lines
from workings.savings.readers.tables.body import Body
from workings.savings.readers.tables.layouts import Layout

_TRANSFER_PAYEE = re.compile(r"(?:^|/ )Transfer ?: ?(\S.*)", re.IGNORECASE)  # YNAB 4 puts a split's payee first


def lines_of(
    grid: Grid,
    body: Body,
    layout: Layout,
    names: Names,
    accounts: Iterable[Account],
    days: Iterable[date],
    amounts: Sequence[Exact],
    currencies: Sequence[str],
) -> list[Line]:
    payees = _payees_of(body, layout, amounts)
    lines = from_rows(
        Line,
        zip(
            days,
            accounts,
            amounts,
            _categories_of(names, body, layout),
            payees,
            _transfers_of(names, payees, body, layout),
            repeat(grid.name),
            body.numbers,
            body.columns["memo"],
            body.columns.get("bank_id") or repeat(""),
            body.columns.get("bank_type") or repeat(""),
            currencies or repeat(""),
            *map(repeat, UNDECIDED),
            strict=False,
        ),
    )
    if layout.transfer_payee == "account name":
        return special_lines.without_namesakes(lines)
    return special_lines.with_card_payments(lines, names) if layout.is_statement else lines


def accounts_of(
    names: Names, grid: Grid, body: Body, layout: Layout, stated: str | None
) -> tuple[Iterable[Account], Account | None]:
    """Each row's account, and the one that stands in if none is named."""
    cells = body.columns.get("account", [])
    if stated and (layout.is_statement or not any(cells)):
        return repeat(names.accounts[stated]), None
    if not any(cells):
        unnamed = Account(grid.name)
        return repeat(unnamed), unnamed
    if "" in cells and not stated:
        own = grid.name[-limits.NAME_CHARACTERS :]
        which = "The whole file is one account" if layout.is_statement else "Such rows are an account of their own"
        raise grid.refusal(
            "the account is empty. Fill it in, or give the file an account.",
            body.row_of("", "account"),
            fixes=[file_fix(grid.name, which, suggested=layout.is_statement, account=own)],
        )
    return [names.accounts[cell[: limits.NAME_CHARACTERS] or stated or ""] for cell in cells], None


def _payees_of(body: Body, layout: Layout, amounts: Sequence[Exact]) -> list[str]:
    columns = body.columns
    payees = columns.get("payee") or [""] * len(amounts)
    if "payer" in columns:
        rows = zip(payees, columns["payer"], amounts, strict=True)
        payees = [payer if amount > 0 and payer else payee for payee, payer, amount in rows]
    for others in (columns["memo"], columns.get("bank_type")) if layout.is_statement and "" in payees else ():
        payees = [payee or other for payee, other in zip(payees, others or repeat(""), strict=False)]
    return payees


def _categories_of(names: Names, body: Body, layout: Layout) -> Iterable[Category | None]:
    @cache
    def category(name: str, group: str) -> Category | None:
        name, group = name[: limits.NAME_CHARACTERS], group[: limits.NAME_CHARACTERS]
        kind = usual_kind(name, group, layout.income_groups, layout.income_categories, layout.transfer_categories)
        return names.category(name, group, kind)

    found = list(map(category, body.columns.get("category", ()), body.columns.get("group") or repeat("")))
    return found if any(found) else repeat(NO_CATEGORIES)


def _transfers_of(names: Names, payees: list[str], body: Body, layout: Layout) -> Iterable[Account | None]:
    @cache
    def other_account(payee: str) -> Account | None:
        if layout.transfer_payee == "account name":
            return names.accounts.by_folded_name.get(fold(payee))
        match = _TRANSFER_PAYEE.search(plain(payee[: limits.NAME_CHARACTERS]))
        return names.accounts[match[1]] if match else None

    def named_by_category(payee: str, category: str) -> Account | None:
        return names.accounts.by_folded_name.get(fold(category)) if "transfer" in payee.lower() else None

    if layout.transfer_payee:
        return map(other_account, payees)
    return map(named_by_category, payees, body.columns["category"]) if "category" in body.columns else repeat(None)
