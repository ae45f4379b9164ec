from workings.efficiency.calculators._single_ratio import CREDIT_SALES, RECEIVABLES, turnover

CALCULATOR = turnover(
    "receivables-turnover",
    flow=CREDIT_SALES,
    balance=RECEIVABLES,
    summary="How many times receivables were collected in a period.",
    use_when="Use it for one period.",
    not_when="For days use days-sales-outstanding.",
    example={"net_credit_sales": 800000, "begin_receivables": 95000, "end_receivables": 105000},
)
