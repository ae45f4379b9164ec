"""Reads an agent's log into the cases of each action."""

from fractions import Fraction
from itertools import chain
from operator import itemgetter
from typing import Any

from workings.budget.actions.inputs import Actions, LogOptions
from workings.budget.actions.measures import Log
from workings.budget.readers.tables import days_of, read_tables, rows_with, times_to_amounts, warn_of_overlap
from workings.core import limits
from workings.core.data import load_data
from workings.core.errors import keep_within
from workings.core.grouping import by_key
from workings.core.remarks import file_fix
from workings.core.sheet import Sheet
from workings.core.wording import key_of, quoted
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import Vocabulary, keys_of

_DATA = load_data("workings.budget", "data/log.toml")
_COLUMNS, _WORDS, _OUTCOME = Vocabulary.of(_DATA), _DATA["words"], _DATA["columns"]["outcome"]


def read_log(inputs: Actions, sheet: Sheet) -> Log:
    tables = read_tables(inputs, LogOptions(file=""), "log", lambda grid, _: (grid, _COLUMNS), sheet)
    by_file = {table.grid.name: _rows(table, settings) for table, settings in tables}
    if len(by_file) > 1:
        _warn_of_shared_days(by_file, sheet)
    rows = sorted(chain.from_iterable(by_file.values()), key=itemgetter(0))
    firsts: dict[str, str] = {}  # an action goes by its first spelling
    names = {cell: firsts.setdefault(key_of(cell), cell) for cell in dict.fromkeys(map(itemgetter(1), rows))}
    keep_within(limits.ACTIONS, len(firsts), "actions")
    cases = by_key((names[cell][: limits.NAME_CHARACTERS], case) for _, cell, case in rows)
    return Log(cases, len(set(map(itemgetter(0), rows))), {case[1] for _, _, case in rows})


def _warn_of_shared_days(by_file: dict[str, list[Any]], sheet: Sheet) -> None:
    """Warn if logs have the same action on two or more days. One shared day is only where a download ended."""
    files = by_key((key, file) for file, rows in by_file.items() for key in set(map(itemgetter(0, 1), rows)))
    days = by_key((tuple(names), day) for (day, _), names in files.items() if names[1:])
    if overlapping := [names for names, shared in days.items() if len(set(shared)) > 1]:
        warn_of_overlap("cases of an action on the same days", min(overlapping), sheet)


def _rows(table: Table, settings: LogOptions) -> list[Any]:
    """Return each row's day, action and case, oldest first if the file is in either order."""
    table.refuse_unread(table.others)
    _find_decisions(table)
    if table.header.columns.keys().isdisjoint(("decision", "outcome")):
        raise table.grid.refusal("no column has the reviewer's decision or the outcome. Say which columns they are.")
    if blank := rows_with(table, "action", [""]):
        raise table.refusal("it names no action.", blank)
    heading = _heading(table, "review_seconds")
    milliseconds = next((size for unit, size in _DATA["units"].items() if heading.endswith(unit)), 1000)
    times_to_amounts(table, "review_seconds", milliseconds / 1000)
    days, (times,) = days_of(table), table.amounts("review_seconds")
    if negative := [number for number, time in zip(table.numbers, times, strict=True) if time and time < 0]:
        raise table.refusal("its time to review is below 0.", negative)
    if milliseconds != 1000:
        times = [time and time * Fraction(milliseconds, 1000) for time in times]
    cases = zip(_meanings(table, "decision", settings), _meanings(table, "outcome", settings), times, strict=True)
    rows = list(zip(days, table.cells("action"), cases, strict=True))
    return rows[::-1] if days and str(days[0]) > str(days[-1]) else rows


def _find_decisions(table: Table) -> None:
    """Take a column such as `status` for the decisions if it has their words, so that no rejection is missed."""
    header = table.header
    free = (at for at in range(len(header.cells)) if at not in header.columns.values())
    found = [at for at in free if any(key_of(cell) in _WORDS["only_decisions"] for cell in set(header.sample[at]))]
    if found and "decision" not in header.columns:
        table.header = header.with_columns({"decision": found[0]})


def _meanings(table: Table, column: str, settings: LogOptions) -> list[str]:
    """Return what each cell of a column means. A word that is not known is refused, with a fix for each meaning."""
    good, bad, _ = meanings = list(_WORDS[column])
    known = {key: meaning for meaning in meanings for key in keys_of([_WORDS[column][meaning]])}
    is_wrong, is_right = (_heading(table, column) in keys_of([_OUTCOME[x]]) for x in ("yes_is_wrong", "yes_is_right"))
    if column == "decision" or is_wrong or is_right:
        known |= dict.fromkeys(keys_of([_WORDS["yes"]]), bad if is_wrong else good)
        known |= dict.fromkeys(keys_of([_WORDS["no"]]), good if is_wrong else bad)
    known |= {key_of(word): meaning for word, meaning in (settings.words or {}).items() if meaning in meanings}
    found = {cell: known.get(key_of(cell), "") for cell in dict.fromkeys(table.cells(column))}
    if word := next((cell for cell, meaning in found.items() if not meaning), None):
        refusal = table.refusal(f"{quoted(word)} is neither {good} nor {bad}.", rows_with(table, column, [word]))
        labels = {each: f"Take {quoted(word)} for {each.replace('none', f'no {column}')}" for each in meanings}
        fixes = [file_fix(table.grid.name, label, words={word[:100]: each}) for each, label in labels.items()]
        refusal.faults[0].fixes = [*fixes, *refusal.faults[0].fixes]
        raise refusal
    return list(map(found.__getitem__, table.cells(column)))


def _heading(table: Table, column: str) -> str:
    return key_of(table.header.cells[table.header.columns[column]]) if column in table.header.columns else ""
