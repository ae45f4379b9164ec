from workings.efficiency.calculators._single_ratio import COGS, INVENTORY, turnover

CALCULATOR = turnover(
    "inventory-turnover",
    flow=COGS,
    balance=INVENTORY,
    summary="How many times stock was sold and replaced in a period.",
    use_when="Use it for one period.",
    not_when="For days use days-inventory-outstanding.",
    example={"cogs": 600000, "begin_inventory": 90000, "end_inventory": 110000},
)
