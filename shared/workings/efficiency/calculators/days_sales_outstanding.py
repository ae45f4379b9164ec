from workings.efficiency.calculators._single_ratio import days

CALCULATOR = days(
    "days_sales_outstanding",
    summary="How many days customers take to pay (DSO).",
    meaning="Customers take {days} on average to pay",
)
