from workings.core.wording import counted
from workings.efficiency.calculators._single_ratio import cycle

CALCULATOR = cycle(
    "operating_cycle",
    "dso + dio",
    summary="Days from receiving stock to collecting the cash for it.",
    use_when="Use it when DSO and DIO are already known.",
    not_when="To allow for supplier credit use cash-conversion-cycle.",
    meaning=lambda days: f"It takes {counted(days, 'day')} from receiving stock to collecting the cash for it.",
)
