"""Tells where a line on a budget account counts: as the caller's rule says, or by the first built-in one that fits."""

from typing import Literal

from workings.savings.ledger import OPENING_BALANCE, Line, Treatment

Placement = Literal[
    "starting_balance",
    "transfer",
    "excluded_category",
    "transfer_to_asset",
    "saving_category",
    "money_out",
    "income",
    "refund",
    "uncategorized_in",
]
_STARTING = frozenset(["Starting Balance", "Starting balance", "starting balance", "STARTING BALANCE"])
SPENDING: tuple[Placement, ...] = ("money_out", "refund")
_PLACEMENTS: dict[Treatment | None, Placement] = {
    "income": "income",
    "spending": "money_out",
    "saving": "saving_category",
    "transfer": "transfer",
    "excluded": "excluded_category",
}
# The `treat_as` that would leave a line counting as it does. It is `excluded` for the others.
_TREATMENTS: dict[Placement, Treatment] = {"refund": "spending", "transfer_to_asset": "saving"}
_TREATMENTS |= {placement: treatment for treatment, placement in _PLACEMENTS.items() if treatment}


def is_starting_balance(line: Line) -> bool:
    return line.category is OPENING_BALANCE or line.payee in _STARTING


def placement_of(line: Line, *, as_read: bool = False) -> Placement:
    """Return where a line counts. With `as_read`, no rule, pair or judgement plays a part."""
    if line.treat_as and not as_read:
        return _as_treated(line)
    amount, category, transfer = line.amount, line.category, None if as_read and line.is_paired else line.transfer
    kind = category and category.kind
    if is_starting_balance(line):
        return "starting_balance"
    if (transfer.role == "budget" or amount > 0) if transfer else kind == "transfer":
        return "transfer"
    if kind == "excluded":
        return "excluded_category"
    if transfer and transfer.role == "asset":
        return "transfer_to_asset"
    if kind == "saving":
        return "saving_category"
    if amount < 0:
        return "money_out"
    if kind in ("income", "absent"):
        return "income"
    return "refund" if kind else "uncategorized_in"


def current_treatment(line: Line) -> Treatment:
    return _TREATMENTS.get(placement_of(line), "excluded")


def treatment_as_read(line: Line) -> Treatment:
    """Return how a line would count without any rule, pair or judgement."""
    return _TREATMENTS.get(placement_of(line, as_read=True), "excluded")


def _as_treated(line: Line) -> Placement:
    if line.treat_as == "saving" and line.transfer and line.transfer.role == "asset" and line.amount < 0:
        return "transfer_to_asset"
    return "refund" if line.treat_as == "spending" and line.amount > 0 else _PLACEMENTS[line.treat_as]
