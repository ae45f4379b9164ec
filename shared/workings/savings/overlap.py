"""Removes what several files have in common, and keeps true repeats inside one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from workings.core import limits
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import Doubt, Remarks
from workings.core.wording import counted
from workings.savings.corrections import Corrector
from workings.savings.ledger import Account, Line, Reading

Identity = tuple[object, ...]  # account, day, amount and payee


def without_overlap(readings: Sequence[Reading], remarks: Remarks) -> list[Line]:
    """A line appears as often as it does in the file that has it most often. Of an app's, the newest is kept."""
    if len(readings) == 1:
        return readings[0].lines.copy()
    kept: list[Line] = []
    earlier: dict[Identity, int] = {}
    payee_of: dict[Identity, str] = {}  # by the bank's id, since it may reword a line between downloads
    tidy = cache(lambda payee: " ".join(payee.casefold().split()))
    for reading in sorted(readings, key=lambda each: "" if each.is_statement else _last_date(each), reverse=True):
        here: dict[Identity, int] = {}
        before, unnamed = len(kept), reading.unnamed_account
        for line in reading.lines:
            key = (None if line.account is unnamed else line.account, line.day, line.amount)
            payee = payee_of.setdefault((*key, line.bank_id), tidy(line.payee)) if line.bank_id else tidy(line.payee)
            identity = (*key, payee)
            count = here[identity] = here.get(identity, 0) + 1
            if count > earlier.get(identity, 0):
                earlier[identity] = count
                kept.append(line)
        if removed := len(reading.lines) - (len(kept) - before):
            reading.has_repeats = True
            _warn_of_removed(reading, removed, remarks)
    remarks.doubts += _unnamed_twins(readings)
    return kept


def _last_date(reading: Reading) -> str:
    return reading.summary["last_date"] or ""


def _warn_of_removed(reading: Reading, removed: int, remarks: Remarks) -> None:
    name = reading.name
    advice = " If the files are from different accounts, give each its account." if reading.unnamed_account else ""
    fixes = [_another_account(reading)] if reading.is_statement else []
    remarks.warn(
        "duplicates_removed",
        f"Left out of {name}: {counted(removed, 'line')} with the same date, amount and payee as in another "
        f"file.{advice}",
        [*fixes, *([file_fix(name, f"Leave out {name}", skip=True)] if removed == len(reading.lines) else [])],
    )


def _another_account(reading: Reading) -> Fix:
    return file_fix(reading.name, "It is another account", account=reading.name[-limits.NAME_CHARACTERS :])


def _unnamed_twins(readings: Sequence[Reading]) -> Iterator[Doubt]:
    """One account may have come as two formats, which word their payees differently."""
    unnamed = [reading for reading in readings if reading.unnamed_account]
    named = {(x.day, x.amount): x for each in readings if unnamed and not each.unnamed_account for x in each.lines}
    for reading in unnamed if named else ():
        twins = [(line, twin) for line in reading.lines if (twin := named.get((line.day, line.amount)))]
        is_same = any(line.payee.casefold() == twin.payee.casefold() for line, twin in twins)
        if is_same or (len(twins) > 2 and 2 * len(twins) >= len(reading.lines)):
            ((account, _),) = Counter(twin.account.name for _, twin in twins).most_common(1)
            same = file_fix(reading.name, f"It is the account {account}", account=account[: limits.NAME_CHARACTERS])
            yield Doubt(
                "possible_duplicates",
                f"{reading.name} names no account, and shares {counted(len(twins), 'line')} with a file that does. "
                "Both were counted. If they are the same account, give both its name.",
                [same, _another_account(reading)],
            )


def conflicting_exports(corrector: Corrector) -> Iterator[Doubt]:
    """A line that was edited or deleted between two exports is in the older one alone, and may now count twice."""
    tally = corrector.tally
    files = sorted((file for file in tally.ledger.files if file.lines and not file.unnamed_account), key=_last_date)
    accounts: dict[str, set[Account]] = {file.name: {line.account for line in file.lines} for file in files}
    kept: dict[str | None, list[Line]] = {file.name: [] for file in files}
    for line in tally.lines() if len(files) > 1 else ():
        kept.get(line.file, []).append(line)
    for older, newer in combinations(files, 2):
        start, shared = newer.summary["first_date"], accounts[older.name] & accounts[newer.name]
        if (
            not shared
            or _last_date(older) <= start
            or not (older.has_repeats or newer.has_repeats or _differ(older, newer))
        ):
            continue
        known = {(line.account, line.day, line.amount, line.payee.casefold()) for line in newer.lines}
        stale = [
            line
            for line in kept[older.name]
            if line.account in shared and str(line.day) > start and line.rule_index is None
            if (line.account, line.day, line.amount, line.payee.casefold()) not in known
        ]
        if stale:
            kept[older.name] = []
            is_covered = start <= older.summary["first_date"] and accounts[older.name] == shared
            yield _conflict(corrector, older, newer, stale, is_covered)


def _differ(older: Reading, newer: Reading) -> bool:
    return older.layout != newer.layout


def _conflict(corrector: Corrector, older: Reading, newer: Reading, stale: list[Line], is_covered: bool) -> Doubt:
    is_newer = _last_date(newer) > _last_date(older) or _differ(older, newer)
    if is_covered:
        fixes = [file_fix(older.name, f"Leave out {older.name}", suggested=is_newer, skip=True)]
        fixes += [] if is_newer else [file_fix(newer.name, f"Leave out {newer.name}", skip=True)]
    else:
        fixes = corrector.fixes("Leave those lines out", (stale, "excluded"), suggested=is_newer, each_alone=True)
    return Doubt(
        "conflicting_exports",
        f"{older.name} and {newer.name} cover the same days of the same account, but {counted(len(stale), 'line')} of "
        f"the first, from row {min(line.row or 0 for line in stale)}, {'are' if stale[1:] else 'is'} not in the "
        "second. What was edited between the two exports counts twice, and what was deleted still counts.",
        fixes,
    )
