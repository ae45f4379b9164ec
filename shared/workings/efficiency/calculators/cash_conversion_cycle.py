from workings.core.wording import counted
from workings.efficiency.calculators._single_ratio import cycle


def meaning(days: float) -> str:
    if days < 0:
        return f"The cycle is negative: customers' cash arrives {counted(-days, 'day')} before suppliers are paid."
    return f"Cash is tied up for {counted(days, 'day')} between paying suppliers and being paid by customers."


CALCULATOR = cycle(
    "cash_conversion_cycle",
    "dso + dio - dpo",
    summary="Days between paying suppliers and being paid by customers; it may be negative.",
    use_when="Use it when DSO, DIO and DPO are already known.",
    not_when="To price a shorter cycle use cash-release.",
    meaning=meaning,
)
