from workings.efficiency.calculators._single_ratio import NET_SALES, Operand, turnover

CALCULATOR = turnover(
    "working-capital-turnover",
    flow=NET_SALES,
    balance=Operand("working_capital", "working capital", "Current assets less liabilities.", may_be_negative=True),
    summary="Sales earned by each unit of working capital.",
    use_when="Use it when working capital is well above zero.",
    not_when="Near or below zero use cash-conversion-cycle.",
    example={"net_sales": 900000, "begin_working_capital": 140000, "end_working_capital": 160000},
)
