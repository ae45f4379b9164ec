"""Where each line on a budget account counts: as the caller's rule says, or else the first built-in one that fits."""

from typing import Literal

from workings.savings.ledger import OPENING_BALANCE, Account, Line, Treatment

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
SPENDING: tuple[Placement, ...] = ("money_out", "refund")
# The `treat_as` that would leave a line counting as it does.
_TREATMENTS: dict[Placement, Treatment] = {
    "starting_balance": "excluded",
    "transfer": "transfer",
    "excluded_category": "excluded",
    "transfer_to_asset": "saving",
    "saving_category": "saving",
    "money_out": "spending",
    "income": "income",
    "refund": "spending",
    "uncategorized_in": "excluded",
}

RULES_NOTE = (
    "Income is money in with an income category. Spending is money out less refunds, loan payments included. "
    "Transfers between budget accounts and starting balances count as neither, and money moved to an asset "
    "account is saved."
)


def is_starting_balance(line: Line) -> bool:
    return line.category is OPENING_BALANCE or line.payee.lower() == "starting balance"


def placement_of(line: Line) -> Placement:
    return _as_treated(line) if line.treat_as else _untreated(line, line.transfer)


def _untreated(line: Line, transfer: Account | None) -> Placement:
    amount, category = line.amount, line.category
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
    return _TREATMENTS[placement_of(line)]


def treatment_as_read(line: Line) -> Treatment:
    """Return how a line would count without any rule, pair or judgement."""
    return _TREATMENTS[_untreated(line, None if line.is_paired else line.transfer)]


def _as_treated(line: Line) -> Placement:
    match line.treat_as:
        case "spending":
            return "money_out" if line.amount < 0 else "refund"
        case "saving":
            is_to_asset = line.transfer and line.transfer.role == "asset" and line.amount < 0
            return "transfer_to_asset" if is_to_asset else "saving_category"
        case "excluded":
            return "excluded_category"
    return "income" if line.treat_as == "income" else "transfer"
