"""Reads each table of transactions in a file into lines."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, filterfalse, repeat

from workings.core import limits
from workings.core.errors import InvalidInput
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted, words
from workings.files.amounts import Amounts, mark_choices, read_amounts
from workings.files.archives import File
from workings.files.cells import CellError, Grid, plain
from workings.files.currencies import is_currency
from workings.files.dates import read_dates
from workings.files.tables import read_grids
from workings.savings.inputs import ExportSettings
from workings.savings.ledger import Account, Category, Kind, Line, Names, Reading, fold, thousandths
from workings.savings.readers.tables import signs, special_lines
from workings.savings.readers.tables.body import Body, read_body
from workings.savings.readers.tables.header import ROWS_SEARCHED, Header, find_header, is_ynab_plan
from workings.savings.readers.tables.layouts import MONEY, Layout
from workings.savings.readers.uploads import ExportContext

_TRANSFER_PAYEE = re.compile(r"(?:^|/ )Transfer ?: ?(\S.*)", re.IGNORECASE)  # YNAB 4 puts a split's payee first
_NO_CATEGORIES = Category("Uncategorized", None, "absent")


def read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    for grid in read_grids(file, context.allowance):
        settings = context.settings(file, grid.name)
        if is_ynab_plan(grid):
            context.remarks.note(f"{grid.name} has budgets, not transactions, and was not used.")
        elif header := find_header(grid):
            yield _read_table(grid, header, settings, context)
        else:
            yield _no_header(grid)


def _read_table(grid: Grid, header: Header, settings: ExportSettings, context: ExportContext) -> Reading:
    layout, body, names, remarks = header.layout, read_body(grid, header), context.names, Remarks()
    amounts = _amounts(grid, header, body, settings, remarks)
    try:
        dates = read_dates(body.columns["date"], settings.date_order)
    except CellError as error:
        raise grid.cell_refusal(error, body.row_of(error.cell, "date")) from None
    if context.banks_outflow_sign == "positive" and not layout.is_statement and not settings.outflow_sign:
        remarks.note(
            f"{grid.name} is a {layout.name} export, so the outflow_sign for bank files was not applied to it."
        )
    outflow = settings.outflow_sign or (context.banks_outflow_sign if layout.is_statement else None)
    values = {cell: thousandths(*value.as_integer_ratio()) for cell, value in amounts.values.items()}
    accounts, unnamed = _accounts_of(names, grid, body, layout, settings.account)
    payees = body.columns.get("payee") or [""] * len(body.numbers)
    lines = list(
        map(
            Line,
            map(dates.values.__getitem__, body.columns["date"]),
            accounts,
            signs.signed_amounts(grid, body, values, outflow or layout.outflow_sign, remarks),
            _categories_of(names, body, layout),
            payees,
            _transfers_of(names, payees, body, layout),
            repeat(grid.name),
            body.numbers,
            body.columns.get("memo") or repeat(""),
            body.columns.get("bank_id") or repeat(""),
        )
    )
    if layout.transfer_payee == "account name":
        lines = special_lines.without_namesakes(lines)
    if layout.is_statement:
        lines = special_lines.with_card_payments(lines, names)
        for place in reversed(special_lines.dated_totals(lines)):
            body.skipped.append(body.numbers[place])
            del lines[place]
    _report_left_out(grid, header, body, remarks)
    summary = {
        "name": grid.name,
        "layout": layout.name,
        "transactions": len(lines),
        "first_date": str(min(dates.values.values())) if lines else None,
        "last_date": str(max(dates.values.values())) if lines else None,
        "date_order": dates.order,
        "decimal_mark": amounts.mark.mark,
    }
    return Reading(
        name=grid.name,
        lines=lines,
        remarks=remarks,
        layout=layout.name,
        marks_transfers=bool(layout.transfer_payee),
        implies_roles=bool(layout.transfer_payee),
        currencies=amounts.currencies,
        unnamed_account=unnamed,
        summary=summary,
    )


def _amounts(grid: Grid, header: Header, body: Body, settings: ExportSettings, remarks: Remarks) -> Amounts:
    cells: Iterable[str] = chain.from_iterable(body.columns.get(column, ()) for column in MONEY)
    if "amount" not in body.columns:
        cells = filterfalse(signs.BLANKS.__contains__, cells)
    stated = {fold(cell) for cell in set(body.columns.get("currency", ())) if fold(cell) and is_currency(fold(cell))}
    try:
        amounts = read_amounts(cells, settings.decimal_mark, stated | header.currencies)
    except CellError as error:
        raise grid.cell_refusal(error, body.row_of(error.cell, *MONEY)) from None
    if amounts.mark.basis == "guessed":
        remarks.warn(
            "decimal_mark_assumed",
            f"In {grid.name}, amounts like {amounts.mark.doubtful} were read as thousands. If not, set decimal_mark.",
            [file_fix(grid.name, label, **options) for label, options in mark_choices(amounts.mark.doubtful).items()],
        )
    return amounts


def _accounts_of(
    names: Names, grid: Grid, body: Body, layout: Layout, stated: str | None
) -> tuple[Iterable[Account], Account | None]:
    cells = body.columns.get("account", [])
    if stated and (layout.is_statement or not any(cells)):
        return repeat(names.accounts[stated]), None
    if not any(cells):
        unnamed = Account(grid.name)
        return repeat(unnamed), unnamed
    if "" in cells and not stated:
        raise grid.refusal("the account is empty. Fill it in, or give the file an account.", body.row_of("", "account"))
    return [names.accounts[cell[: limits.NAME_CHARACTERS] or stated or ""] for cell in cells], None


def _categories_of(names: Names, body: Body, layout: Layout) -> Iterable[Category | None]:
    @cache
    def category(name: str, group: str) -> Category | None:
        name, group = name[: limits.NAME_CHARACTERS], group[: limits.NAME_CHARACTERS]
        return names.category(name, group, _kind(layout, name, group))

    found = list(map(category, body.columns.get("category", ()), body.columns.get("group") or repeat("")))
    return found if any(found) else repeat(_NO_CATEGORIES)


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
    return map(named_by_category, payees, body.columns.get("category") or repeat(""))


def _report_left_out(grid: Grid, header: Header, body: Body, remarks: Remarks) -> None:
    if body.pending:
        remarks.warn("pending_left_out", f"In {grid.name}, {_rows(body.pending)} left out as pending or declined.")
    if body.skipped:
        remarks.note(f"In {grid.name}, {_rows(sorted(body.skipped))} left out as headings, totals or balances.")
    if header.guessed:
        places = [f"column {index + 1} as the {column}" for column, index in header.columns.items()]
        remarks.warn("columns_guessed", f"{grid.name} has no known header, so it was read with {listed(places)}.")
    if grid.note:
        remarks.note(grid.note)


def _no_header(grid: Grid) -> InvalidInput:
    widest = max(grid.rows[:ROWS_SEARCHED], key=len) or next(filter(None, grid.rows))
    return grid.refusal(
        f"none of its first {ROWS_SEARCHED} rows is a header with a date and an amount, such as Date and Amount, or "
        f"Date, Debit and Credit. The likeliest has {listed([quoted(cell) for cell in widest if cell])}. "
        "Rename the columns, or add a header."
    )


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
