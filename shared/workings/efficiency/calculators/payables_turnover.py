from workings.efficiency.calculators._single_ratio import PAYABLES, PURCHASES, turnover

CALCULATOR = turnover(
    "payables-turnover",
    flow=PURCHASES,
    balance=PAYABLES,
    summary="How many times suppliers were paid off in a period.",
    use_when="Use it for one period.",
    not_when="For days use days-payables-outstanding.",
    example={"cogs_or_purchases": 600000, "begin_payables": 70000, "end_payables": 90000},
)
