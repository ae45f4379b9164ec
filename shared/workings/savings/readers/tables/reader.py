"""Reads each table of transactions in a file."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.files.amounts import mark_warnings
from workings.files.archives import File
from workings.files.cells import CellError, Grid
from workings.files.dates import Dates
from workings.files.tables import read_grids
from workings.savings.inputs import ExportSettings, OutflowSign
from workings.savings.ledger import AssumedSign, Reading
from workings.savings.readers.balances import report_closing, report_running
from workings.savings.readers.context import (
    SIGN_OPTIONS,
    ExportContext,
    left_out,
    rows_were,
    warn_of_pending,
)
from workings.savings.readers.directions import usual_sign
from workings.savings.readers.tables.balance_rows import stated_balances
from workings.savings.readers.tables.body import BLANKS, Body, leave_out, read_body
from workings.savings.readers.tables.figures import TableFigures, read_figures
from workings.savings.readers.tables.header import ROWS_SAMPLED, Header, is_ynab_plan
from workings.savings.readers.tables.headings import MONEY
from workings.savings.readers.tables.lines import accounts_of, lines_of
from workings.savings.readers.tables.mapping import as_option, map_columns
from workings.savings.readers.tables.proof import Proof, dates_by_balance, prove, unambiguous_dates
from workings.savings.readers.tables.sections import table_from
from workings.savings.readers.tables.signs import Signed, SignReader
from workings.savings.readers.tables.special_lines import dated_totals


def read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    """A hidden sheet is often an old copy, so it is read only if asked for, or if no other has transactions."""
    has_ledger = False
    for grid in sorted(read_grids(file, context.allowance), key=lambda grid: grid.hidden):
        for part in _read_tables(grid, context, skips_hidden=has_ledger):
            has_ledger = has_ledger or (isinstance(part, Reading) and not grid.hidden)
            yield part


def _read_tables(whole: Grid, context: ExportContext, *, skips_hidden: bool) -> Iterator[Reading | InvalidInput]:
    """Some banks put each account's table under the last, with other columns."""
    grid = whole
    for number in count(2):
        settings, remarks = context.settings(whole.file, grid.name), Remarks()
        if settings.skip:
            return context.remarks.note(f"{grid.name} was left out, as file_options says.")
        if is_ynab_plan(grid):
            return context.remarks.note(
                f"{grid.name} has budgets, not transactions, and was not used. Only a Register is."
            )
        if isinstance(header := map_columns(grid, settings.columns or {}, remarks), InvalidInput):
            yield left_out(header, grid.name)
            return
        if grid.hidden and skips_hidden and settings.skip is None:
            return _warn_of_hidden(grid, context.remarks)
        body = read_body(grid, header, frozenset(settings.skip_rows or ()))
        yield _TableReader(grid, header, body, settings, remarks).reading(context)
        if not body.next_table:
            return
        context.allowance.take(whole.file, files=1)
        grid = table_from(whole, body.next_table, number)


def _warn_of_hidden(grid: Grid, remarks: Remarks) -> None:
    remarks.warn(
        "file_left_out",
        f"Not used: {grid.name} has transactions, but it is a hidden sheet.",
        [file_fix(grid.name, "Count the hidden sheet", skip=False), file_fix(grid.name, "Leave it out", skip=True)],
    )


