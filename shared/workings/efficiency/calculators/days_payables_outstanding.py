from workings.efficiency.calculators._single_ratio import days

CALCULATOR = days(
    "days_payables_outstanding",
    summary="How many days the business takes to pay its suppliers (DPO).",
    meaning="Suppliers are paid after {days} on average",
)
