from workings.efficiency.calculators._single_ratio import days

CALCULATOR = days(
    "days_inventory_outstanding",
    summary="How many days stock is held before it is sold (DIO).",
    meaning="Stock is held for {days} on average before it is sold",
)
