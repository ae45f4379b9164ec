from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover("payables_turnover", summary="How many times suppliers were paid off in a period.")
