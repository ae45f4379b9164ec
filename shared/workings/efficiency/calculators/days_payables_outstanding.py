from workings.efficiency.calculators._single_ratio import PAYABLES, PURCHASES, days

CALCULATOR = days(
    "days-payables-outstanding",
    flow=PURCHASES,
    balance=PAYABLES,
    meaning="Suppliers are paid after {days} on average.",
    summary="How many days the business takes to pay its suppliers (DPO).",
    use_when="Use it for one period.",
    not_when="For times per period use payables-turnover.",
    example={"cogs_or_purchases": 600000, "begin_payables": 70000, "end_payables": 90000},
)
