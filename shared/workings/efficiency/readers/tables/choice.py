"""Chooses which lines of a statement give each item."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from workings.core.wording import words
from workings.efficiency.inputs import StatementSettings
from workings.efficiency.items import BALANCES
from workings.efficiency.readers.tables.blocks import Block, StatementLine
from workings.efficiency.readers.tables.row_labels import Fit, fit_of, may_matter, spaced
from workings.efficiency.readers.tables.units import is_unit

UNKNOWN = re.compile(r"|[-–—−]+|n/?a|n\.a\.?|nan|null|none|n/?m|<na>|upgrade", re.IGNORECASE)

_QUICKBOOKS = re.compile(
    r"total (?:for )?(?:bank accounts|checking savings)|ordinary income expense|net ordinary income"
    r"|opening bal(?:ance)? equity|.*accounts (?:receivable a r|payable a p)|.*\b(?:accrual|cash) basis\b.*"
)
_CASH_FLOW_HEADING = re.compile(
    r"(?:operating|investing|financing) activities|cash flow|^changes? in|^adjustments|crease"
)
_OTHER_HEADING = re.compile(r"balance sheet|financial position|income statement|profit and loss|^(?:current )?assets$")
_LONG_TERM = re.compile(r"non ?current|long term|after more than one year")
_PROSE = 200  # characters; a note to the accounts may be headed Revenue too
_LAST_FORM = 9  # within its tier, after every label that is spelt out
_CURRENT_ITEMS = ("inventory", "receivables", "payables")


class Choice(NamedTuple):
    line: StatementLine
    rank: tuple[int, int]


class Statement(NamedTuple):
    """A block that gives at least one item."""

    block: Block
    quickbooks: bool
    choices: dict[str, list[Choice]]
    scale: int | None
    settings: StatementSettings


def is_quickbooks(block: Block) -> bool:
    """Whether it is a QuickBooks report, which lists every account and leaves zeros blank."""
    labels = block.texts()
    return any(map(_QUICKBOOKS.fullmatch, labels)) or {"income", "total income", "net operating income"} <= set(labels)


def choose(block: Block, quickbooks: bool, named: Mapping[str, str]) -> dict[str, list[Choice]]:
    """Each item's best lines: more than one only where they fit equally. `named` is the caller's `rows`."""
    best: dict[str, list[Choice]] = {}
    for line, (item, rank) in _fits(block, quickbooks):
        if item not in best or rank < best[item][0].rank:
            best[item] = [Choice(line, rank)]
        elif rank == best[item][0].rank:
            # A QuickBooks report's totals nest, and the last of one name holds the others.
            nested = quickbooks and spaced(line.label).startswith("total")
            best[item] = [Choice(line, rank)] if nested else [*best[item][:20], Choice(line, rank)]
    if _is_cash_flow_statement(block, best):
        best = {item: best[item] for item in best.keys() & {"operating_cash_flow"}}
        named = {item: name for item, name in named.items() if item not in BALANCES or _is_place(name)}
    best = {item: choices for item, choices in best.items() if item not in named}
    for item, name in named.items():
        if lines := [line for line in block.lines if _is_called(block, line, name) and _has_amounts(block, line)]:
            best[item] = [Choice(line, (0, 0)) for line in lines[:20]]
    return best


def _is_place(name: str) -> bool:
    return bool(re.search(r"\b(?:row|column) [0-9]+$", words(name)))


def _is_called(block: Block, line: StatementLine, name: str) -> bool:
    if _is_place(name):
        return f" {words(block.grid.name)} {line.place}".endswith(f" {words(name)}") or (
            words(name) == f"{words(block.grid.file.name)} {line.place}"
        )
    return bool(line.label) and spaced(line.label).replace(" ", "") == spaced(name).replace(" ", "")


def _has_amounts(block: Block, line: StatementLine) -> bool:
    cells = block.period_cells(line)
    return any(len(cell) < _PROSE and not UNKNOWN.fullmatch(cell) and not is_unit(cell) for cell in cells)


def _fits(block: Block, quickbooks: bool) -> Iterator[tuple[StatementLine, Fit]]:
    """A label means what its section lets it: under operating activities, `Inventories` is a change in them."""
    in_cash_flow = in_long_term = under_income = False
    heading = ""
    for line in block.lines:
        if any(line.cells) and not may_matter(line.label):
            continue
        label = spaced(line.label)
        if not _has_amounts(block, line):
            if not any(line.cells):
                in_cash_flow = bool(_CASH_FLOW_HEADING.search(label)) or (
                    in_cash_flow and not _OTHER_HEADING.search(label)
                )
                in_long_term = bool(_LONG_TERM.search(label)) or (
                    in_long_term and not re.search("current|liabilities", label)
                )
                under_income |= label == "income"
                heading = line.label
            continue
        fit = _quickbooks_fit(label, fit_of(line.label), quickbooks, under_income)
        if label == "total" and (section := fit_of(f"total {heading}")):
            fit = Fit(section.item, (section.rank[0], _LAST_FORM))
        if label.startswith("total"):
            heading = ""
        excluded = fit and (
            (in_cash_flow and fit.item != "operating_cash_flow") or (in_long_term and fit.item in _CURRENT_ITEMS)
        )
        if fit and not excluded:
            yield line, fit
        in_cash_flow &= not (label.endswith("activities") or (fit is not None and fit.item == "operating_cash_flow"))
        in_long_term &= not (label.startswith("total") and bool(_LONG_TERM.search(label)))


def _quickbooks_fit(label: str, fit: Fit | None, quickbooks: bool, under_income: bool) -> Fit | None:
    """In a QuickBooks report, `Sales` and `Purchases` are single accounts, and the sections' totals are the items."""
    if re.fullmatch(r"total (?:for )?income", label) and (quickbooks or under_income):
        return Fit("revenue", (0, _LAST_FORM))
    if quickbooks and re.fullmatch(r"total (?:for )?expenses?", label):
        return Fit("operating_expenses", (-1, 0))
    return None if quickbooks and fit and fit.item == "purchases" else fit


def _is_cash_flow_statement(block: Block, found: Mapping[str, object]) -> bool:
    if not found.keys().isdisjoint({"revenue", "cogs", "total_assets", "current_assets"}):
        return False
    labels = block.texts()
    return any(
        re.search(r"investing|financing activ|cash flows? statement|of cash flow", label) for label in labels
    ) or ("operating_cash_flow" in found and any(label.startswith(("net income", "depreciation")) for label in labels))
