"""Keeps what was settled about each account, and recognises its next download under any name."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from workings.core import limits
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks
from workings.core.wording import fold, listed, quoted
from workings.files.columns.header import ROWS_SEARCHED
from workings.files.grids import Allowance, File
from workings.files.tables import read_grids
from workings.files.uploads import Uploads
from workings.savings.inputs import ACCOUNT_SETTINGS, ExportOptions, ExportSettings, Household, KnownAccount
from workings.savings.interpret.habits import count_months
from workings.savings.interpret.signs import looks_reversed
from workings.savings.ledger import Account, Reading, Role, by_payee
from workings.savings.search import searchable
from workings.savings.wording import Wordings

_SHOWN = ACCOUNT_SETTINGS - {"date_order"}  # those that are worth a warning
_PAYEES_KEPT = 6
_SHORTEST_PAYEE = 4  # characters, since a shorter name is found in any file
_FILES_READ = 6  # of an account, for its usual payees
_ROWS_READ, _BYTES_READ = 1_000, 200_000  # of a file, to recognise it


class KnownAccounts:
    """`request` is the caller's, with the saved settings of each file that was recognised beneath the caller's own."""

    def __init__(self, inputs: Household) -> None:
        self._inputs, self._known = inputs, {fold(each.name): each for each in inputs.known_accounts or ()}
        self._recognised: dict[str, KnownAccount] = {}  # by the name of the file, or of its sheet or table
        self._applied: dict[str, ExportOptions] = {}  # likewise
        uploads = Uploads(inputs, ExportSettings(**inputs.model_dump(include=ACCOUNT_SETTINGS - {"currency"})))
        for file in uploads if self._known else ():
            for name, rows in _rows_of_parts(file).items():
                if known := self._recognise(rows):
                    self._recognised[name] = known
                    unset = ACCOUNT_SETTINGS.difference(uploads.settings(file, name).model_dump(exclude_none=True))
                    self._applied[name] = ExportOptions(file=name, **known.model_dump(include=unset))
        options = [*self._applied.values(), *(inputs.file_options or ())]
        self.request = inputs.model_copy(update={"file_options": options})

    def _recognise(self, rows: list[str]) -> KnownAccount | None:
        """Return the one account whose headings are among these rows, with at least half of its usual payees."""
        text, headings = searchable(" ".join(rows)), {"", *map(_as_headings, rows[:ROWS_SEARCHED])}
        alike = [each for each in self._known.values() if each.payees and (each.headings or "") in headings]
        shares = [sum(payee in text for payee in each.payees) / len(each.payees) for each in alike]
        best = max(shares, default=0)
        return alike[shares.index(best)] if best >= 1 / 2 and shares.count(best) == 1 else None

    def _of_account(self, account: Account) -> KnownAccount | None:
        if account.is_named:
            return self._known.get(fold(account.name))
        return next(filter(None, (self._recognised.get(file.name) for file in account.files)), None)

    def apply(self, accounts: Sequence[Account], wordings: Wordings, remarks: Remarks) -> dict[str, Role]:
        """Give each account the name that rules know it by, and return the roles that were saved."""
        known, taken = {account: each for account in accounts if (each := self._of_account(account))}, {*self._known}
        for account in accounts[: limits.ACCOUNTS]:
            name = known[account].name if account in known else account.name[-limits.NAME_CHARACTERS :]
            while account not in known and fold(name) in taken:  # another account had this file's name before
                name = f"{name[2:] if len(name) + 2 > limits.NAME_CHARACTERS else name} +"
            account.saved_name = name
            taken.add(fold(name))
        self._warn([file for account in accounts for file in account.files], wordings, remarks)
        return {account.name: each.role for account, each in known.items() if each.role}

    def _warn(self, files: list[Reading], wordings: Wordings, remarks: Remarks) -> None:
        """Name the files to which saved settings were applied.

        The doubt is open if a saved sign looks wrong, since a partner's file may be mistaken for one that was saved.
        """
        applied = {name for name, each in self._applied.items() if each.model_dump(include=_SHOWN, exclude_none=True)}
        changed = {name: each for name, each in self._recognised.items() if name in applied or each.role}
        if names := [f"{name} as {quoted(each.name)}" for name, each in changed.items()]:
            message = f"Saved settings were applied, since these files have the usual payees: {listed(names)}."
            signed = (file for file in files if file.name in applied and self._applied[file.name].outflow_sign)
            doubted = list(dict.fromkeys(file.name for file in signed if looks_reversed(file, wordings)))
            message += f" But the signs in {listed(doubted)} then look the wrong way round." if doubted else ""
            fix = Fix("Do not use saved settings", {"known_accounts": None})
            remarks.warn("account_recognised", message, [fix], "open" if doubted else "assumed")

    def updated(self, accounts: Sequence[Account]) -> list[dict[str, Any]]:
        """Return the entries to save: the known accounts, brought up to date, and the new ones."""
        entries = {key: each.model_dump(mode="json", exclude_none=True) for key, each in self._known.items()}
        roles, usual = {fold(name): role for name, role in self._inputs.roles.items()}, _usual_payees(accounts)
        for account in accounts[: limits.ACCOUNTS]:
            entry: dict[str, Any] = {"role": role} if (role := roles.get(fold(account.name))) else {}
            if account.files and account.files[-1].summary["account"]:
                entry |= {"payees": usual[account], **_to_save(account.files[-1])}
            if entry:
                key = fold(account.saved_name)
                entries[key] = {"name": account.saved_name} | entries.get(key, {}) | entry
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


def _rows_of_parts(file: File) -> dict[str, list[str]]:
    """Return the first rows of each of a file's tables as text, since each table may be another account's."""

    from workings.savings.readers.tables.reader import tables_in  # only a request with saved accounts needs it

    with suppress(InvalidInput):  # the reader that follows will say what is wrong
        grids = read_grids(file, allowance := Allowance())
        tables = [table for grid in grids for table in ([grid] if grid.is_printed else tables_in(grid, allowance))]
        return {table.name: list(map(" ".join, islice(filter(None, table.rows), _ROWS_READ))) for table in tables}
    return {file.name: [file.content[:_BYTES_READ].decode(errors="replace")]}


def _as_headings(row: str) -> str:
    return searchable(row).strip()[: limits.NAME_CHARACTERS]


def _to_save(file: Reading) -> dict[str, Any]:
    """Return the settings to save for a file's account.

    A table's order of dates is saved too, since a shorter download may not show it.
    """
    if not (headings := _as_headings(" ".join(file.headings))):
        return file.settings
    order = file.summary["date_order"]
    is_shown = order in ("dmy", "mdy") and any(line.day.day != line.day.month for line in file.lines)
    return {"headings": headings} | file.settings | ({"date_order": order} if is_shown else {})