class _TableReader:
    def __init__(self, grid: Grid, header: Header, body: Body, settings: ExportSettings, remarks: Remarks) -> None:
        self._grid, self._header, self._settings, self._remarks = grid, header, settings, remarks
        self._body = body
        self._signs = SignReader(grid, header, self._body, settings, remarks)
        if header.layout.is_statement:
            self._body.skip(dated_totals(self._body))

    def reading(self, context: ExportContext) -> Reading:
        grid, body, layout, outflow = self._grid, self._body, self._header.layout, self._outflow(context)
        figures = read_figures(grid, self._header, body, self._settings)
        self._remarks.warnings += mark_warnings(grid.name, figures.amounts)
        dates = unambiguous_dates(grid, self._header, body, self._settings.date_order)
        signed = self._signs.signed(figures, outflow, _is_newest_first(body, dates))
        proof = self._proof(signed.amounts, figures, _is_newest_first(body, dates))
        if isinstance(dates, CellError):
            dates = dates_by_balance(grid, body, dates, proof.running)
        may_be_card = outflow == "positive" or proof.is_opposite or signed.has_negative_credits
        if not signed.is_settled and proof.is_opposite and usual_sign(signed.amounts) > 0:
            signed = Signed([-amount for amount in signed.amounts])
            self._remarks.note(f"In {grid.name}, the balance shows that positive amounts are money out.")
        accounts, unnamed = accounts_of(context.names, grid, body, layout, self._settings.account)
        days = map(dates.values.__getitem__, body.columns["date"])
        self._report(proof)
        return Reading(
            name=grid.name,
            lines=lines_of(grid, body, layout, context.names, accounts, days, signed.amounts, figures.currencies),
            remarks=self._remarks,
            layout=layout.name,
            marks_transfers=bool(layout.transfer_payee),
            implies_roles=bool(layout.transfer_payee),
            is_statement=layout.is_statement,
            currencies=figures.amounts.currencies,
            unnamed_account=unnamed,
            summary=self._summary(dates, figures),
            headings=tuple(self._header.cells),
            assumed_sign=self._assumed_sign(signed, proof),
            may_be_card=may_be_card,
        )

    def _outflow(self, context: ExportContext) -> OutflowSign | None:
        layout, own = self._header.layout, self._settings.outflow_sign
        if context.banks_outflow_sign == "positive" and not layout.is_statement and not own:
            self._remarks.note(
                f"{self._grid.name} is a {layout.name} export, so the outflow_sign for bank files was not applied."
            )
        return own or (context.banks_outflow_sign if layout.is_statement else None) or layout.outflow_sign

    def _proof(self, amounts: list[Exact], figures: TableFigures, newest_first: bool) -> Proof:
        """A row with no amount is refused, unless the balances add up without one."""
        grid, header, body, stated = self._grid, self._header, self._body, None
        if self._settings.check_balances is not False:
            rows = [*range(1, header.row), *body.skipped[:200], *body.skipped[200:][-200:]]
            stated = stated_balances(grid, header, rows, figures.amounts.mark.choice)
        proof = prove(amounts, body, figures, stated, newest_first)
        money = [body.columns[name] for name in MONEY if name in body.columns and name != "fee"]
        places = [at for at, amount in enumerate(amounts) if not amount and all(c[at] in BLANKS for c in money)]
        if empty := [body.numbers[at] for at in places if at not in proof.proven_rows]:
            reason = "there is no amount, in or out." if len(money) > 1 else "an empty cell is not an amount."
            is_rare = 4 * len(empty) <= len(amounts)
            raise grid.refusal(
                reason, empty[0], fixes=leave_out(grid, empty, self._settings.skip_rows or (), suggested=is_rare)
            )
        if empty := [body.numbers[at] for at in places]:
            self._remarks.note(f"In {grid.name}, {rows_were(empty)} without an amount, and the balance needs none.")
        return proof

    def _assumed_sign(self, signed: Signed, proof: Proof) -> AssumedSign | None:
        columns = self._header.columns
        if columns.keys() >= {"money_out", "money_in"} and self._sides_may_be_swapped(proof):
            swapped = {**columns, "money_out": columns["money_in"], "money_in": columns["money_out"]}
            kept = {"columns": as_option(columns), "outflow_sign": "negative"}
            return AssumedSign({"columns": as_option(swapped)}, kept, fits_balance=proof.holds)
        if signed.is_settled or proof.is_opposite:
            return None
        others = (
            self._signs.other_directions(signed.amounts)
            if min(signed.amounts, default=0) >= 0 and not proof.holds
            else []
        )
        return SIGN_OPTIONS._replace(fits_balance=proof.holds, by_marks=others)

    def _sides_may_be_swapped(self, proof: Proof) -> bool:
        """With no headings, the balance may be what is owed, and the column of minus signs a card's payments."""
        if self._header.is_guess and proof.holds:
            return True
        has_minus = any(cell.startswith("-") for cell in self._body.columns["money_out"][:ROWS_SAMPLED])
        return has_minus and not any(self._header.cells) and not self._settings.outflow_sign

    def _summary(self, dates: Dates, figures: TableFigures) -> dict[str, Any]:
        columns = as_option(self._header.columns)
        return {"date_order": dates.order, "decimal_mark": figures.amounts.mark.choice, "columns": columns}

    def _report(self, proof: Proof) -> None:
        name, body, remarks = self._grid.name, self._body, self._remarks
        if proof.running:
            report_running(remarks, name, proof.running, body.numbers)
        report_closing(remarks, name, [proof.closing] if proof.closing else [])
        warn_of_pending(remarks, name, body.pending)
        if body.skipped:
            remarks.note(f"In {name}, {rows_were(body.skipped)} left out as headings, totals or balances.")
        if self._settings.skip_rows:
            remarks.note(f"In {name}, {rows_were(set(self._settings.skip_rows))} left out, as file_options says.")
        if body.undated:
            remarks.note(f"In {name}, {rows_were(body.undated)} without a date, and took the one above.")
        if body.rejoined:
            remarks.note(f"In {name}, {rows_were(body.rejoined)} too long, and read as having a separator in a text.")
        if self._grid.note:
            remarks.note(self._grid.note)


def _is_newest_first(body: Body, dates: Dates | CellError) -> bool:
    cells = body.columns["date"]
    return isinstance(dates, Dates) and bool(cells) and dates.values[cells[0]] > dates.values[cells[-1]]
