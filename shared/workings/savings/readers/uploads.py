"""Makes one household's ledger of a request's files."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from workings.core.errors import InvalidInput
from workings.core.sheet import Sheet
from workings.core.wording import listed, quoted
from workings.files.archives import Allowance, File, unpack
from workings.files.cells import Grid
from workings.files.tables import read_grids
from workings.savings.choices import choose_roles
from workings.savings.inputs import Export, Household
from workings.savings.ledger import Ledger, Line
from workings.savings.overlap import without_overlap
from workings.savings.pairing import Fits, pair_transfers
from workings.savings.readers.tables.currencies import refuse_mixed_currencies
from workings.savings.readers.tables.header import ROWS_SEARCHED, find_header, is_ynab_plan
from workings.savings.readers.tables.register import Options, Register, RegisterReader
from workings.savings.roles import doubt_roles, infer_roles

_TRANSFER_WORD = re.compile(r"transfer|xfer|autopay|payment|saving|checking|card|umbuchung|virement", re.IGNORECASE)


def read_exports(exports: Sequence[Export], inputs: Household, sheet: Sheet) -> Ledger:
    reader, allowance = RegisterReader(sheet), Allowance()
    tables: list[Register] = []
    for index, export in enumerate(exports):
        options = Options(
            export.account,
            export.date_order or inputs.date_order,
            export.decimal_mark or inputs.decimal_mark,
            export.outflow_sign,
            inputs.outflow_sign,
        )
        upload = File(export.name, export.content(f"files.{index}"), f"files.{index}")
        tables += _read_upload(upload, options, reader, allowance, sheet)
    if not any(table.lines for table in tables):
        held = (
            "Send the Register file of YNAB's export, not its Plan."
            if not tables
            else "There is a header and nothing more."
        )
        raise InvalidInput.at(
            "files", f"No transactions in {listed([e.name for e in exports])}. {held}", code="unreadable_file"
        )
    sheet.assumptions["files"] = [table.summary for table in tables]
    refuse_mixed_currencies(tables)
    lines = without_overlap(tables, sheet)
    accounts = [*reader.accounts.by_folded_name.values(), *(t.unnamed_account for t in tables if t.unnamed_account)]
    doubt_roles({line.account for table in tables if not table.layout.transfer_payee for line in table.lines})
    infer_roles(list(chain.from_iterable(table.lines for table in tables if table.layout.transfer_payee)))
    choose_roles(accounts, inputs.roles, sheet)
    if kinds := sorted({table.layout.name for table in tables if not table.layout.transfer_payee}):
        sheet.note(f"In {listed(kinds)} files, every account is a budget account unless it is given another role.")
        if len(accounts) > 1:
            pair_transfers(lines, _in_two_accounts(tables), sheet)
    return Ledger(accounts, list(reader.categories.known.values()), lines)


def _read_upload(
    upload: File, options: Options, reader: RegisterReader, allowance: Allowance, sheet: Sheet
) -> list[Register]:
    """An archive or workbook may hold other things beside its ledgers, but must hold one."""
    tables: list[Register] = []
    others: list[InvalidInput] = []
    for grid in _grids(upload, allowance, others):
        if is_ynab_plan(grid):
            sheet.note(f"{grid.name} holds budgets, not transactions, and was not used.")
        elif header := find_header(grid):
            tables.append(reader.read(grid, header, options))
        else:
            others.append(_no_header(grid))
    if others and not tables:
        raise others[0]
    for refusal in others:
        sheet.warn("file_left_out", f"Not used: {refusal.faults[0].message}")
    return tables


def _grids(upload: File, allowance: Allowance, others: list[InvalidInput]) -> Iterator[Grid]:
    for file in unpack(upload, allowance):
        try:
            yield from read_grids(file, allowance)
        except InvalidInput as refusal:
            if refusal.code != "not_a_table":
                raise
            others.append(refusal)


def _no_header(grid: Grid) -> InvalidInput:
    widest = max(grid.rows[:ROWS_SEARCHED], key=len) or next(filter(None, grid.rows))
    return grid.refusal(
        f"none of its first {ROWS_SEARCHED} rows is a header with a date and an amount, such as Date and Amount, or "
        f"Date, Debit and Credit. The likeliest holds {listed([quoted(cell) for cell in widest if cell])}. "
        "Rename the columns, or add a header."
    )


def _in_two_accounts(tables: Sequence[Register]) -> Fits:
    """Unnamed files that cover different dates may well be one account, so there a payee must speak of a transfer."""
    spans = {t.unnamed_account: (t.summary["first_date"], t.summary["last_date"]) for t in tables if t.unnamed_account}

    def fits(out: Line, arrival: Line) -> bool:
        if out.account not in spans or arrival.account not in spans:
            return True
        (start, end), (other_start, other_end) = spans[out.account], spans[arrival.account]
        return bool(
            (start <= other_end and other_start <= end) or _TRANSFER_WORD.search(f"{out.payee} {arrival.payee}")
        )

    return fits
