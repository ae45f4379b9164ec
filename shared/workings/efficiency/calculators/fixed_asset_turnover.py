from workings.efficiency.calculators._single_ratio import NET_SALES, Operand, turnover

CALCULATOR = turnover(
    "fixed-asset-turnover",
    flow=NET_SALES,
    balance=Operand("net_fixed_assets", "net fixed assets", "Property, plant and equipment after depreciation."),
    summary="Sales earned by each unit of property, plant and equipment.",
    use_when="Use it for a business that depends on its plant.",
    not_when="For all assets use asset-turnover.",
    example={"net_sales": 900000, "begin_net_fixed_assets": 400000, "end_net_fixed_assets": 450000},
)
