"""Notes and warnings on the statements that were chosen: their units, their decimal mark and their basis."""

import re
from collections.abc import Sequence
from math import log

from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.efficiency.items import MAIN_ITEMS
from workings.efficiency.readers.tables.blocks import StatementLine
from workings.efficiency.readers.tables.row_labels import spaced
from workings.efficiency.readers.tables.statement import Statement
from workings.efficiency.readers.tables.units import SCALES, currencies_in
from workings.efficiency.readers.tables.values import scale_of
from workings.files.amounts import mark_choices
from workings.files.currencies import are_mixed

_SCALE_NAMES = {1: "single units"} | {scale: word for word, scale in SCALES.items()}


def settle_units(statements: Sequence[Statement], remarks: Remarks) -> None:
    """A statement that states no scale is given the others', where only that makes their sizes alike."""
    scaled = [each for each in statements if each.rows.amounts.scale]
    for each in scaled:
        if (scale := each.rows.amounts.scale or 1) > 1:
            remarks.note(f"{each.block.grid.name} is in {_scale_name(scale)}; its figures are shown multiplied out.")
    lines = {each: _lines_used(each) for each in statements if not each.rows.amounts.scale}
    unscaled = [
        each
        for each, used in lines.items()
        if not all(map(scale_of, used)) and not any(column.scale for column in each.block.columns)
    ]
    if unscaled and (
        len(unscaled) < len(statements) or any(scale_of(line) for used in lines.values() for line in used)
    ):
        stated = [each for each in statements if each not in unscaled]
        for each in unscaled:
            _assume_scale(each, stated, remarks)


def _assume_scale(statement: Statement, stated: Sequence[Statement], remarks: Remarks) -> None:
    usual = next((each.rows.amounts.scale for each in stated if each.rows.amounts.scale), None) or 1
    own, others = _size(statement), max(map(_size, stated), default=0)
    scale = usual if own and others and abs(log(own * usual / others)) < abs(log(own / others)) else 1
    statement.rows.amounts.scale = scale
    name = statement.block.grid.name
    message = (
        f"{name} states no scale for some amounts, though others have one. They were taken as {_scale_name(scale)}."
    )
    if not any(doubt.message.startswith(message) for doubt in remarks.warnings):
        fixes = [
            file_fix(name, f"Read {name} in {_scale_name(each)}", scale=each)
            for each in sorted({1, 10**3, 10**6, usual})
        ]
        remarks.warn("scale_assumed", f"{message} If they are not, set its scale.", fixes)


def _scale_name(scale: int) -> str:
    return _SCALE_NAMES.get(scale) or f"units of {scale:,}"


def _size(statement: Statement) -> float:
    amounts = statement.rows.amounts
    used = (index for item, choice in statement.choices.items() if item in MAIN_ITEMS for index in choice.options[0])
    return max((abs(value) for index in used for value in amounts.rough(index) if value), default=0) * (
        amounts.scale or 1
    )


def _lines_used(statement: Statement) -> list[StatementLine]:
    chosen = (rows for item, choice in statement.choices.items() if item in MAIN_ITEMS for rows in choice.options)
    return [statement.block.lines[index] for rows in chosen for index in rows]


def remark_on(statements: Sequence[Statement], remarks: Remarks) -> None:
    currencies = {currency for statement in statements for currency in _currencies(statement)}
    if are_mixed(currencies):
        remarks.warn(
            "mixed_currencies",
            f"The statements mention {listed(sorted(map(str.upper, currencies)))}. Nothing was converted.",
        )
    for table in dict.fromkeys(statement.table for statement in statements):
        name = table.grid.name
        if table.mark.mark == "," and table.mark.basis != "proven":  # 1,250 is nearly always whole; 1.250 may not be
            remarks.warn(
                "decimal_mark_assumed",
                f"In {name}, a point was read as grouping thousands. If 1.250 is a fraction there, "
                "set decimal_mark to '.'.",
                [file_fix(name, label, **options) for label, options in mark_choices("1.250").items()],
            )
    for statement in statements:
        block = statement.block
        payables = statement.choices["payables"].options[0] if "payables" in statement.choices else ()
        if any(re.search("accru|other", block.lines[index].label[:200], re.I) for index in payables[:1]):
            remarks.note(f"Payables in {block.grid.name} include more than suppliers' bills, which lengthens DPO.")
        if any("cash basis" in spaced(text) for text in block.captions):
            remarks.warn(
                "cash_basis", f"{block.grid.name} is on the cash basis, which leaves out unpaid invoices and bills."
            )


def _currencies(statement: Statement) -> set[str]:
    block = statement.block
    periods = [column for column in block.columns if column.heading]
    cells = (
        cell
        for line in _lines_used(statement)
        for cell in (line.cells if len(periods) == len(block.columns) else block.period_cells(line))
    )
    return (
        currencies_in(cells)
        or {column.currency for column in periods if column.currency}
        or currencies_in(block.captions)
    )
