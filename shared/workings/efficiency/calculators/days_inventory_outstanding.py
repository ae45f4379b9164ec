from workings.efficiency.calculators._single_ratio import COGS, INVENTORY, days

CALCULATOR = days(
    "days-inventory-outstanding",
    flow=COGS,
    balance=INVENTORY,
    meaning="Stock is held for {days} on average before it is sold.",
    summary="How many days stock is held before it is sold (DIO).",
    use_when="Use it for one period.",
    not_when="For times per period use inventory-turnover.",
    example={"cogs": 600000, "begin_inventory": 90000, "end_inventory": 110000},
)
