"""Sorts a statement's rows by what each may be: an item, a part of one, or something like one."""

from collections.abc import Collection, Sequence

from workings.efficiency.interpret.tables.totals import Totals
from workings.efficiency.readers.tables.amounts import RowAmounts
from workings.efficiency.readers.tables.labels import GROSS_TIER, UNNAMED_FORM, Fit, Label, fit_of, may_matter, tagged
from workings.efficiency.vocabulary import WORDING

CURRENT_ITEMS = ("inventory", "receivables", "payables")
_MOST_WHOLES = 1000  # of one item
_BLANK = Label("")


class _Section:
    """A section is what the headings so far say of the rows below them."""

    def __init__(self) -> None:
        self.is_cash_flow = self.is_long_term = self.is_ratios = self.follows_income = False
        self.heading: int | None = None

    def start(self, index: int, label: Label) -> None:
        stays_cash_flow = self.is_cash_flow and not label.says("statement_heading")
        self.is_cash_flow = stays_cash_flow or label.says("cash_flow_heading")
        self.is_long_term = label.says("long_term") or (self.is_long_term and not label.says("end_of_long_term"))
        self.is_ratios = label.says("ratios_heading")
        self.follows_income |= label.says("income_heading")
        self.heading = index

    def pass_row(self, label: Label, item: str | None) -> None:
        if label.is_total or (item and not label.text):
            self.heading = None
        self.is_cash_flow &= item != "operating_cash_flow" and not label.says("cash_flow_total")
        self.is_long_term &= not (label.is_total and label.says("long_term"))


