from workings.efficiency.calculators._shapes import PAYABLES, PURCHASES, turnover

CALCULATOR = turnover(
    "payables-turnover",
    flow=PURCHASES,
    balance=PAYABLES,
    summary="How many times suppliers were paid off in a period.",
    use_when="Use it when the answer is wanted in times per period.",
    not_when="For days use days-payables-outstanding; for whole statements use efficiency-report.",
    example={"cogs_or_purchases": 600000, "begin_payables": 70000, "end_payables": 90000},
)
