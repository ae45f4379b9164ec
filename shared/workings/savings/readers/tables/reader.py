"""Each table of transactions in a file becomes a reading, whose amounts its balances have tested."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import filterfalse, pairwise, zip_longest

from workings.core.decision import Candidate, Clue, Evidence
from workings.core.errors import InvalidInput
from workings.core.exact import Exact
from workings.core.fields import DecimalMark
from workings.core.remarks import Remarks, file_fix, skip_fix
from workings.core.wording import fold, key_of
from workings.files.amounts import read_thousandths
from workings.files.cells import CellError
from workings.files.columns.finder import NoHeader, find_header
from workings.files.columns.header import Header, header_on
from workings.files.columns.table import Table, rows_were
from workings.files.columns.vocabulary import BLANKS, Vocabulary
from workings.files.currencies import CODE, are_mixed, is_currency
from workings.files.grids import Allowance, File, Grid
from workings.files.kinds import misplaced
from workings.files.tables import read_grids
from workings.savings.inputs import ExportSettings
from workings.savings.ledger import Account, Reading
from workings.savings.readers.balances import Balances, Checks, check_each_account, check_steps, signs_from, usual_sign
from workings.savings.readers.context import ExportContext, either_sign
from workings.savings.readers.tables.columns import MONEY, SIDES, propose_amounts, refined
from workings.savings.readers.tables.layouts import Layout, layouts, split_into_legs
from workings.savings.readers.tables.lines import accounts_of, lines_of, without_parents
from workings.savings.readers.tables.rows import ROWS_OF_TITLE, sort_rows, stated_balances, warn_of_undone
from workings.savings.readers.tables.signs import SignReader
from workings.savings.readers.wording import has_part

_FEWEST_HEADINGS = 3
_FIGURE = re.compile(r"\d\d")  # every record has one, if only in its date
_FITS_BALANCE = Clue(Evidence.PATTERN, "its balance rises and falls with them")


def read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    """Yield the tables. A hidden sheet is often an old copy, so it is read only if asked for, or if it is the only."""
    if elsewhere := misplaced(file, [], "ledger", code="not_a_table"):
        raise elsewhere
    sheets, has_ledger = sorted(read_grids(file, context.allowance), key=lambda grid: grid.hidden), False
    known = layouts()  # asked for once, since two threads that start together each build their own
    for grid in (part for sheet in sheets for part in tables_in(sheet, context.allowance)):
        settings, remarks, name = context.settings(file, grid.name), Remarks(), grid.name
        headings = set(map(key_of, next(filter(None, grid.rows))))
        is_plan = "month" in headings and headings & {"assigned", "budgeted"}  # YNAB's, beside its register
        if settings.skip or is_plan:
            why = "as asked" if settings.skip else "as it has budgets. Transactions are in the Register"
            context.remarks.note(f"{name} was left out, {why}.")
            continue
        if isinstance(header := _header_of(grid, list(known), settings, remarks), InvalidInput):
            yield header.offering(skip_fix(name))
            continue
        if grid.hidden and has_ledger and settings.skip is None:
            context.remarks.warnings.append(grid.left_hidden())
            continue
        layout, has_ledger = known[header.vocabulary], has_ledger or not grid.hidden
        table = Table(grid, refined(header, is_statement=layout.is_statement), settings, remarks)
        yield _TableReader(table, layout, settings, context).reading()


def _header_of(
    grid: Grid, known: list[Vocabulary], settings: ExportSettings, remarks: Remarks
) -> Header | InvalidInput:
    """Return a ledger's header, or why this is none. A list of invoices has dates and amounts too."""
    elsewhere = None if settings.columns else misplaced(grid.file, [grid], "ledger")
    try:
        header = find_header(grid, known, settings.columns, remarks, propose_amounts)
    except NoHeader as refusal:
        return elsewhere or refusal
    if not elsewhere or header.vocabulary.signature or settings.skip is False:
        return header
    return elsewhere.offering(file_fix(grid.name, "It is a bank's file", skip=False))


def tables_in(grid: Grid, allowance: Allowance) -> Iterator[Grid]:
    """Yield a grid's tables, since some banks put each account's under the last. Their rows keep their numbers."""
    starts, last_headings, last_at = [0], list[str](), 0
    for at in [at for at, row in enumerate(grid.rows) if not _FIGURE.search("".join(row))]:
        headings = list(filter(None, grid.rows[at]))
        is_new = len(headings) >= _FEWEST_HEADINGS and headings != last_headings
        if is_new and header_on(grid, at + 1, grid.rows[at], list(layouts())):
            if last_headings and at > last_at + 1:
                allowance.take(grid.file, files=1)
                titles = range(max(last_at + 2, at - ROWS_OF_TITLE - 1), at)
                starts.append(next((each for each in titles if not grid.rows[each]), at))
            last_headings, last_at = headings, at
    for number, (start, end) in enumerate(pairwise([*starts, len(grid.rows)]), 1):
        part, more = grid._replace(rows=[[]] * start + grid.rows[start:end]), f", table {number}" if start else ""
        renamed = grid.file._replace(name=grid.file.name + more)
        yield part._replace(sheet=grid.sheet + more) if grid.sheet else part._replace(file=renamed)


