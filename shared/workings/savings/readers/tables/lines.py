"""A table's rows become lines, with their accounts, payees, categories and transfers."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise, repeat
from typing import Any

from workings.core import limits
from workings.core.exact import Exact
from workings.core.remarks import file_fix
from workings.core.wording import fold
from workings.files.amounts import is_amount
from workings.files.cells import plain
from workings.files.columns.table import Table, rows_were
from workings.savings.categories import usual_kind
from workings.savings.ledger import NO_CATEGORIES, OPENING_BALANCE, Account, Category, Kind, Line, Names
from workings.savings.readers.tables.layouts import Layout
from workings.savings.readers.wording import WORDS, is_one_of, says

_TRANSFER_PAYEE = re.compile(r"(?:^|/ )Transfer ?: ?(\S.*)", re.IGNORECASE)  # YNAB 4 puts a split's payee first
_KINDS: tuple[Kind, ...] = ("income", "transfer", "opening", "excluded")
_NO = ("0", "false", "no")
_MOST_PARTS = 30  # of a split
_MOST_ACCOUNTS = 8  # under a heading such as Account number, more would be the other parties'


def accounts_of(table: Table, layout: Layout, names: Names, stated: str | None) -> tuple[list[Account], Account | None]:
    """Return each row's account, and the one that stands in if none is named."""
    cells, name = table.cells("account"), table.grid.name
    if not any(cells) and "" not in (numbers := set(table.cells("account_number"))):
        cells = table.cells("account_number") if 2 <= len(numbers) <= min(_MOST_ACCOUNTS, len(cells) // 2) else cells
    if not any(cells) or (stated and layout.is_statement):
        account = names.accounts[stated] if stated else Account(name)
        account.number = account.number or _number_of(table)
        return [account] * len(cells), None if stated else account
    if "" in cells and not stated:
        which = "The whole file is one account" if layout.is_statement else "Such rows are an account of their own"
        fix = file_fix(name, which, suggested=layout.is_statement, account=name[-limits.NAME_CHARACTERS :])
        reason = "the account is empty. Fill it in, or give the file an account."
        raise table.grid.refusal(reason, table.numbers[cells.index("")], fixes=[fix])
    return [names.accounts[cell[: limits.NAME_CHARACTERS] or stated or ""] for cell in cells], None


def _number_of(table: Table) -> str:
    """Return the account's number, if a column has only one or the titles name one."""
    titles = " ".join(cell[:200] for cell in chain(*table.grid.rows[: table.header.row][:-1]) if cell)
    found = {*table.cells("account_number")} - {""} or {*re.findall(WORDS.data["labels"]["account_number"], titles)[:1]}
    return found.pop()[: limits.NAME_CHARACTERS] if len(found) == 1 else ""


def lines_of(table: Table, layout: Layout, names: Names, *figures: Sequence[Any]) -> list[Line]:
    """Return the lines, given their days, accounts and amounts."""
    memos, types = _memos_of(table), table.cells("bank_type")
    payees = _payees_of(table, figures[2], [memos, types] if layout.is_statement else [])
    texts = (repeat(table.grid.name), table.numbers, memos, table.cells("bank_id"), types)
    places = (_categories_of(table, layout, names), payees, _transfers_of(table, layout, names, payees))
    lines = list(map(Line, *figures, *places, *texts))
    if layout.transfer_payee == "account name":
        _unmark_namesakes(lines)
    _file_by_type(table, names, lines)
    return lines


def _file_by_type(table: Table, names: Names, lines: list[Line]) -> None:
    """Give each line the kind that its type or a mark of exclusion shows, whatever its category is called."""
    kinds = {x: kind for x in {*table.cells("bank_type")} for kind in _KINDS if is_one_of(f"type_{kind}", x)}
    marks = {cell for cell in set(table.cells("excluded")) if is_one_of("yes", cell)}
    spent_in = {line.category for line in lines if line.amount < 0 and line.has_category} if kinds else ()
    for line, mark in zip(lines, table.cells("excluded"), strict=True) if kinds or marks else ():
        kind = kinds.get(line.bank_type) or ("excluded" if mark in marks else None)
        if kind == "opening":
            line.category = OPENING_BALANCE
        elif kind and not (kind == "income" and line.category in spent_in):  # which is a refund
            own = line.category if line.category and line.has_category else Category(kind.title(), "", kind)
            line.category = names.category(own.name, own.group or "", kind)


def without_parents(table: Table, lines: list[Line]) -> list[Line]:
    """Leave out the total row of each split, so that its parts are not counted twice.

    The rows beside it must add up to it. It must also be marked as a split, unless the only rows in the table
    with no payee are such parts.
    """
    marks = ["" if cell.lower() in _NO else cell for cell in table.cells("split")]
    rows, splits = list(zip(lines, table.cells("payee"), marks, strict=True)), {}
    for ordered in (rows, rows[::-1]):
        for at in [at for at, (row, below) in enumerate(pairwise(ordered)) if _goes_with(row[1], below[1])]:
            (parent, payee, mark), below = ordered[at], ordered[at + 1 : at + _MOST_PARTS]
            is_marked = mark != below[0][2] or _looks_like_a_parent(parent)
            if (payee or is_marked) and (parts := _parts_of(parent, below, payee if is_marked else "")):
                splits[parent] = parts, is_marked
    unexplained = {line for line, payee, _ in rows if not payee}.difference(*(parts for parts, _ in splits.values()))
    parents = {parent for parent, (_, is_marked) in splits.items() if is_marked or not unexplained}
    for parent in parents:
        for part in splits[parent][0]:
            part.payee = parent.payee
    if numbers := [line.row or 0 for line in parents]:
        table.remarks.note(f"In {table.grid.name}, {rows_were(numbers)} left out as the total of a split.")
    return [line for line in lines if line not in parents]


def _looks_like_a_parent(line: Line) -> bool:
    is_called_one = any(says("split_parent", text) for text in (line.memo, line.bank_type) if text)
    return is_called_one or not line.category or says("split", line.category.name)


def _goes_with(parents_payee: str, payee: str) -> bool:
    """Return true if a part could have this payee: none, or its parent's with or without more words."""
    return not payee or payee == parents_payee or payee.startswith(f"{parents_payee} ")


def _parts_of(parent: Line, below: Sequence[tuple[Line, str, str]], parents_payee: str) -> list[Line]:
    parts: list[Line] = []
    for line, payee, _ in below:
        if not _goes_with(parents_payee, payee) or (line.day, line.account) != (parent.day, parent.account):
            break
        parts.append(line)
        if parts[1:] and sum(part.amount for part in parts) == parent.amount:
            return parts if any(part.category for part in parts) else []
    return []


def _memos_of(table: Table) -> list[str]:
    """Return each row's other texts, with the rest of a payee that runs on to the next row."""
    columns = [table.cells(at) for at in table.header.named["memo"]]
    if table.others and (at := table.header.columns.get("payee")) is not None:
        below = {number - 1: row[at] for number, row in table.others.items() if not any(map(is_amount, row))}
        columns.append([below.get(number, "") for number in table.numbers])
    if len(columns) < 2:
        return columns[0] if columns else [""] * len(table.rows)
    return [" · ".join(filter(None, cells)) for cells in zip(*columns, strict=True)]


def _payees_of(table: Table, amounts: Sequence[Exact], stand_ins: Sequence[Sequence[str]]) -> list[str]:
    payees = table.cells("payee")
    if "payer" in table.header.columns:
        rows = zip(payees, table.cells("payer"), amounts, strict=True)
        payees = [payer if amount > 0 and payer else payee for payee, payer, amount in rows]
    for others in stand_ins if "" in payees else ():
        payees = [payee or other for payee, other in zip(payees, others, strict=True)]
    return payees


def _categories_of(table: Table, layout: Layout, names: Names) -> Iterable[Category | None]:
    income = [*layout.income_categories, *layout.more_income]
    transfers = [*layout.transfer_categories, *layout.more_transfers]

    @cache
    def category(name: str, group: str) -> Category | None:
        name, group = name[: limits.NAME_CHARACTERS], group[: limits.NAME_CHARACTERS]
        return names.category(name, group, usual_kind(name, group, layout.income_groups, income, transfers))

    cells = table.cells("category")
    found = list(map(category, cells, table.cells("group"))) if any(cells) else []
    return found if any(found) else repeat(NO_CATEGORIES)


def _transfers_of(table: Table, layout: Layout, names: Names, payees: list[str]) -> Iterable[Account | None]:
    @cache
    def other_account(payee: str) -> Account | None:
        if layout.transfer_payee == "account name":
            return names.accounts.by_folded_name.get(fold(payee))
        match = _TRANSFER_PAYEE.search(plain(payee[: limits.NAME_CHARACTERS]))
        return names.accounts[match[1]] if match else None

    def named_by_category(payee: str, category: str) -> Account | None:
        return names.accounts.by_folded_name.get(fold(category)) if "transfer" in payee.lower() else None

    if layout.sides:
        return (names.accounts[cell[: limits.NAME_CHARACTERS]] if cell else None for cell in table.cells("transfer"))
    if layout.transfer_payee:
        return map(other_account, payees)
    has_categories = "category" in table.header.columns
    return map(named_by_category, payees, table.cells("category")) if has_categories else repeat(None)


def _unmark_namesakes(lines: Sequence[Line]) -> None:
    """Unmark the transfers that are purchases at a shop named like an account: they have a category and one leg."""
    legs = {(line.account, line.transfer, line.day, line.amount) for line in lines if line.transfer}
    on_budget = {line.account for line in lines if line.has_category}
    for line in lines:
        is_lone = line.transfer in on_budget and (line.transfer, line.account, line.day, -line.amount) not in legs
        if line.transfer is line.account or (line.category and is_lone):
            line.transfer = None
