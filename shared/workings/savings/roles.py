"""Sets each account's role: as its source states or implies it, and then as the caller chose."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from workings.core.remarks import Remarks
from workings.core.wording import words
from workings.savings.categories import warn_unknown
from workings.savings.ledger import Account, Line, Reading, Role, fold
from workings.savings.placing import is_starting_balance

_DEBT_NAME = re.compile(r"\b(loans?|mortgage|heloc|debt|darlehen|hypothek|hypotheek|pret)\b")
_ASSET_NAME = re.compile(r"\b(broker\w*|invest\w*|ira|roth|401 ?k|403 ?b|hsa|pension|retirement|depot)\b")


def set_roles(
    accounts: Sequence[Account], readings: Sequence[Reading], chosen: Mapping[str, Role], remarks: Remarks
) -> None:
    for reading in readings:
        if not reading.marks_transfers:  # all of its accounts are budget ones, which a name may put in doubt
            remarks.note(
                f"In {reading.layout} files, every account is a budget account unless it is given another role."
            )
            for account in {line.account for line in reading.lines}:
                account.guessed = any(name.search(words(account.name)) for name in (_DEBT_NAME, _ASSET_NAME))
    _infer_roles([line for reading in readings if reading.implies_roles for line in reading.lines])
    by_name = defaultdict(list)
    for account in accounts:
        by_name[fold(account.name)].append(account)
    for name, role in chosen.items():
        if fold(name) not in by_name:
            warn_unknown(remarks, "accounts", name, (account.name for account in accounts[:200]))
        for account in by_name.get(fold(name), ()):
            account.role, account.guessed = role, False


def _infer_roles(lines: Sequence[Line]) -> None:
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


def _asset_or_debt(account: Account, balance: int, opening: int) -> Role:
    if opening:
        return "debt" if opening < 0 else "asset"
    return "debt" if balance < 0 or _DEBT_NAME.search(words(account.name)) else "asset"