class _TableReader:
    def __init__(self, table: Table, layout: Layout, settings: ExportSettings, context: ExportContext) -> None:
        self._table, self._layout, self._settings, self._context = table, layout, settings, context
        banks_sign = context.banks_outflow_sign if layout.is_statement else None
        self._outflow_sign = settings.outflow_sign or banks_sign or layout.outflow_sign
        if context.banks_outflow_sign == "positive" and not (banks_sign or settings.outflow_sign):
            table.remarks.note(f"{table.grid.name} is a {layout.name} export, so banks' sign was not applied.")
        self._asides = sort_rows(table, layout)
        if layout.sides:
            split_into_legs(table, layout, context.names)
        self._name, self._columns = table.grid.name, table.header.columns
        cells = set(table.cells("currency")) - {""}  # a code that we do not know must not pass for the file's own
        self._codes = {x: fold(x) for x in cells if is_currency(fold(x)) or CODE.fullmatch(x)}
        money = [name for name in (*MONEY, "fee") if name in self._columns]
        values = table.amounts(*money, currencies=self._codes.values(), clues=self._mark_clues)
        if layout.sides:  # which give the direction, whatever the signs
            values = [[each and max(each, -each) for each in column] for column in values]
        self._money = dict(zip(money, values, strict=True))
        is_unproven = table.figures.mark.evidence is Evidence.DEFAULT or table.figures.regrouped
        self._balances = self._read_balances(None if is_unproven else table.figures.mark.choice)

    def reading(self) -> Reading:
        table, layout = self._table, self._layout
        days = self._context.days_of(table, is_in_order=bool(self._balances))
        newest_first = bool(days and days[0] and days[-1] and days[0] > days[-1])
        amounts, is_settled = self._signed(newest_first)
        accounts, unnamed = accounts_of(table, layout, self._context.names, self._settings.account)
        currencies = self._currencies(amounts)
        side = self._check(amounts, accounts, currencies, newest_first)
        if side < 0 and not is_settled and usual_sign(amounts) > 0:
            amounts, is_settled, side = [-amount for amount in amounts], True, 1
            table.remarks.note(f"In {self._name}, the balance shows that positive amounts are money out.")
        if not side:  # or the balances show that the money moved
            warn_of_undone(table, amounts)
        lines = lines_of(table, layout, self._context.names, days, accounts, amounts)
        balances = [x and side * x for x in self._balances] if side else []
        for line, *rest in zip_longest(lines, currencies, table.cells("merchant_code"), balances):
            line.currency, line.merchant_code, line.balance = rest
        may_have_splits = (
            self._columns.keys() & {"category", "split"} and not side and layout.transfer_payee != "prefixed"
        )
        how = {"date_order": table.date_order, "decimal_mark": table.figures.mark.choice}
        return Reading(
            name=self._name,
            lines=without_parents(table, lines) if may_have_splits else lines,
            remarks=table.remarks,
            layout=layout.name,
            marks_transfers=bool(layout.transfer_payee),
            is_statement=layout.is_statement,
            unnamed_account=unnamed,
            summary={**how, "columns": table.header.as_option()},
            headings=tuple(table.header.cells),
            settings=self._context.banks_settings if layout.is_statement else {},
            signs=self._open_signs(is_settled, side),
            may_be_card=self._outflow_sign == "positive" or side < 0 or usual_sign(self._money.get("money_in", ())) < 0,
        )

    def _read_balances(self, mark: DecimalMark | None) -> Balances:
        """Return the balances, or none if they cannot be read: such a column proves nothing, and spoils nothing."""
        cells = self._table.cells("balance")
        both_ways = (lambda _: ()) if self._table.figures.regrouped else None  # if the amounts use the mark so
        with suppress(CellError):
            values = read_thousandths(filterfalse(BLANKS.__contains__, cells), mark, more=both_ways).values
            return list(map(values.get, cells)) if any(values.values()) else []
        return []

    def _mark_clues(self, mark: DecimalMark) -> list[Clue]:
        """Return what the balances say of a decimal mark: whether they can be read with it, and then add up."""
        if not (balances := self._read_balances(mark)):
            return [Clue(Evidence.FORMAT, supports=False)]
        cells = list(map(max, zip(*map(self._table.cells, MONEY), strict=True)))
        values = read_thousandths(filterfalse(BLANKS.__contains__, cells), mark).values
        sizes = [max(value := values.get(cell, 0), -value) for cell in cells]
        return [Clue(Evidence.ARITHMETIC)] if signs_from(sizes, balances) else []

    def _signed(self, newest_first: bool) -> tuple[list[Exact], bool]:
        """Return the amounts with their signs and fees, and whether anything says which way round the signs are."""
        balances = self._balances if self._settings.check_balances is not False else []
        reader = SignReader(self._table, balances, newest_first, self._outflow_sign, self._settings.outflow_word or "")
        money = {name: [value or 0 for value in values] for name, values in self._money.items()}
        if "amount" in money:
            shown = reader.from_one_column(money["amount"])
        else:
            shown = reader.from_sides(*(money.get(side) or [0] * len(self._table.rows) for side in SIDES))
        signed = shown or [-x if self._outflow_sign == "positive" else x for x in money.get("amount", ())]
        chosen, heading = set(self._settings.columns or ()), self._table.header.cells[self._columns.get("amount", 0)]
        is_net = chosen.intersection(MONEY) or has_part("net", heading)
        is_gross = self._layout.charges_fees or "fee" in chosen or has_part("gross", heading)
        are_on_top = True if is_gross else False if is_net else None
        return reader.with_fees(signed, money.get("fee", ()), are_on_top), bool(shown or self._outflow_sign)

    def _currencies(self, amounts: Sequence[Exact]) -> list[str]:
        """Return each row's currency: that of its column, the sign beside its amount, or the only one in the file."""
        table = self._table
        if not (self._codes and are_mixed(table.figures.currencies)):
            return table.written_currencies(*self._money)
        if self._balances and check_steps(amounts, self._balances).is_whole:
            return [""] * len(amounts)  # one balance runs through them all, so the column is of some other amount
        return [self._codes.get(cell, "") for cell in table.cells("currency")]

    def _check(self, amounts: list[Exact], accounts: list[Account], currencies: list[str], newest_first: bool) -> int:
        """Report the checks. Return 1 if the balances follow the amounts, -1 if they move against them, else 0."""
        table, side, proven = self._table, 0, range(0)
        checks = Checks(table.remarks, self._name, amounts, self._settings.check_balances is False)
        if self._balances:
            steps = check_each_account(amounts, self._balances, zip(accounts, currencies, strict=True), newest_first)
            checks.running(steps, table.numbers)
            # A balance that stands before its row's amount looks like an opposite one in the other order.
            side = steps.is_proof * (-1 if steps.is_opposite and steps.newest_first == newest_first else 1)
            known = [place for place, balance in enumerate(self._balances) if balance is not None]
            if steps.is_whole and len(set(accounts)) < 2:  # the oldest row has no step
                proven = range(known[0] + (not steps.newest_first), known[-1] + (not steps.newest_first))
        if closing := stated_balances(table, self._asides, sum(amounts)):
            opposite = closing._replace(moved=-closing.moved)
            checks.closing([opposite if opposite.agrees else closing])
            if closing.agrees or opposite.agrees:
                side, proven = (side or 1) if closing.agrees else -1, range(len(amounts))
        self._refuse_empty_amounts(amounts, proven)
        return side

    def _refuse_empty_amounts(self, amounts: Sequence[Exact], proven: range) -> None:
        """Refuse a row with no amount, unless it is among those whose amounts the balances confirm."""
        table, columns = self._table, [values for name, values in self._money.items() if name != "fee"]
        places = [at for at, amount in enumerate(amounts) if not amount and all(x[at] is None for x in columns)]
        if rows := [table.numbers[at] for at in places if at not in proven]:
            reason = "there is no amount, in or out." if columns[1:] else "an empty cell is not an amount."
            raise table.refusal(reason, rows, suggested=4 * len(rows) <= len(amounts))
        if rows := [table.numbers[at] for at in places]:
            table.remarks.note(f"In {self._name}, {rows_were(rows)} without an amount, and the balance needs none.")

    def _open_signs(self, is_settled: bool, side: int) -> list[Candidate[int]]:
        """Return both readings, if nothing settles the sign. Two columns with no headings may be either way round."""
        header, clues = self._table.header, [_FITS_BALANCE] if side > 0 else []
        if not header.is_guess or self._settings.outflow_sign or not self._columns.keys() >= {*SIDES}:
            return [] if is_settled or side < 0 else either_sign(self._name, clues)
        if side <= 0 and (any(header.cells) or usual_sign(self._money["money_out"]) > 0):
            return []
        kept = header.as_option()
        swapped = kept | {"money_out": kept["money_in"], "money_in": kept["money_out"]}
        return either_sign(self._name, clues, {"columns": kept}, {"columns": swapped})
