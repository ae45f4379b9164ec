"""Keeps what was settled about each account, and recognises its next download under any name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from workings.core import limits
from workings.core.errors import InvalidInput
from workings.core.fixes import Fix
from workings.core.remarks import Remarks
from workings.core.wording import fold, listed, quoted
from workings.files.archives import Allowance, File
from workings.files.tables import read_grids
from workings.files.uploads import Uploads
from workings.savings.inputs import AccountSettings, ExportOptions, ExportSettings, Household, KnownAccount
from workings.savings.interpret.payees import PayeeNames
from workings.savings.ledger import Account, Ledger, Line, Role
from workings.savings.months import month_of
from workings.savings.search import searchable

_PAYEES_KEPT = 6
_SHORTEST_PAYEE = 4  # characters, since a shorter name is found in any file
_ROWS_READ, _BYTES_READ = 1_000, 200_000  # of a file, to recognise it


class KnownAccounts:
    """`request` is the caller's, with the saved settings of each file that was recognised before the caller's own."""

    def __init__(self, inputs: Household) -> None:
        self._inputs, self._known = inputs, inputs.known_accounts or []
        self._uploads = Uploads(inputs, ExportSettings())
        self._recognised: dict[str, KnownAccount] = {}  # by the file's name
        self.roles: dict[str, Role] = {}  # by the name of each account that had one saved
        options = []
        for file in self._uploads if self._known else ():
            if known := self._recognise(file):
                self._recognised[file.name] = known
                own = self._uploads.settings(file).model_dump(exclude_none=True)
                saved = known.model_dump(include=set(AccountSettings.model_fields).difference(own), exclude_none=True)
                options.append(ExportOptions(file=file.name, **saved))
        self.request = inputs.model_copy(update={"file_options": [*options, *(inputs.file_options or ())]})

    def _recognise(self, file: File) -> KnownAccount | None:
        """Return the one account whose number, or at least half of whose usual payees, the file has."""
        text = searchable(file.content[:_BYTES_READ].decode(errors="replace"))
        with suppress(InvalidInput):  # the reader that follows will say what is wrong
            rows = (row for grid in read_grids(file, Allowance()) for row in grid.rows[:_ROWS_READ])
            text = searchable(" ".join(cell for row in rows for cell in row))
        found = [(sum(payee in text for payee in each.payees), each) for each in self._known]
        scores = [(count / len(each.payees), each) for count, each in found if count and 2 * count >= len(each.payees)]
        best = [each for score, each in scores if score == max(score for score, _ in scores)]
        return best[0] if len(best) == 1 else None

    def name(self, accounts: Sequence[Account], remarks: Remarks) -> None:
        """Give each account the name and the role that it had before."""
        by_name, taken = {fold(each.name): each for each in self._known}, {fold(each.name) for each in accounts}
        applied = []
        for account in accounts:
            own = [self._of_file(file.name) for file in account.files if file.unnamed_account]
            known = by_name.get(fold(account.name)) if account.is_named else next(filter(None, own), None)
            if known and not account.is_named and fold(known.name) not in taken:
                account.other_names, account.name = account.other_names | {account.name}, known.name
                taken.add(fold(known.name))
            if known and known.role:
                self.roles[account.name] = known.role
        for file, known in self._recognised.items():
            if known.model_dump(include={"role", "outflow_sign", "columns", "currency"}, exclude_none=True):
                applied.append(f"{file} as {quoted(known.name)}")
        if applied:
            message = f"Saved settings were applied, since these files have the usual payees: {listed(applied)}."
            remarks.warn(
                "account_recognised", message, [Fix("Do not use saved settings", {"known_accounts": None})], "assumed"
            )

    def _of_file(self, name: str) -> KnownAccount | None:
        return self._recognised.get(name) or self._recognised.get(name.partition(", sheet ")[0])

    def updated(self, ledger: Ledger, payees: PayeeNames) -> list[dict[str, Any]]:
        """Return the entries to save: this request's accounts, and then the known ones that it did not have."""
        old = {fold(each.name): each.model_dump(mode="json", exclude_none=True) for each in self._known}
        roles, entries = {fold(name): role for name, role in self._inputs.roles.items()}, dict[str, dict[str, Any]]()
        usual = _usual_payees(ledger, payees)
        for account in ledger.accounts[: limits.ACCOUNTS]:
            key, file = fold(account.name), account.files[-1] if account.files else None
            is_alone = file is not None and file.summary["account"] is not None
            was_recognised = account.is_named or any(self._of_file(each.name) for each in account.files)
            entry = (old.get(key, {}) if was_recognised else {}) | {"name": account.name[-limits.NAME_CHARACTERS :]}
            entry |= {"role": role} if (role := roles.get(key)) else {}
            if file and is_alone:
                entry |= {"payees": usual[account], **self._settings(file.name, file.summary)}
            if not was_recognised and key in old:  # another account had this file's name before
                entry["name"] = key = f"{entry['name']} from {file.summary['first_date'] if file else ''}"
            entries |= {key: entry} if len(entry) > 1 else {}
        return list((entries | {key: entry for key, entry in old.items() if key not in entries}).values())[
            : limits.ACCOUNTS
        ]

    def _settings(self, name: str, summary: dict[str, Any]) -> dict[str, Any]:
        """Return what the caller said of a file, and the order of its dates, which a shorter download may not show."""
        inputs, fields = self._inputs, set(AccountSettings.model_fields)
        entries = [
            *(x for x in inputs.files or () if x.name == name),
            *(x for x in inputs.file_options or () if name.startswith(x.file)),
        ]
        settings = {"date_order": summary["date_order"]} if summary["date_order"] in ("dmy", "mdy") else {}
        for entry in (inputs, *entries):
            settings |= entry.model_dump(
                mode="json", include=fields - ({"currency"} if entry is inputs else set()), exclude_none=True
            )
        return settings


def _usual_payees(ledger: Ledger, payees: PayeeNames) -> dict[Account, list[str]]:
    """Return for each account the payees that are in most of its months, those that no other account has first."""
    recent: dict[Account, list[Line]] = defaultdict(list)
    for line in ledger.lines:
        recent[line.account].append(line)
    months: dict[Account, Counter[str]] = defaultdict(Counter)
    for account, lines in recent.items():
        groups = payees.grouped(lines[-_ROWS_READ:]).items()
        by_size = sorted(groups, key=lambda group: (-sum(line.size for line in group[1]), group[0]))
        months[account] = Counter(
            {key: len({month_of(x.day) for x in own}) for key, own in by_size if len(key) >= _SHORTEST_PAYEE}
        )
    accounts_with = Counter(key for each in months.values() for key in each)
    usual: dict[Account, list[str]] = defaultdict(list)
    for account, counts in months.items():
        regular = [key for key, count in counts.most_common() if 2 * count > max(counts.values())]
        usual[account] = ([key for key in regular if accounts_with[key] == 1] or regular)[:_PAYEES_KEPT]
    return usual
