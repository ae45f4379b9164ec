"""The items of a statement. An entry here gives an item its input, and `data/` has its labels and tags."""

from functools import cache
from typing import Literal, NamedTuple


class Item(NamedTuple):
    title: str
    kind: Literal["flow", "balance", "helper"]  # a helper is read only to derive or check an item
    help: str | None = None
    sign: Literal["positive", "cost", "debt", "either"] = "positive"  # a file may show a cost or a debt as negative
    stand_in: str | None = None  # used where this is absent
    incidental: bool = False  # read where it is clear; it never makes a table a statement, or has one refused
    tags: str = ""
    part_tags: str = ""  # added where no total was filed

    @property
    def like(self) -> str:
        return self._pattern("like")

    @property
    def unlike(self) -> str:
        return self._pattern("unlike")

    def _pattern(self, kind: str) -> str:
        from workings.efficiency.vocabulary import data_file

        name = next(name for name, item in STATEMENT_ITEMS.items() if item is self)
        return "|".join(data_file("labels")[name]["en"].get(kind, ()))


def tiers(text: str) -> tuple[str, ...]:
    return tuple(" ".join(tier.split()) for tier in text.split(";") if tier)


STATEMENT_ITEMS = {
    "revenue": Item("Revenue", "flow",
        tags="""Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet Revenue
            RevenuesNetOfInterestExpense RegulatedAndUnregulatedOperatingRevenue
            InterestIncomeExpenseNet & NoninterestIncome;
            RevenueFromContractWithCustomerIncludingAssessedTax RevenueFromContractsWithCustomers;
            SalesRevenueGoodsNet + SalesRevenueServicesNet; RevenueFromSaleOfGoods + RevenueFromRenderingOfServices"""),
    "credit_sales": Item("Credit sales", "flow", help="Revenue stands in if absent.", stand_in="revenue",),
    "cogs": Item("Cost of goods sold", "flow", sign="cost",
        tags="""CostOfRevenue CostOfGoodsAndServicesSold CostOfSales; CostOfGoodsSold + CostOfServices;
            CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization;
            CostOfGoodsSoldExcludingDepreciationDepletionAndAmortization
            + CostOfServicesExcludingDepreciationDepletionAndAmortization"""),
    "purchases": Item("Purchases", "flow", help="Cost of goods sold stands in if absent.", stand_in="cogs",
        sign="cost"),
    "operating_expenses": Item("Operating expenses", "flow", help="Without cost of goods sold.", sign="cost",
        tags="OperatingExpenses OperatingExpenseExcludingCostOfSales"),
    "sga": Item("Selling, general and administrative expenses", "flow", sign="cost",
        tags="SellingGeneralAndAdministrativeExpense"),
    "operating_cash_flow": Item("Operating cash flow", "flow", sign="either",
        tags="""NetCashProvidedByUsedInOperatingActivities CashFlowsFromUsedInOperatingActivities;
            NetCashProvidedByUsedInOperatingActivitiesContinuingOperations; CashFlowsFromUsedInOperations"""),
    "net_income": Item("Net income", "flow", sign="either", incidental=True,
        tags="NetIncomeLoss ProfitLossAttributableToOwnersOfParent; ProfitLoss"),
    "inventory": Item("Closing inventory", "balance",
        tags="""InventoryNet Inventories; InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings;
            RetailRelatedInventoryMerchandise RetailRelatedInventory""",
        part_tags="""InventoryFinishedGoodsNetOfReserves + InventoryWorkInProcessNetOfReserves
            + InventoryRawMaterialsNetOfReserves + InventoryRawMaterialsAndSuppliesNetOfReserves
            + OtherInventoryNetOfReserves;
            InventoryFinishedGoods + InventoryWorkInProcess + InventoryRawMaterials + InventoryRawMaterialsAndSupplies;
            EnergyRelatedInventory + InventoryPartsAndComponentsNetOfReserves"""),
    "receivables": Item("Closing trade receivables", "balance",
        tags="""AccountsReceivableNetCurrent CurrentTradeReceivables; AccountsReceivableNet TradeReceivables;
            ReceivablesNetCurrent AccountsNotesAndLoansReceivableNetCurrent AccountsAndOtherReceivablesNetCurrent;
            TradeAndOtherCurrentReceivables"""),
    "payables": Item("Closing trade payables", "balance", sign="debt",
        tags="""AccountsPayableTradeCurrent TradeAndOtherCurrentPayablesToTradeSuppliers; AccountsPayableCurrent
            TradeAndOtherPayablesToTradeSuppliers; AccountsPayable AccountsPayableCurrentAndNoncurrent;
            AccountsPayableAndAccruedLiabilitiesCurrent TradeAndOtherCurrentPayables"""),
    "total_assets": Item("Closing total assets", "balance",
        tags="Assets"),
    "net_fixed_assets": Item("Closing net fixed assets", "balance",
        tags="""PropertyPlantAndEquipmentNet PropertyPlantAndEquipment;
            PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization;
            PropertyPlantAndEquipmentIncludingRightofuseAssets"""),
    "current_assets": Item("Closing current assets", "balance",
        tags="AssetsCurrent CurrentAssets"),
    "current_liabilities": Item("Closing current liabilities", "balance", sign="debt",
        tags="LiabilitiesCurrent CurrentLiabilities"),
    "equity": Item("Closing equity", "balance", sign="either", incidental=True,
        tags="""StockholdersEquity EquityAttributableToOwnersOfParent;
            StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest Equity"""),
    "gross_profit": Item("Gross profit", "helper", sign="either",
        tags="GrossProfit"),
    "operating_income": Item("Operating income", "helper", sign="either",
        tags="OperatingIncomeLoss ProfitLossFromOperatingActivities"),
    "selling": Item("Selling expenses", "helper", sign="cost",
        tags="SellingAndMarketingExpense SalesAndMarketingExpense; SellingExpense; DistributionCosts"),
    "administrative": Item("Administrative expenses", "helper", sign="cost",
        tags="GeneralAndAdministrativeExpense AdministrativeExpense"),
    "opening_inventory": Item("Opening inventory", "helper", sign="cost"),
}  # fmt: skip

FLOWS, BALANCES, HELPERS = (
    tuple(name for name, item in STATEMENT_ITEMS.items() if item.kind == kind) for kind in ("flow", "balance", "helper")
)
ITEMS = FLOWS + BALANCES
MAIN_ITEMS = frozenset(name for name in ITEMS if not STATEMENT_ITEMS[name].incidental)
INCIDENTAL = frozenset(name for name, item in STATEMENT_ITEMS.items() if item.incidental)
SIGNED = frozenset(name for name, item in STATEMENT_ITEMS.items() if item.sign == "either")
STAND_INS = {name: item.stand_in for name, item in STATEMENT_ITEMS.items() if item.stand_in}

# What `rows` takes in place of a row.
NO_ROW = "none"
FROM_GROSS_PROFIT = "revenue less gross profit"

OPENING = "Opening {}"


@cache
def title_of(item: str, pattern: str = "{}") -> str:
    """Return an item's title. With `OPENING`, `Closing inventory` is `Opening inventory`."""
    title = STATEMENT_ITEMS[item].title
    return title if pattern == "{}" else pattern.format(title.removeprefix("Closing ").lower())
