"""A statement's rows, sorted by what each may be: an item, a part of one, or something like one."""

import re
from collections.abc import Sequence

from workings.efficiency.readers.tables.blocks import Block, StatementLine
from workings.efficiency.readers.tables.row_labels import Fit, Meaning, fit_of, may_matter, meaning_of, spaced
from workings.efficiency.readers.tables.totals import Totals
from workings.efficiency.readers.tables.units import is_unit
from workings.efficiency.readers.tables.values import UNKNOWN, LineAmounts

_QUICKBOOKS = re.compile(
    r"^(?:total (?:for )?(?:bank accounts|checking savings)|ordinary income expense|net ordinary income"
    r"|opening bal(?:ance)? equity)$|accounts (?:receivable a r|payable a p)$|\b(?:accrual|cash) basis\b",
    re.MULTILINE,
)
_CASH_FLOW_HEADING = re.compile(
    r"(?:operating|investing|financing) activities|cash flow|^adjustments"
    r"|(?:^changes? in|crease)(?!.*(?:inventor|stock))"
)
_OTHER_HEADING = re.compile(r"balance sheet|financial position|income statement|profit and loss|^(?:current )?assets$")
_LONG_TERM = re.compile(r"non ?current|long term|after more than one year")
_RATIOS_HEADING = re.compile(
    r"^(?:(?:working capital|key|financial|efficiency|activity) )?(?:days|ratios)$|^(?:yoy )?growth(?: rates?)?$"
    r"|^common size|^(?:as )?(?:a )?(?:percent(?:age)? )?of (?:net |total )?(?:sales|revenues?|assets)$"
)
_PROSE = 200  # characters; a note to the accounts may be headed Revenue too
_LAST_FORM = 9  # within its tier, after every label that is spelt out
CURRENT_ITEMS = ("inventory", "receivables", "payables")


def is_quickbooks(block: Block) -> bool:
    """Whether it is a QuickBooks report, which lists every account and leaves zeros blank."""
    labels = block.texts()
    return bool(_QUICKBOOKS.search("\n".join(labels))) or {"income", "total income", "net operating income"} <= set(
        labels
    )


def has_amounts(block: Block, line: StatementLine) -> bool:
    cells = (cell for cell, column in zip(line.cells, block.columns, strict=True) if cell and column.heading)
    return any(
        len(cell) < _PROSE and not (UNKNOWN.fullmatch(cell) or is_unit(cell) or cell.endswith(("%", "%)")))
        for cell in cells
    )


