"""Removes what several files have in common, and keeps true repeats inside one."""

from collections.abc import Collection, Sequence
from functools import cache

from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import counted
from workings.savings.ledger import Line, Reading

Key = tuple[object, ...]  # account, day, amount and payee


def without_overlap(readings: Sequence[Reading], remarks: Remarks) -> list[Line]:
    """A line appears as often as it does in the file that has it most often."""
    if len(readings) == 1:
        return readings[0].lines
    kept: list[Line] = []
    earlier: dict[Key, int] = {}
    tidy = cache(lambda payee: " ".join(payee.casefold().split()))
    for reading in readings:
        here: dict[Key, int] = {}
        before = len(kept)
        for line in reading.lines:
            account = None if reading.unnamed_account else line.account
            key = (account, line.day, line.amount, tidy(line.payee))
            count = here[key] = here.get(key, 0) + 1
            if count > earlier.get(key, 0):
                earlier[key] = count
                kept.append(line)
        if removed := len(reading.lines) - (len(kept) - before):
            advice = (
                " If the files are from different accounts, give each its account." if reading.unnamed_account else ""
            )
            remarks.warn(
                "duplicates_removed",
                f"Left out of {reading.name}: {counted(removed, 'line')} with the same date, amount and payee as in "
                f"an earlier file.{advice}",
                [file_fix(reading.name, "It is another account", account=reading.name[-200:])] if advice else [],
            )
    _warn_of_unnamed_twins(readings, earlier, remarks)
    return kept


def _warn_of_unnamed_twins(readings: Sequence[Reading], seen: Collection[Key], remarks: Remarks) -> None:
    if all(reading.unnamed_account for reading in readings) or not any(reading.unnamed_account for reading in readings):
        return
    if twins := sum(account is not None and (None, *rest) in seen for account, *rest in seen):
        remarks.warn(
            "possible_duplicates",
            f"A file that names no account shares {counted(twins, 'line')} with one that does, and both were counted. "
            "If they are the same account, give both its name.",
        )
