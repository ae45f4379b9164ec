"""Removes what several files have in common, and keeps true repeats inside one."""

from collections.abc import Collection, Sequence
from functools import cache

from workings.core.sheet import Sheet
from workings.core.wording import counted
from workings.savings.ledger import Line
from workings.savings.readers.tables.register import Register

Key = tuple[object, ...]  # account, day, amount and payee


def without_overlap(tables: Sequence[Register], sheet: Sheet) -> list[Line]:
    """A line appears as often as it does in the file that has it most often."""
    if len(tables) == 1:
        return tables[0].lines
    kept: list[Line] = []
    earlier: dict[Key, int] = {}
    tidy = cache(lambda payee: " ".join(payee.casefold().split()))
    for table in tables:
        here: dict[Key, int] = {}
        before = len(kept)
        for line in table.lines:
            account = None if table.unnamed_account else line.account
            key = (account, line.day, line.amount, tidy(line.payee))
            count = here[key] = here.get(key, 0) + 1
            if count > earlier.get(key, 0):
                earlier[key] = count
                kept.append(line)
        if removed := len(table.lines) - (len(kept) - before):
            advice = (
                " If the files are from different accounts, give each its account." if table.unnamed_account else ""
            )
            sheet.warn(
                "duplicates_removed",
                f"Left out of {table.name}: {counted(removed, 'line')} with the same date, amount and payee as in "
                f"an earlier file.{advice}",
            )
    _warn_of_unnamed_twins(tables, earlier, sheet)
    return kept


def _warn_of_unnamed_twins(tables: Sequence[Register], seen: Collection[Key], sheet: Sheet) -> None:
    if all(table.unnamed_account for table in tables) or not any(table.unnamed_account for table in tables):
        return
    if twins := sum(account is not None and (None, *rest) in seen for account, *rest in seen):
        sheet.warn(
            "possible_duplicates",
            f"A file that names no account shares {counted(twins, 'line')} with one that does, and both were counted. "
            "If they are the same account, give both its name.",
        )
