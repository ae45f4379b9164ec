from workings.efficiency.calculators._shapes import COGS, INVENTORY, turnover

CALCULATOR = turnover(
    "inventory-turnover",
    flow=COGS,
    balance=INVENTORY,
    summary="How many times stock was sold and replaced in a period.",
    use_when="Use it when the answer is wanted in times per period.",
    not_when="For days use days-inventory-outstanding; for whole statements use efficiency-report.",
    example={"cogs": 600000, "begin_inventory": 90000, "end_inventory": 110000},
)
