"""Warns when the data does not cover the months that are measured."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from workings.core.fixes import Fix
from workings.core.remarks import ResultWarning
from workings.core.wording import listed
from workings.savings.calculators._tally import Tally
from workings.savings.ledger import Account, Reading
from workings.savings.months import first_day, label, month_of

_FIRST_DAYS = 3  # a ledger that starts by then has missed too little of its month to mention
_WELL_BEFORE_THE_END, _NEAR_THE_END = 20, 25
_EARLY_DAYS = 10
_DAYS_OF_OVERLAP = 7


def coverage_doubts(tally: Tally) -> Iterator[ResultWarning]:
    first, last, months = tally.first_day, tally.last_day, tally.months
    if first and month_of(first) in months and _start_of_data(tally) > first.replace(day=_FIRST_DAYS):
        message = f"The ledger starts on {first}, so {label(month_of(first))} may be incomplete."
        yield ResultWarning("partial_first_month", message, _measure(months[1:]))
    if last and not tally.ledger.is_live and month_of(last) < tally.asked[-1]:
        up_to = {"as_of": str(first_day(month_of(last) + 1))}
        fix = Fix(f"Measure up to {label(month_of(last))}", up_to, suggested=True)
        yield ResultWarning("stale_data", f"{_where_data_ends(tally)} Later months are not counted.", [fix])
    if (end := _end_within_months(tally)) and _is_too_early(end, tally):
        message = f"The data ends on {end}, so {label(month_of(end))} may be incomplete, and it is counted as a month."
        yield ResultWarning("partial_last_month", message, _measure(months[:-1], suggested=is_cut_short(tally)))
    yield from _uneven(tally)


def coverage_notes(tally: Tally) -> Iterator[str]:
    if 0 < len(tally.months) < len(tally.asked):
        yield f"The ledger covers only {len(tally.months)} of the {len(tally.asked)} months asked for."
    if (end := _end_within_months(tally)) and end.day < _NEAR_THE_END and not _is_too_early(end, tally):
        yield f"The last transaction is on {end}, and its month is taken to be complete."
    if is_cut_short(tally):
        yield f"{label(tally.months[-1])} has only a few days of data, so it is not ranked as the best or worst month."


def _is_too_early(end: date, tally: Tally) -> bool:
    """A ledger that was written by hand may have all of each month's lines in its first half."""
    if tally.ledger.files:
        return end.day < _WELL_BEFORE_THE_END
    days = [line.day.day for month in tally.months[-2:-1] for line in tally.by_month[month][-1:]]
    return end.day < min(_WELL_BEFORE_THE_END, max(days, default=_WELL_BEFORE_THE_END) - 5)


def is_cut_short(tally: Tally) -> bool:
    """Whether files stop in the first days of the last month, though the month before went on."""
    end = _end_within_months(tally)
    if not end or not tally.ledger.files or len(tally.months) < 2 or end.day > _EARLY_DAYS:
        return False
    return any(line.day.day > end.day + _EARLY_DAYS for line in tally.lines(month=tally.months[-2]))


def why_no_months(tally: Tally) -> str:
    if tally.first_day is None or tally.last_day is None:
        return "No budget account has a transaction before as_of."
    if month_of(tally.first_day) >= tally.asked.stop:
        return f"The ledger starts on {tally.first_day}, so it holds no complete month before as_of."
    return _where_data_ends(tally)


def _where_data_ends(tally: Tally) -> str:
    assert tally.last_day is not None
    fitting = first_day(month_of(tally.last_day) + 1)
    return f"The data ends on {tally.last_day}. Set as_of to {fitting} to measure the months up to then."


def _start_of_data(tally: Tally) -> date:
    return min([tally.first_day or date.max, *(file.period[0] for file in tally.ledger.files if file.period)])


def _end_within_months(tally: Tally) -> date | None:
    """The last day that the data covers, if it is in a month that is measured."""
    if not tally.last_day or tally.ledger.is_live:
        return None
    end = max([tally.last_day, *(file.period[1] for file in tally.ledger.files if file.period)])
    return end if month_of(end) in tally.months else None


def _measure(months: range, *, suggested: bool = False) -> list[Fix]:
    if not months:
        return []
    span = label(months[0]) + (f" to {label(months[-1])}" if months[1:] else "")
    window = {"as_of": str(first_day(months.stop)), "months_count": len(months)}
    return [Fix(f"Measure only {span}", window, suggested=suggested)]


@dataclass
class _Download:
    """One file, or several that continue one another."""

    file: Reading  # the first
    accounts: set[Account]
    payees: set[str]
    end: date
    months: set[int]


def _uneven(tally: Tally) -> Iterator[ResultWarning]:
    downloads = _downloads(tally) if len(tally.ledger.files) > 1 else []
    covered = [each.months.intersection(tally.months) for each in downloads]
    if all(len(months) == len(tally.months) for months in covered):
        return
    shared = _last_run(set.intersection(*covered))
    spans = [f"{each.file.name} has {_span(each.months)}" for each in downloads]
    yield ResultWarning(
        "uneven_coverage",
        f"The files cover different months: {listed(spans)}. A month that one of them lacks is missing its income or "
        "its spending." + ("" if shared else " They share no month, so download them for the same period."),
        _measure(shared),
    )


def _downloads(tally: Tally) -> Sequence[_Download]:
    downloads: list[_Download] = []
    for file in sorted(tally.ledger.files, key=lambda file: file.summary["first_date"] or ""):
        if not (accounts := {line.account for line in file.lines if line.account.role == "budget"}):
            continue
        days = {*(line.day for line in file.lines), *(file.period or ())}
        start, end = min(days), max(days)
        payees = {tally.payees.of(line).contains for line in (*file.lines[:300], *file.lines[-300:])}
        new = _Download(file, accounts, payees, end, set(range(month_of(start), month_of(end) + 1)))
        if same := next((each for each in downloads if _continues(new, each, start)), None):
            same.accounts, same.payees, same.months = (
                same.accounts | accounts,
                same.payees | payees,
                same.months | new.months,
            )
            same.end = max(same.end, end)
        else:
            downloads.append(new)
    return downloads


def _continues(new: _Download, old: _Download, start: date) -> bool:
    """Files that name no account are one account's if they are alike, and one takes over from the other."""
    if not new.file.unnamed_account or not old.file.unnamed_account:
        return not new.accounts.isdisjoint(old.accounts)
    is_alike = bool(new.payees & old.payees) or _stem(new.file.name) == _stem(old.file.name)
    follows = (old.end - start).days <= _DAYS_OF_OVERLAP or new.file.has_repeats or old.file.has_repeats
    return new.file.headings == old.file.headings and is_alike and follows


def _stem(name: str) -> str:
    return re.sub(r"[\W\d_]+", "", name)


def _last_run(months: set[int]) -> range:
    start = stop = max(months, default=-1) + 1
    while start - 1 in months:
        start -= 1
    return range(start, stop)


def _span(months: set[int]) -> str:
    first, last = min(months), max(months)
    gaps = [label(month) for month in range(first, last) if month not in months]
    span = label(first) + (f" to {label(last)}" if last > first else "")
    return span + (f" without {listed(gaps, at_most=3)}" if gaps else "")
