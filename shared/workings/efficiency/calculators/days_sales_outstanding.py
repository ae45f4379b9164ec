from workings.efficiency.calculators._single_ratio import CREDIT_SALES, RECEIVABLES, days

CALCULATOR = days(
    "days-sales-outstanding",
    flow=CREDIT_SALES,
    balance=RECEIVABLES,
    meaning="Customers take {days} on average to pay.",
    summary="How many days customers take to pay (DSO).",
    use_when="Use it for one period.",
    not_when="For times per period use receivables-turnover.",
    example={"net_credit_sales": 800000, "begin_receivables": 95000, "end_receivables": 105000},
)
