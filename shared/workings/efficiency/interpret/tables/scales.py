"""Settles the units of a company's statements: their scales, their currency and their decimal mark."""

from collections.abc import Sequence
from math import log

from workings.core.remarks import Fix, Remarks, file_fix
from workings.core.wording import listed, number
from workings.efficiency.interpret.tables.statement import Statement
from workings.efficiency.items import AT_A_DATE, MAIN_ITEMS
from workings.efficiency.readers.tables.amounts import scale_of
from workings.efficiency.readers.tables.units import SCALES, currencies_in
from workings.efficiency.sentences import note, refusal, warn
from workings.files.amounts import mark_choices
from workings.files.currencies import are_mixed

_FAR = 300  # times; no firm's sales and balances differ so much
_MOST_OWED = 10  # periods of sales, in receivables
_SCALE_NAMES = {1: "single units"} | {scale: word for word, scale in SCALES.items()}


def settle_units(statements: Sequence[Statement], remarks: Remarks) -> None:
    currencies = {currency: each.name for each in statements for currency in _currencies(each)}
    if are_mixed(set(currencies)):
        files = {each.block.grid.name: None for each in statements}
        options = {it: [{"file": file, "currency": it} for file in files] for it in sorted(map(str.upper, currencies))}
        fixes = [Fix(f"All the amounts are really in {it}", add={"file_options": own}) for it, own in options.items()]
        found = listed([f"{currency.upper()} in {name}" for currency, name in currencies.items()])
        raise refusal("mixed_currencies", fixes, found=found)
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
    reference = stated or _in_smaller_units(statements)
    for each in statements if reference or any(map(any, rows.values())) else ():
        if each not in reference:
            _assume_scale(each, reference, remarks)


def _in_smaller_units(statements: Sequence[Statement]) -> list[Statement]:
    """Return the balance sheets or the income statements, if no firm could have them so much larger than the others."""
    flows = [each for each in statements if (MAIN_ITEMS & AT_A_DATE).isdisjoint(each.choices)]
    sheets = [each for each in statements if (MAIN_ITEMS - AT_A_DATE).isdisjoint(each.choices)]
    sales = max((it or 0 for each in flows for it in each.rough_values("revenue")), default=0)
    owed = max((it or 0 for each in sheets for it in each.rough_values("receivables")), default=0)
    if owed > _MOST_OWED * sales > 0:
        return sheets
    return flows if sales > _FAR * max(map(_size, sheets), default=0) > 0 else []


def _assume_scale(statement: Statement, reference: Sequence[Statement], remarks: Remarks) -> None:
    """Take single units or the others' scale if either makes the sizes alike. Any other is only a guess."""
    usual, name = next(filter(None, (each.amounts.scale for each in reference)), None), statement.block.grid.name
    own, others = _size(statement), max(map(_size, reference), default=0)
    apart = {at: abs(log(own * at / others)) if own and others else 0 for at in sorted({1, 10**3, 10**6, usual or 1})}
    likely = [at for at in (1, usual) if usual and at and own and apart[at] < log(_FAR)]
    scale = min(likely or [at for at in apart if at > 1 or not others], key=apart.__getitem__)
    if reference and all(each.block.table.settings.scale for each in reference) and (scale == 1 or not likely):
        return  # the caller has set the files' scales against each other
    statement.amounts.scale = scale
    fixes = [file_fix(name, f"Read {name} in {_scale_name(at)}", scale=at) for at in apart if at != scale or not likely]
    warn(remarks, "scale_assumed" if likely else "scale_guessed", fixes, file=name, scale=_scale_name(scale))


def _scale_name(scale: int) -> str:
    return _SCALE_NAMES.get(scale) or f"units of {number(scale)}"


def _size(statement: Statement) -> float:
    values = (abs(value) for index in statement.main_rows for value in statement.amounts.rough(index) if value)
    return max(values, default=0) * (statement.amounts.scale or 1)


def _currencies(statement: Statement) -> set[str]:
    if given := (block := statement.block).table.settings.currency:
        return {given.casefold()}
    in_cells = currencies_in(cell for index in statement.main_rows for cell in block.period_cells(block.rows[index]))
    in_headings = {column.currency for column in block.columns if column.heading and column.currency}
    in_titles = currencies_in(block.captions)  # several may only explain a translation
    return in_cells or in_headings or (set() if are_mixed(in_titles) else in_titles)
