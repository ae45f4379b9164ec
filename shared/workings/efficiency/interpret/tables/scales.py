"""Settles the units of a company's statements: their scales, their currency and their decimal mark."""

from collections.abc import Sequence
from math import log

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed, number
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.readers.tables.amounts import scale_of
from workings.efficiency.readers.tables.units import SCALES, currencies_in
from workings.files.amounts import mark_choices
from workings.files.currencies import are_mixed

_SCALE_NAMES = {1: "single units"} | {scale: word for word, scale in SCALES.items()}


def settle_units(statements: Sequence[Statement], remarks: Remarks) -> None:
    _settle_scales(statements, remarks)
    currencies = {currency for statement in statements for currency in _currencies(statement)}
    if are_mixed(currencies):
        message = f"The statements mention {listed(sorted(map(str.upper, currencies)))}. Nothing was converted."
        remarks.warn("mixed_currencies", message, kind="open")
    for table in dict.fromkeys(statement.table for statement in statements):
        if table.mark.choice == ",":  # 1,250 is nearly always whole; 1.250 may not be
            name = table.grid.name
            fixes = [file_fix(name, label, **options) for label, options in mark_choices("1.250").items()]
            found = table.mark.warnings("decimal_mark_assumed", f"In {name}, a point was read as grouping thousands.")
            remarks.warnings += [warning._replace(fixes=fixes, kind="assumed") for warning in found]


def _settle_scales(statements: Sequence[Statement], remarks: Remarks) -> None:
    """Give a statement that states no scale the others', where only that makes their sizes alike."""
    for each in statements:
        if (scale := each.amounts.scale or 1) > 1:
            remarks.note(f"{each.block.grid.name} is in {_scale_name(scale)}; its figures are shown multiplied out.")
    rows = {each: [scale_of(each.block.rows[at]) for at in each.main_rows] for each in statements}
    stated = [
        each
        for each in statements
        if each.amounts.scale or all(rows[each]) or any(column.scale for column in each.block.columns)
    ]
    if stated or any(map(any, rows.values())):
        found = {each.block.grid.name: _assume_scale(each, stated) for each in statements if each not in stated}
        for name, decision in found.items():
            message = f"{name} states no scale for some amounts, though others have one."
            remarks.warnings += decision.warnings(
                "scale_assumed", f"{message} They were taken as {_scale_name(decision.choice)}."
            )


def _assume_scale(statement: Statement, stated: Sequence[Statement]) -> Decision[int]:
    usual = next(filter(None, (each.amounts.scale for each in stated)), 1)
    own, others, name = _size(statement), max(map(_size, stated), default=0), statement.block.grid.name
    nearest = min((1, usual), key=lambda scale: abs(log(own * scale / others))) if own and others else None
    decision = Decision(
        Candidate(
            scale,
            [Clue(Evidence.PATTERN, supports=scale == nearest)],
            file_fix(name, f"Read {name} in {_scale_name(scale)}", scale=scale),
        )
        for scale in sorted({1, 10**3, 10**6, usual})
    )
    statement.amounts.scale = decision.choice
    return decision


def _scale_name(scale: int) -> str:
    return _SCALE_NAMES.get(scale) or f"units of {number(scale)}"


def _size(statement: Statement) -> float:
    amounts = statement.amounts
    values = (abs(value) for index in statement.main_rows for value in amounts.rough(index) if value)
    return max(values, default=0) * (amounts.scale or 1)


def _currencies(statement: Statement) -> set[str]:
    block = statement.block
    cells = (cell for index in statement.main_rows for cell in block.period_cells(block.rows[index]))
    return (
        currencies_in(cells)
        or {column.currency for column in block.columns if column.heading and column.currency}
        or currencies_in(block.captions)
    )
