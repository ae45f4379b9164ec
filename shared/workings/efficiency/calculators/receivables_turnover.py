from workings.efficiency.calculators._single_ratio import turnover

CALCULATOR = turnover("receivables_turnover", summary="How many times receivables were collected in a period.")
