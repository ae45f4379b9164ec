"""Notes and warnings on the statements that were chosen: their units, their basis and their rows."""

import re

from workings.core.remarks import Remarks
from workings.core.wording import listed, quoted
from workings.efficiency.items import ITEMS, STATEMENT_ITEMS
from workings.efficiency.readers.tables.choice import Statement
from workings.efficiency.readers.tables.row_labels import fit_of, spaced
from workings.efficiency.readers.tables.units import SCALES, currencies_in
from workings.efficiency.readers.tables.values import scale_of
from workings.files.currencies import are_mixed

_SURELY_NET_TIERS = 3  # of the labels for net_fixed_assets


def remark_on(statements: list[Statement], remarks: Remarks) -> None:
    _remark_on_units(statements, remarks)
    _suggest_rows(statements, remarks)
    for statement in statements:
        _remark_on_lines(statement, remarks)


def _suggest_rows(statements: list[Statement], remarks: Remarks) -> None:
    found = {item for statement in statements for item in statement.choices}
    lines = [line for each in statements if each.choices.keys() - {"operating_cash_flow"} for line in each.block.lines]
    labels = {line.label[:80]: spaced(line.label) for line in lines[:500] if any(line.cells) and not fit_of(line.label)}
    for item, stem in ((name, item.stem) for name, item in STATEMENT_ITEMS.items() if item.stem):
        if item not in found and (like := [quoted(label) for label in labels if re.search(stem, labels[label])]):
            remarks.note(f"No row was taken as {item}. If {listed(like, 'or', at_most=3)} is it, name that in rows.")


def _remark_on_units(statements: list[Statement], remarks: Remarks) -> None:
    names = {scale: word for word, scale in SCALES.items()}
    for block, _, _, scale, _ in statements:
        if scale:
            remarks.note(f"{block.grid.name} is in {names[scale]}; its figures are shown multiplied out.")
    scaled = {
        (statement.block.grid.name, bool(statement.scale or scale_of(line)))
        for statement in statements
        for item, choices in statement.choices.items()
        for line, _ in choices
        if item in ITEMS
    }
    unscaled = sorted(name for name, is_scaled in scaled if not is_scaled)
    if 0 < len(unscaled) < len(scaled):
        remarks.warn(
            "scale_assumed",
            f"Only some amounts have a stated scale. The others, in {listed(unscaled, at_most=4)}, were taken "
            "as single units. If they are not, add a title such as 'In thousands'.",
        )
    currencies = {currency for statement in statements for currency in _currencies(statement)}
    if are_mixed(currencies):
        names_found = listed(sorted(map(str.upper, currencies)))
        remarks.warn("mixed_currencies", f"The statements mention {names_found}. Nothing was converted.")


def _currencies(statement: Statement) -> set[str]:
    cells = (cell for choices in statement.choices.values() for choice in choices for cell in choice.line.cells)
    return currencies_in(cells) or currencies_in(statement.block.captions)


def _remark_on_lines(statement: Statement, remarks: Remarks) -> None:
    block = statement.block
    if any("cash basis" in spaced(text) for text in block.captions):
        remarks.warn(
            "cash_basis", f"{block.grid.name} is on the cash basis, which leaves out unpaid invoices and bills."
        )
    for line, (tier, _) in statement.choices.get("net_fixed_assets", ()):
        following = block.lines[block.lines.index(line) + 1 :][:1]
        if tier >= _SURELY_NET_TIERS and any("accumulated" in spaced(other.label) for other in following):
            remarks.warn(
                "gross_fixed_assets",
                f"In {block.grid.name}, depreciation follows {quoted(line.label)}, so that row may be gross. "
                "Name the net row in rows.",
            )
