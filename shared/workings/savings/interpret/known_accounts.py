"""Keeps what was settled about each account, and recognises its next download under any name."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from workings.core import limits
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.wording import fold, listed, quoted
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids
from workings.files.uploads import Uploads
from workings.savings.inputs import ACCOUNT_SETTINGS, ExportOptions, ExportSettings, Household, KnownAccount
from workings.savings.interpret.habits import count_months
from workings.savings.ledger import Account, Reading, Role, by_payee
from workings.savings.readers.tables.reader import tables_in
from workings.savings.search import searchable

_SHOWN = ACCOUNT_SETTINGS - {"date_order"} | {"role"}  # those that are worth a warning
_PAYEES_KEPT = 6
_SHORTEST_PAYEE = 4  # characters, since a shorter name is found in any file
_FILES_READ = 6  # of an account, for its usual payees
_ROWS_READ, _BYTES_READ = 1_000, 200_000  # of a file, to recognise it


class KnownAccounts:
    """`request` is the caller's, with the saved settings of each file that was recognised beneath the caller's own."""

    def __init__(self, inputs: Household) -> None:
        self._inputs, self._known = inputs, {fold(each.name): each for each in inputs.known_accounts or ()}
        self._recognised: dict[str, KnownAccount] = {}  # by the name of the file, or of its sheet or table
        uploads, options = Uploads(inputs, ExportSettings()), []
        for file in uploads if self._known else ():
            for name, text in _texts_of_parts(file).items():
                if known := self._recognise(text):
                    self._recognised[name] = known
                    unset = ACCOUNT_SETTINGS.difference(uploads.settings(file, name).model_dump(exclude_none=True))
                    options.append(ExportOptions(file=name, **known.model_dump(include=unset)))
        self.request = inputs.model_copy(update={"file_options": [*options, *(inputs.file_options or ())]})

    def _recognise(self, text: str) -> KnownAccount | None:
        """Return the one account whose headings, and at least half of whose usual payees, a text has."""
        alike = [each for each in self._known.values() if each.payees and (each.headings or "") in text]
        shares = [sum(payee in text for payee in each.payees) / len(each.payees) for each in alike]
        best = max(shares, default=0)
        return alike[shares.index(best)] if best >= 1 / 2 and shares.count(best) == 1 else None

    def _of_account(self, account: Account) -> KnownAccount | None:
        if account.is_named:
            return self._known.get(fold(account.name))
        return next(filter(None, (self._recognised.get(file.name) for file in account.files)), None)

    def apply(self, accounts: Sequence[Account], remarks: Remarks) -> dict[str, Role]:
        """Let rules know each account by the name that it had before, and return the roles that were saved."""
        known = {account: each for account in accounts if (each := self._of_account(account))}
        for account, each in known.items():
            account.other_names |= {each.name}
        files = (name for name, each in self._recognised.items() if each.model_dump(include=_SHOWN, exclude_none=True))
        if names := [f"{name} as {quoted(self._recognised[name].name)}" for name in files]:
            message = f"Saved settings were applied, since these files have the usual payees: {listed(names)}."
            fix = Fix("Do not use saved settings", {"known_accounts": None})
            remarks.warn("account_recognised", message, [fix], "assumed")
        return {account.name: each.role for account, each in known.items() if each.role}

    def updated(self, accounts: Sequence[Account]) -> list[dict[str, Any]]:
        """Return the entries to save: the known accounts, brought up to date, and the new ones."""
        entries = {key: each.model_dump(mode="json", exclude_none=True) for key, each in self._known.items()}
        roles, usual = {fold(name): role for name, role in self._inputs.roles.items()}, _usual_payees(accounts)
        for account in accounts[: limits.ACCOUNTS]:
            name = known.name if (known := self._of_account(account)) else account.name[-limits.NAME_CHARACTERS :]
            while not known and fold(name) in entries:  # another account had this file's name before
                name = f"{name[2:] if len(name) + 2 > limits.NAME_CHARACTERS else name} +"
            entry: dict[str, Any] = {"role": role} if (role := roles.get(fold(account.name))) else {}
            if account.files and account.files[-1].summary["account"]:
                entry |= {"payees": usual[account], **_to_save(account.files[-1])}
            entries |= {fold(name): {"name": name} | entries.get(fold(name), {}) | entry} if entry else {}
        return list(entries.values())[-limits.ACCOUNTS :]


def _usual_payees(accounts: Sequence[Account]) -> dict[Account, list[str]]:
    """Return for each account the payees that are in most of its months, without those that another account has."""
    months: dict[Account, Counter[str]] = {}
    for account in accounts[: limits.ACCOUNTS]:
        files = (file for file in account.files[-_FILES_READ:] if file.summary["account"])
        groups = sorted(by_payee(line for file in files for line in file.lines[:_ROWS_READ]).items())
        months[account] = Counter({key: count_months(lines) for key, lines in groups if len(key) >= _SHORTEST_PAYEE})
    accounts_with = Counter(key for each in months.values() for key in each)
    usual = {}
    for account, counts in months.items():
        most = max(counts.values(), default=0)
        regular = [key for key, count in counts.most_common() if 2 * count > most]
        usual[account] = ([key for key in regular if accounts_with[key] == 1] or regular)[:_PAYEES_KEPT]
    return usual


def _texts_of_parts(file: File) -> dict[str, str]:
    """Return the searchable start of each of a file's tables, since each may be another account's."""
    with suppress(InvalidInput):  # the reader that follows will say what is wrong
        tables = [table for grid in read_grids(file, Allowance()) for table in tables_in(grid, Allowance())]
        starts = {table.name: islice(filter(None, table.rows), _ROWS_READ) for table in tables}
        return {name: searchable(" ".join(chain.from_iterable(rows))) for name, rows in starts.items()}
    return {file.name: searchable(file.content[:_BYTES_READ].decode(errors="replace"))}


def _to_save(file: Reading) -> dict[str, Any]:
    """Return what the caller said of a file, and the order of its dates, which a shorter download may not show."""
    headings = searchable(" ".join(file.headings)).strip()[: limits.NAME_CHARACTERS]
    shown = {"date_order": order} if (order := file.summary["date_order"]) in ("dmy", "mdy") else {}
    return ({"headings": headings} if headings else {}) | file.settings | shown