class StatementRows:
    """Rows are named by their index. Where it is too large for `uses_amounts`, only labels count."""

    def __init__(self, amounts: LineAmounts, uses_amounts: bool) -> None:
        self.amounts, self.block, self.uses_amounts = amounts, amounts.block, uses_amounts
        self.meanings = [meaning_of(line.label) for line in self.block.lines] if uses_amounts else []
        self.totals = Totals(amounts, self.meanings)
        self.wholes: dict[str, dict[int, tuple[int, int]]] = {}  # by item, each with its rank
        self.parts: dict[str, list[int]] = {}
        self.likes: dict[str, list[int]] = {}
        self.sections: dict[str, list[int]] = {}  # the rows under a heading that names the item
        self._sort()
        self.is_cash_flow_statement = self._is_cash_flow_statement()

    def label(self, index: int) -> str:
        return self.block.lines[index].label

    def outermost(self, indexes: Sequence[int]) -> list[int]:
        """Without those that another of them includes."""
        return (
            [index for index in indexes if set(indexes).isdisjoint(self.totals.ancestors(index))]
            if self.totals.parent and indexes[1:]
            else list(indexes)
        )

    def item_of(self, index: int) -> str | None:
        return next((item for item, rows in self.wholes.items() if index in rows), None)

    def _sort(self) -> None:
        """A label means what its section lets it: under operating activities, `Inventories` is a change in them."""
        in_cash_flow = in_long_term = in_ratios = under_income = False
        heading: tuple[int, str] | None = None
        for index, line in enumerate(self.block.lines):
            is_filled = any(line.cells)
            if not self.uses_amounts and is_filled and not may_matter(line.label):
                continue
            label = spaced(line.label)
            if not is_filled and label:
                in_cash_flow = bool(_CASH_FLOW_HEADING.search(label)) or (
                    in_cash_flow and not _OTHER_HEADING.search(label)
                )
                in_long_term = bool(_LONG_TERM.search(label)) or (
                    in_long_term and not re.search("current|liabilities", label)
                )
                in_ratios = bool(_RATIOS_HEADING.search(label))
                under_income |= label == "income"
                heading = index, line.label
            if not is_filled or in_ratios or not has_amounts(self.block, line):
                continue
            meaning = self.meanings[index] if self.uses_amounts else Meaning(fit_of(line.label))
            fit = _quickbooks_fit(label, meaning.fit, self.amounts.quickbooks, under_income)
            if heading:
                fit = self._in_section(index, fit, *heading)
            if label.startswith("total") or (not label and fit):
                heading = None
            if not in_cash_flow or (fit and fit.item == "operating_cash_flow"):
                self._enter(index, fit, meaning, CURRENT_ITEMS if in_long_term else ())
            in_cash_flow &= not (
                label.endswith("activities") or (fit is not None and fit.item == "operating_cash_flow")
            )
            in_long_term &= not (label.startswith("total") and bool(_LONG_TERM.search(label)))
        self._find_total_assets()
        self._drop_cash_flow_changes()

    def _in_section(self, index: int, fit: Fit | None, start: int, heading: str) -> Fit | None:
        """A total with no name of its own is named by its heading."""
        if not (section := fit_of(f"total {heading}")):
            return fit
        label, closed = spaced(self.label(index)), [row for row, _ in self.totals.addends.get(index, ())]
        if label in ("total", "subtotal", "sub total") and not closed:
            return Fit(section.item, (section.rank[0], _LAST_FORM))
        if (
            label in ("", "total", "subtotal", "sub total")
            and closed
            and self._is_whole_section(start, closed, section)
        ):
            return Fit(section.item, (section.rank[0], _LAST_FORM))
        if self.uses_amounts and (not fit or fit.item == section.item) and not self.meanings[index].is_statistic:
            rows = self.sections.setdefault(section.item, [])
            if index - (rows[-1] if rows else start) <= 2 and not any(
                self.item_of(row) not in (None, section.item) for row in range(start, index)[-2:]
            ):
                rows.append(index)
        return fit

    def _is_whole_section(self, start: int, closed: list[int], section: Fit) -> bool:
        """Whether these are all the rows since the heading. With costs among them, sales add up to a profit."""
        earlier = (
            row
            for row in range(start, closed[0])
            if row not in self.totals.parent and not self.meanings[row].is_statistic
        )
        has_costs = any(self.item_of(row) == "cogs" or "cogs" in self.meanings[row].like for row in closed)
        return (
            closed[0] > start
            and not any(any(self.amounts.rough(row)) for row in earlier)
            and not (has_costs and section.item == "revenue")
        )

    def _enter(self, index: int, fit: Fit | None, meaning: Meaning, excluded: Sequence[str]) -> None:
        if fit and fit.item not in excluded and len(rows := self.wholes.setdefault(fit.item, {})) < 1000:
            rows[index] = fit.rank
        if not meaning.like or not any(self.amounts.rough(index)):
            return
        if meaning.part_of and meaning.part_of not in excluded:
            self.parts.setdefault(meaning.part_of, []).append(index)
        for item in meaning.like if not fit else ():
            if item not in excluded:
                self.likes.setdefault(item, []).append(index)

    def _drop_cash_flow_changes(self) -> None:
        """A row that operating cash flow adds up is a change in a balance, though no heading says so."""
        totals = self.wholes.get("operating_cash_flow", {}).keys()
        for item in self.wholes.keys() & CURRENT_ITEMS if totals else ():
            rows = self.wholes.pop(item).items()
            if kept := {index: rank for index, rank in rows if totals.isdisjoint(self.totals.ancestors(index))}:
                self.wholes[item] = kept

    def _find_total_assets(self) -> None:
        """Some balance sheets end each side with a bare Total."""
        if "total_assets" in self.wholes or "net_fixed_assets" not in self.wholes:
            return
        bare = [index for index in self.totals.addends if spaced(self.label(index)) == "total"]
        if len(bare) == 2 and self.amounts.rough(bare[0]) == self.amounts.rough(bare[1]):
            assets = [
                index
                for row in self.wholes["net_fixed_assets"]
                for index in self.totals.ancestors(row)
                if index in bare
            ]
            self.wholes["total_assets"] = dict.fromkeys(assets, (1, _LAST_FORM))

    def _is_cash_flow_statement(self) -> bool:
        if not self.wholes.keys().isdisjoint({"revenue", "cogs", "total_assets", "current_assets"}):
            return False
        labels = self.block.texts()
        return any(
            re.search(r"investing|financing activ|cash ?flows? statement|of cash flow", label) for label in labels
        ) or (
            "operating_cash_flow" in self.wholes
            and any(label.startswith(("net income", "depreciation")) for label in labels)
        )


def _quickbooks_fit(label: str, fit: Fit | None, quickbooks: bool, under_income: bool) -> Fit | None:
    """In a QuickBooks report, `Sales` and `Purchases` are single accounts, and the sections' totals are the items."""
    if label in ("total income", "total for income") and (quickbooks or under_income):
        return Fit("revenue", (0, _LAST_FORM))
    if quickbooks and re.fullmatch(r"total (?:for )?expenses?", label):
        return Fit("operating_expenses", (-1, 0))
    return None if quickbooks and fit and fit.item == "purchases" else fit
