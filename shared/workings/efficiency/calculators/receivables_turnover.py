from workings.efficiency.calculators._shapes import CREDIT_SALES, RECEIVABLES, turnover

CALCULATOR = turnover(
    "receivables-turnover",
    flow=CREDIT_SALES,
    balance=RECEIVABLES,
    summary="How many times receivables were collected in a period.",
    use_when="Use it when the answer is wanted in times per period.",
    not_when="For days use days-sales-outstanding; for whole statements use efficiency-report.",
    example={"net_credit_sales": 800000, "begin_receivables": 95000, "end_receivables": 105000},
)
