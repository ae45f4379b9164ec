"""Each row's signed amount, from one signed column, an unsigned one with a direction, or a column for each side."""

from collections.abc import Mapping
from fractions import Fraction

from workings.core.exact import Exact
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import counted, words
from workings.files.cells import CellError, Grid
from workings.savings.inputs import OutflowSign
from workings.savings.readers.tables.body import Body
from workings.savings.readers.tables.layouts import names

BLANKS = frozenset(["", "-", "--", "–", "—"])  # on the unused side of two columns
_DIRECTIONS = {
    **dict.fromkeys(
        names("debit, debet, dr, d, db, dbit, withdrawal, out, outflow, expense, af, soll, s, belastung"), -1
    ),
    **dict.fromkeys(names("credit, kredit, cr, c, k, crdt, deposit, in, inflow, income, bij, haben, h, gutschrift"), 1),
}


def signed_amounts(
    grid: Grid, body: Body, values: Mapping[str, Exact], outflow: OutflowSign | None, remarks: Remarks
) -> list[Exact]:
    """`outflow` is the sign of money out in a lone amount column, if it is known."""
    if "amount" not in body.columns:
        return _from_two_columns(grid, body, values, remarks)
    amounts = [values[cell] for cell in body.columns["amount"]]
    if (directed := _with_directions(grid, body, amounts)) is not None:
        return directed
    if outflow is None and 2 * (positive := sum(amount > 0 for amount in amounts)) > len(amounts):
        remarks.warn(
            "outflow_sign_assumed",
            f"In {grid.name}, {positive:,} of {counted(len(amounts), 'amount')} are positive and were taken as "
            "money in. If they are purchases, as on many card statements, set outflow_sign to positive.",
            [
                file_fix(grid.name, "Positive amounts are purchases", outflow_sign="positive"),
                file_fix(grid.name, "Positive amounts are money in", outflow_sign="negative"),
            ],
        )
    if outflow == "positive":
        amounts = [-amount for amount in amounts]
    if "fee" in body.columns:
        amounts = [amount - values[fee] for amount, fee in zip(amounts, body.columns["fee"], strict=True)]
    return amounts


def _from_two_columns(grid: Grid, body: Body, values: Mapping[str, Exact], remarks: Remarks) -> list[Exact]:
    for number, out, money_in in zip(body.numbers, body.columns["money_out"], body.columns["money_in"], strict=True):
        if out in BLANKS and money_in in BLANKS:
            raise grid.refusal("there is no amount, in or out.", number)
    outs, ins = ([values.get(cell, 0) for cell in body.columns[side]] for side in ("money_out", "money_in"))
    # Some banks sign the money-out column, and some cards the money-in one. In the others, a minus is a reversal.
    lean = sum(out > 0 for out in outs) - sum(out < 0 for out in outs)
    out_factor = 1 if lean < 0 or (not lean and sum(map(Fraction, outs)) < 0) else -1
    in_factor = -1 if any(ins) and max(ins) <= 0 else 1
    if in_factor < 0:
        remarks.note(f"In {grid.name}, every credit is written with a minus, and was taken as money in.")
    return [in_factor * money_in + out_factor * out for out, money_in in zip(outs, ins, strict=True)]


def _with_directions(grid: Grid, body: Body, amounts: list[Exact]) -> list[Exact] | None:
    """None if there is no column of debit and credit, or if the one that might have been holds something else."""
    cells = body.columns.get("direction", [])
    signs = {cell: _DIRECTIONS.get(words(cell), 0) for cell in dict.fromkeys(cells)}
    if not cells or 2 * sum(signs[cell] != 0 for cell in cells) < len(cells):
        return None
    rows = list(zip(cells, amounts, strict=True))
    if any(amount < 0 for amount in amounts):  # already signed, so the directions only show which way round
        agreement = sum(signs[cell] * (1 if amount > 0 else -1) for cell, amount in rows if amount)
        return amounts if agreement >= 0 else [-amount for amount in amounts]
    for cell, sign in signs.items():
        if not sign:
            raise grid.refusal(str(CellError(cell, "is neither debit nor credit.")), body.row_of(cell, "direction"))
    return [signs[cell] * amount for cell, amount in rows]
