from workings.efficiency.calculators._single_ratio import NET_SALES, Operand, turnover

CALCULATOR = turnover(
    "asset-turnover",
    flow=NET_SALES,
    balance=Operand("total_assets", "total assets", "All on the balance sheet."),
    summary="Sales earned by each unit of total assets.",
    use_when="Use it to see how hard the whole asset base works.",
    not_when="For plant and equipment alone use fixed-asset-turnover.",
    example={"net_sales": 900000, "begin_total_assets": 1000000, "end_total_assets": 1100000},
)
