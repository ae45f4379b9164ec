from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover("inventory_turnover", summary="How many times stock was sold and replaced in a period.")
