"""Where each line on a budget account counts. The first rule that fits places it."""

from typing import Literal

from workings.savings.ledger import Line

Rule = Literal[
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

RULES_NOTE = (
    "Income is money in with an income category. Spending is money out less refunds, loan payments included. "
    "Transfers between budget accounts and starting balances count as neither, and money moved to an asset "
    "account is saved."
)


def is_starting_balance(payee: str) -> bool:
    return payee.lower() == "starting balance"


def rule_for(line: Line) -> Rule:
    amount, category, payee, transfer = line.amount, line.category, line.payee, line.transfer
    kind = category and category.kind
    if is_starting_balance(payee):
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
