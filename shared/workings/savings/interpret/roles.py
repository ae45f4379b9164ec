"""Sets each account's role: as its source states or implies it, and then as the caller chose."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from workings.core.remarks import Remarks
from workings.core.wording import fold, words
from workings.savings.categories import warn_unknown
from workings.savings.interpret.placing import is_starting_balance
from workings.savings.ledger import Account, Ledger, Line, Role
from workings.savings.wording import vocabulary


def set_roles(ledger: Ledger, chosen: Mapping[str, Role], remarks: Remarks) -> None:
    accounts, readings = ledger.accounts, ledger.files
    for reading in (reading for reading in readings if not reading.marks_transfers):
        named = {line.account for line in reading.lines} | {line.transfer for line in reading.lines}
        if untyped := [account for account in named if account and not account.stated_type]:
            remarks.note(
                f"In {reading.layout} files, every account is a budget account unless it is given another role."
            )
        for account in untyped:
            account.guessed = role_by_name(account) is not None
    _infer_roles([line for reading in readings if reading.implies_roles for line in reading.lines])
    by_name = defaultdict(list)
    for account in accounts:
        by_name[fold(account.name)].append(account)
    for name, role in chosen.items():
        if fold(name) not in by_name:
            others = ({"name": other, "role": chosen[other]} for other in chosen if other != name)
            warn_unknown(remarks, "accounts", name, (account.name for account in accounts[:200]), others)
        for account in by_name.get(fold(name), ()):
            account.role, account.guessed = role, False


def role_by_name(account: Account) -> Role | None:
    name = f" {words(account.name)} "
    roles: tuple[Role, ...] = ("debt", "asset")
    return next((role for role in roles if any(f" {x} " in name for x in vocabulary("names")[f"{role}_account"])), None)


def _infer_roles(lines: Sequence[Line]) -> None:
    """For apps that give a category only to lines on budget accounts, and to transfers that leave the budget."""
    budget = {line.account for line in lines if line.category}
    transfers = [line for line in lines if line.transfer]
    tracking = {line.transfer for line in transfers if line.category and line.category.kind != "absent"} - budget
    # A transfer needs no category only if it stays inside the budget. But people also forget to give one.
    presumed = {line.transfer for line in transfers if line.transfer and line.account in budget} - tracking - budget
    owing = {line.account for line in lines if line.amount < 0 and is_starting_balance(line)}
    for account in presumed:
        account.guessed = account in owing or role_by_name(account) is not None
    budget |= presumed
    balances: Counter[Account] = Counter()
    openings: Counter[Account] = Counter()
    for line in lines:
        if line.account not in budget:
            balances[line.account] += int(line.amount)
            openings[line.account] += int(line.amount) if is_starting_balance(line) else 0
    for account in {*balances, *filter(None, tracking)}:
        account.role, account.guessed = _asset_or_debt(account, balances[account], openings[account]), True


def _asset_or_debt(account: Account, balance: int, opening: int) -> Role:
    if opening:
        return "debt" if opening < 0 else "asset"
    return "debt" if balance < 0 or role_by_name(account) == "debt" else "asset"
