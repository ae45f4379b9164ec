from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover(
    "working_capital_turnover",
    summary="Sales earned by each unit of working capital.",
    use_when="Use it when working capital is well above zero.",
    not_when="Near or below zero use cash-conversion-cycle.",
)
