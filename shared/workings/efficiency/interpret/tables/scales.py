"""Settles the units of a company's statements: their scales, their currency and their decimal mark."""

from collections.abc import Sequence
from math import log

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.readers.tables.amounts import scale_of
from workings.efficiency.readers.tables.units import SCALES, currencies_in
from workings.efficiency.sentences import note, refusal, warn
from workings.files.amounts import mark_choices
from workings.files.currencies import are_mixed

_SCALE_NAMES = {1: "single units"} | {scale: word for word, scale in SCALES.items()}


def settle_units(statements: Sequence[Statement], remarks: Remarks) -> None:
    currencies = {currency: each.name for each in statements for currency in _currencies(each)}
    if are_mixed(set(currencies)):
        raise refusal(
            "mixed_currencies", found=listed([f"{it.upper()} in {at}" for it, at in sorted(currencies.items())])
        )
    _settle_scales(statements, remarks)
    for table in dict.fromkeys(each.block.table for each in statements):
        if table.mark.choice == "," and not table.mark.is_proven:  # 1,250 is nearly always whole; 1.250 may not be
            fixes = [file_fix(table.grid.name, label, **options) for label, options in mark_choices("1.250").items()]
            warn(remarks, "decimal_mark_assumed", fixes, file=table.grid.name)


def _settle_scales(statements: Sequence[Statement], remarks: Remarks) -> None:
    """Give a statement that states no scale the others', where only that makes their sizes alike."""
    rows = {each: [scale_of(each.block.rows[at]) for at in each.main_rows] for each in statements}
    stated = [it for it in statements if it.amounts.scale or all(rows[it]) or any(at.scale for at in it.block.columns)]
    for each in stated:
        if (scale := each.amounts.scale or 1) > 1:
            note(remarks, "scale", file=each.block.grid.name, scale=_scale_name(scale))
    unstated = [each for each in statements if each not in stated and (stated or any(map(any, rows.values())))]
    for name, decision in {each.block.grid.name: _assume_scale(each, stated) for each in unstated}.items():
        message = f"{name} states no scale for some amounts, and they were taken as {_scale_name(decision.choice)}."
        remarks.warnings += decision.warnings("scale_assumed", message)


def _assume_scale(statement: Statement, stated: Sequence[Statement]) -> Decision[int]:
    usual = next(filter(None, (each.amounts.scale for each in stated)), 1)
    own, others, name = _size(statement), max(map(_size, stated), default=0), statement.block.grid.name
    nearest = min((1, usual), key=lambda scale: abs(log(own * scale / others))) if own and others else None
    fixes = {
        at: file_fix(name, f"Read {name} in {_scale_name(at)}", scale=at) for at in sorted({1, 10**3, 10**6, usual})
    }
    decision = Decision(Candidate(at, [Clue(Evidence.PATTERN, supports=at == nearest)], fixes[at]) for at in fixes)
    statement.amounts.scale = decision.choice
    return decision


def _scale_name(scale: int) -> str:
    return _SCALE_NAMES.get(scale) or f"units of {scale:,}"


def _size(statement: Statement) -> float:
    values = (abs(value) for index in statement.main_rows for value in statement.amounts.rough(index) if value)
    return max(values, default=0) * (statement.amounts.scale or 1)


def _currencies(statement: Statement) -> set[str]:
    block = statement.block
    in_cells = currencies_in(cell for index in statement.main_rows for cell in block.period_cells(block.rows[index]))
    in_headings = {column.currency for column in block.columns if column.heading and column.currency}
    in_titles = currencies_in(block.captions)  # several may only explain a translation
    return in_cells or in_headings or (set() if are_mixed(in_titles) else in_titles)
