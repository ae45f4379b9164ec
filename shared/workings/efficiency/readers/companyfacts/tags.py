"""The XBRL tags of each item, US GAAP and IFRS, best first.

Tags in one string mean the same, so the one filed last wins: a restatement often comes with a new tag.
`A+B` is the sum of those of the two that are reported.
"""

TAGS = {
    "revenue": (
        "Revenues RevenueFromContractWithCustomerExcludingAssessedTax SalesRevenueNet Revenue",
        "RevenueFromContractWithCustomerIncludingAssessedTax RevenueFromContractsWithCustomers",
        "RevenuesNetOfInterestExpense RegulatedAndUnregulatedOperatingRevenue",
        "SalesRevenueGoodsNet+SalesRevenueServicesNet",
        "RevenueFromSaleOfGoods+RevenueFromRenderingOfServices",
    ),
    "cogs": (
        "CostOfRevenue CostOfGoodsAndServicesSold CostOfSales",
        "CostOfGoodsSold+CostOfServices",
        "CostOfGoodsAndServiceExcludingDepreciationDepletionAndAmortization",
    ),
    "operating_expenses": ("OperatingExpenses OperatingExpenseExcludingCostOfSales",),
    "sga": ("SellingGeneralAndAdministrativeExpense",),
    "operating_cash_flow": (
        "NetCashProvidedByUsedInOperatingActivities CashFlowsFromUsedInOperatingActivities",
        "NetCashProvidedByUsedInOperatingActivitiesContinuingOperations",
        "CashFlowsFromUsedInOperations",
    ),
    "inventory": (
        "InventoryNet Inventories",
        "InventoryNetOfAllowancesCustomerAdvancesAndProgressBillings",
        "RetailRelatedInventoryMerchandise",
    ),
    "receivables": (
        "AccountsReceivableNetCurrent CurrentTradeReceivables",
        "AccountsReceivableNet TradeReceivables",
        "ReceivablesNetCurrent AccountsNotesAndLoansReceivableNetCurrent AccountsAndOtherReceivablesNetCurrent",
        "TradeAndOtherCurrentReceivables",
    ),
    "payables": (
        "AccountsPayableTradeCurrent TradeAndOtherCurrentPayablesToTradeSuppliers",
        "AccountsPayableCurrent TradeAndOtherPayablesToTradeSuppliers",
        "AccountsPayable AccountsPayableCurrentAndNoncurrent",
        "AccountsPayableAndAccruedLiabilitiesCurrent TradeAndOtherCurrentPayables",
    ),
    "total_assets": ("Assets",),
    "net_fixed_assets": (
        "PropertyPlantAndEquipmentNet PropertyPlantAndEquipment",
        "PropertyPlantAndEquipmentAndFinanceLeaseRightOfUseAssetAfterAccumulatedDepreciationAndAmortization",
        "PropertyPlantAndEquipmentIncludingRightofuseAssets",
    ),
    "current_assets": ("AssetsCurrent CurrentAssets",),
    "current_liabilities": ("LiabilitiesCurrent CurrentLiabilities",),
    "gross_profit": ("GrossProfit",),
    "operating_income": ("OperatingIncomeLoss ProfitLossFromOperatingActivities",),
    "selling": ("SellingAndMarketingExpense SalesAndMarketingExpense", "SellingExpense", "DistributionCosts"),
    "administrative": ("GeneralAndAdministrativeExpense AdministrativeExpense",),
}
