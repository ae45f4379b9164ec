"""A ledger may be written in the request itself."""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import islice

from workings.core import limits
from workings.core.errors import Fault, InvalidInput
from workings.core.exact import thousandths
from workings.core.wording import did_you_mean, fold, quoted
from workings.savings.inputs import Split, Transaction
from workings.savings.ledger import Accounts, Line, Names

_INCOME = ("income", "ready to assign", "inflow: ready to assign")


def read_inline(transactions: Sequence[Transaction], listed: Collection[str], names: Names) -> list[Line]:
    """Return the ledger. `listed` are accounts that a transfer may name though they have no lines."""
    accounts = names.accounts
    own_accounts = [accounts[name] for name in (*listed, *(each.account for each in transactions))][len(listed) :]
    category = cache(lambda name: names.category(name, "", "income" if fold(name) in _INCOME else "spending"))
    lines: list[Line] = []
    faults: list[Fault] = []
    for index, (transaction, account) in enumerate(zip(transactions, own_accounts, strict=True)):
        parts: Sequence[Split | Transaction] = transaction.splits or [transaction]
        for position, part in enumerate(parts):
            other = accounts.by_folded_name.get(fold(part.transfer_account)) if part.transfer_account else None
            if part.transfer_account and other in (None, account) and len(faults) < limits.FAULTS_LISTED:
                place = f"transactions.{index}" + (f".splits.{position}" if transaction.splits else "")
                reason = "is the line's own account." if other else _unknown(part.transfer_account, accounts)
                faults.append(Fault(f"{place}.transfer_account", f"{quoted(part.transfer_account)} {reason}"))
            amount = thousandths(*part.amount.as_integer_ratio())
            payee, filed = transaction.payee or "", category(part.category or "")
            lines.append(Line(transaction.date, account, amount, filed, payee, other, row=index + 1))
    if faults:
        raise InvalidInput.of(faults)
    return lines


def _unknown(name: str, accounts: Accounts) -> str:
    return f"is not a known account. List it in accounts with its role.{did_you_mean(name, islice(accounts, 50))}"
