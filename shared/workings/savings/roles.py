"""Exports give no account types, so the roles are inferred from the lines."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from workings.files.cells import words
from workings.savings.ledger import Account, Line, Role
from workings.savings.rules import is_starting_balance

_DEBT_NAME = re.compile(r"\b(loans?|mortgage|heloc|debt|darlehen|hypothek|hypotheek|pret)\b")
_ASSET_NAME = re.compile(r"\b(broker\w*|invest\w*|ira|roth|401 ?k|403 ?b|hsa|pension|retirement|depot)\b")


def infer_roles(lines: Sequence[Line]) -> None:
    """For apps that give a category only to lines on budget accounts, and to transfers that leave the budget."""
    budget = {line.account for line in lines if line.category}
    transfers = [line for line in lines if line.transfer]
    tracking = {line.transfer for line in transfers if line.category and line.category.kind != "absent"} - budget
    # A transfer needs no category only if it stays inside the budget.
    budget |= {line.transfer for line in transfers if line.transfer and line.account in budget} - tracking
    balances: Counter[Account] = Counter()
    openings: Counter[Account] = Counter()
    for line in lines:
        if line.account not in budget:
            balances[line.account] += int(line.amount)
            openings[line.account] += int(line.amount) if is_starting_balance(line.payee) else 0
    for account in {*balances, *filter(None, tracking)}:
        account.role, account.guessed = _asset_or_debt(account, balances[account], openings[account]), True


def doubt_roles(accounts: Iterable[Account]) -> None:
    """In other files every account is a budget account. That is marked as a guess where its name says otherwise."""
    for account in accounts:
        name = words(account.name)
        account.guessed = bool(_DEBT_NAME.search(name) or _ASSET_NAME.search(name))


def _asset_or_debt(account: Account, balance: int, opening: int) -> Role:
    if opening:
        return "debt" if opening < 0 else "asset"
    return "debt" if balance < 0 or _DEBT_NAME.search(words(account.name)) else "asset"