class SortedRows:
    """Rows are named by their index. In a statement too large for `uses_amounts`, only labels count."""

    def __init__(self, amounts: RowAmounts, uses_amounts: bool) -> None:
        self.amounts, self.block, self.uses_amounts = amounts, amounts.block, uses_amounts
        self.labels = [
            tagged(row.label) if uses_amounts or not any(row.cells) or may_matter(row.label) else _BLANK
            for row in self.block.rows
        ]
        self.totals = Totals(amounts, self.labels if uses_amounts and not self.block.table.has_credits else [])
        self.fits: dict[int, Fit] = {}
        self.wholes: dict[str, list[int]] = {}  # by item, as are the next three
        self.parts: dict[str, list[int]] = {}
        self.likes: dict[str, list[int]] = {}
        self.sections: dict[str, list[int]] = {}  # the rows under a heading that names the item
        self._sort()
        self._find_total_assets()
        self._drop_cash_flow_changes()
        self.is_cash_flow_statement = self._is_cash_flow_statement()

    def item_of(self, index: int) -> str | None:
        return self.fits[index].item if index in self.fits else None

    def may_be(self, index: int, *items: str) -> bool:
        """Return true if the row's label, or the heading over it, suggests one of the items."""
        known = {self.item_of(index), *tagged(self.block.rows[index].label).like}
        return any(item in known or index in self.sections.get(item, ()) for item in items)

    def best_first(self, item: str) -> list[int]:
        return sorted(self.wholes.get(item, ()), key=self.fits.__getitem__)

    def outermost(self, indexes: Sequence[int]) -> list[int]:
        """Return the rows once each, without those that another of them includes."""
        distinct = dict.fromkeys(indexes)
        return [index for index in distinct if distinct.keys().isdisjoint(self.totals.ancestors(index))]

    def is_within(self, index: int, items: Collection[str]) -> bool:
        """Return true if the total of one of those items includes the row."""
        return any(self.item_of(total) in items for total in self.totals.ancestors(index))

    def _sort(self) -> None:
        """Let a label mean what its section allows: under operating activities, `Inventories` is a change in them."""
        section = _Section()
        for index, (row, label) in enumerate(zip(self.block.rows, self.labels, strict=True)):
            if not any(row.cells) and label.text:
                section.start(index, label)
            if label is _BLANK or section.is_ratios or not self.amounts.is_filled(index):
                continue
            fit = self._package_fit(index, label, section)
            if section.heading is not None:
                fit = self._in_section(index, fit, section.heading)
            if not section.is_cash_flow or (fit and fit.item == "operating_cash_flow"):
                self._enter(index, fit, CURRENT_ITEMS if section.is_long_term else ())
            section.pass_row(label, fit and fit.item)

    def _package_fit(self, index: int, label: Label, section: _Section) -> Fit | None:
        """Return the fit, given that in QuickBooks `Sales` and `Purchases` are accounts, and its sections the items."""
        is_quickbooks = self.amounts.is_quickbooks
        if label.is_total and (is_quickbooks or section.follows_income) and label.says("total_income"):
            return Fit("revenue", 0, UNNAMED_FORM)
        if is_quickbooks and label.says("total_expenses"):
            return Fit("operating_expenses", 0, form=-1)
        if label.is_total and label.says("total_expenses"):
            # Elsewhere they may hold interest and tax, or the cost of sales unseen.
            parts = [self.labels[part] for part, _ in self.totals.addends.get(index, ())]
            is_plain = not any(it.says("not_operating") for it in parts) and (parts or "cogs" not in self.wholes)
            return Fit("operating_expenses", GROSS_TIER) if is_plain else None
        return None if is_quickbooks and label.fit and label.fit.item == "purchases" else label.fit

    def _in_section(self, index: int, fit: Fit | None, heading: int) -> Fit | None:
        """Return the fit of a row under a heading, which names a total that has no name of its own."""
        if not (named := fit_of(f"total {self.block.rows[heading].label}")):
            return fit
        label, closed = self.labels[index], [row for row, _ in self.totals.addends.get(index, ())]
        is_bare = label.says("bare_total")
        if (is_bare or not label.text) and self._is_whole_section(heading, closed, named.item) if closed else is_bare:
            return named._replace(form=UNNAMED_FORM)
        if self.uses_amounts and (not fit or fit.item == named.item) and not label.is_statistic:
            rows = self.sections.setdefault(named.item, [])
            just_above = range(heading, index)[-2:]
            is_unbroken = all(self.item_of(row) in (None, named.item) for row in just_above)
            if is_unbroken and (rows[-1] if rows else heading) in just_above:
                rows.append(index)
        return fit

    def _is_whole_section(self, heading: int, closed: list[int], item: str) -> bool:
        """Return true if these are all the rows since the heading. With costs among them, sales add up to a profit."""
        earlier = (row for row in range(heading, closed[0]) if row not in self.totals.parent)
        is_late = any(any(self.amounts.rough(row)) and not self.labels[row].is_statistic for row in earlier)
        has_costs = any(self.item_of(row) == "cogs" or "cogs" in self.labels[row].like for row in closed)
        return closed[0] > heading and not is_late and not (has_costs and item == "revenue")

    def _enter(self, index: int, fit: Fit | None, excluded: Collection[str]) -> None:
        label = self.labels[index]
        if fit and fit.item not in excluded and len(self.wholes.get(fit.item, ())) < _MOST_WHOLES:
            self.wholes.setdefault(fit.item, []).append(index)
            self.fits[index] = fit
        for item in label.like if self.uses_amounts else ():
            if item not in excluded and any(self.amounts.rough(index)):
                if item == label.part_of:
                    self.parts.setdefault(item, []).append(index)
                if not fit:
                    self.likes.setdefault(item, []).append(index)

    def _drop_cash_flow_changes(self) -> None:
        """Drop a row that operating cash flow adds up: it is a change in a balance, though no heading says so."""
        for item in self.wholes.keys() & CURRENT_ITEMS if "operating_cash_flow" in self.wholes else ():
            if kept := [index for index in self.wholes.pop(item) if not self.is_within(index, ["operating_cash_flow"])]:
                self.wholes[item] = kept

    def _find_total_assets(self) -> None:
        """Find the assets' side of a balance sheet that ends each side with a bare Total."""
        bare = [index for index in self.totals.addends if self.labels[index].says("bare_total")]
        are_sides = len(bare) == 2 and self.amounts.rough(bare[0]) == self.amounts.rough(bare[1])
        if are_sides and "total_assets" not in self.wholes:
            for row in self.wholes.get("net_fixed_assets", ()):
                for total in set(bare).intersection(self.totals.ancestors(row)):
                    self._enter(total, Fit("total_assets", 1, UNNAMED_FORM), ())

    def _is_cash_flow_statement(self) -> bool:
        is_other = not self.wholes.keys().isdisjoint({"revenue", "cogs", "total_assets", "current_assets"})
        signs = ["cash_flow_statement", *["start_of_cash_flow"] * ("operating_cash_flow" in self.wholes)]
        return not is_other and any(WORDING.says(sign, self.block.text()) for sign in signs)
