from workings.efficiency.calculators._shapes import PAYABLES, PURCHASES, days

CALCULATOR = days(
    "days-payables-outstanding",
    flow=PURCHASES,
    balance=PAYABLES,
    meaning="Suppliers are paid after {days} on average.",
    summary="How many days the business takes to pay its suppliers (DPO).",
    use_when="Use it when the answer is wanted in days.",
    not_when="For times per period use payables-turnover; for whole statements use efficiency-report.",
    example={"cogs_or_purchases": 600000, "begin_payables": 70000, "end_payables": 90000},
)
