"""Removes what several files have in common, and keeps true repeats inside one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache

from workings.core import limits
from workings.core.fixes import Fix, file_fix
from workings.core.remarks import Remarks, ResultWarning
from workings.core.wording import counted
from workings.savings.advice.corrections import Corrector
from workings.savings.ledger import Line, Reading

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
    remarks.warnings += _unnamed_twins(readings)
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


def _unnamed_twins(readings: Sequence[Reading]) -> Iterator[ResultWarning]:
    """One account may have come as two formats, which word their payees differently."""
    unnamed = [reading for reading in readings if reading.unnamed_account]
    named = {(x.day, x.amount): x for each in readings if unnamed and not each.unnamed_account for x in each.lines}
    for reading in unnamed if named else ():
        twins = [(line, twin) for line in reading.lines if (twin := named.get((line.day, line.amount)))]
        is_same = any(line.payee.casefold() == twin.payee.casefold() for line, twin in twins)
        if is_same or (len(twins) > 2 and 2 * len(twins) >= len(reading.lines)):
            ((account, _),) = Counter(twin.account.name for _, twin in twins).most_common(1)
            same = file_fix(reading.name, f"It is the account {account}", account=account[: limits.NAME_CHARACTERS])
            yield ResultWarning(
                "possible_duplicates",
                f"{reading.name} names no account, and shares {counted(len(twins), 'line')} with a file that does. "
                "Both were counted. If they are the same account, give both its name.",
                [same, _another_account(reading)],
            )


def conflicting_exports(corrector: Corrector) -> Iterator[ResultWarning]:
    """A line that was edited or deleted between two exports is in the older one alone, and may now count twice."""
    tally = corrector.tally
    files = sorted((file for file in tally.ledger.files if file.lines and not file.unnamed_account), key=_last_date)
    counted_of: dict[str | None, list[Line]] = defaultdict(list)
    for line in tally.lines() if len(files) > 1 else ():
        counted_of[line.file].append(line)
    newest_with = {account: file for file in files if counted_of for account in {line.account for line in file.lines}}
    known = cache(lambda name: _payees_by_line(next(file for file in files if file.name == name)))
    for older in files:
        lines = counted_of[older.name]
        newer = next((newest_with[x.account] for x in lines if newest_with[x.account] is not older), older)
        start = date.fromisoformat(newer.summary["first_date"])
        both = [
            line for line in lines if newer is not older and newest_with[line.account] is newer and line.day > start
        ]
        payees = [known(newer.name).get((line.account, line.day, line.amount), ()) for line in both]
        stale = [x for x, found in zip(both, payees, strict=True) if x.payee.casefold() not in found and not x.treat_as]
        if stale and (older.has_repeats or newer.has_repeats or 2 * sum(map(bool, payees)) >= len(both)):
            is_covered = all(newest_with[line.account] is newer and line.day >= start for line in older.lines)
            yield _conflict(corrector, older, newer, stale, is_covered)


def _payees_by_line(file: Reading) -> dict[Identity, set[str]]:
    payees: dict[Identity, set[str]] = defaultdict(set)
    for line in file.lines:
        payees[line.account, line.day, line.amount].add(line.payee.casefold())
    return payees


def _conflict(
    corrector: Corrector, older: Reading, newer: Reading, stale: list[Line], is_covered: bool
) -> ResultWarning:
    is_newer = _last_date(newer) > _last_date(older) or older.layout != newer.layout
    if is_covered:
        fixes = [file_fix(older.name, f"Leave out {older.name}", suggested=is_newer, skip=True)]
        fixes += [] if is_newer else [file_fix(newer.name, f"Leave out {newer.name}", skip=True)]
    else:
        fixes = corrector.fixes("Leave those lines out", (stale, "excluded"), suggested=is_newer, each_alone=True)
    return ResultWarning(
        "conflicting_exports",
        f"{older.name} and {newer.name} cover the same days of the same account, but {counted(len(stale), 'line')} of "
        f"the first, from row {min(line.row or 0 for line in stale)}, {'are' if stale[1:] else 'is'} not in the "
        "second. What was edited between the two exports counts twice, and what was deleted still counts.",
        fixes,
    )
