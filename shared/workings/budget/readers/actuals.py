"""Reads a plan's actuals from a table of months, a usage bill or a ticket export."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import partial
from itertools import islice, zip_longest

from workings.budget.readers.coverage import Source, add_sources
from workings.budget.readers.tables import HOUR, days_of, read_tables, rows_with, times_to_amounts
from workings.budget.review.inputs import Actuals, ActualsOptions, Review
from workings.core.data import load_data
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.exact import MILLI, Exact
from workings.core.fields import DateOrder
from workings.core.grouping import totals_by_key
from workings.core.remarks import file_fix, skip_fix
from workings.core.sheet import Sheet
from workings.core.wording import counted, key_of, listed, quoted, words
from workings.files.cells import is_total
from workings.files.columns.table import Table
from workings.files.columns.vocabulary import BLANKS, Column, Vocabulary, keys_of, places_by_heading
from workings.files.currencies import are_mixed
from workings.files.dates import is_month, month_of, read_dates
from workings.files.grids import Grid

Amounts = Sequence[Exact | None]  # in thousandths, for each row

_DATA = load_data("workings.budget", "data/actuals.toml")
_USUAL, _WORDS = Vocabulary.of(_DATA), _DATA["words"]
_FIRST_DAYS: dict[DateOrder, str] = {"dmy": r"0?1\W(0?[1-9]|1[0-2])\W20\d\d", "mdy": r"(0?[1-9]|1[0-2])\W0?1\W20\d\d"}
_NO_LINES = ("date", "usage", "count", "other")  # columns whose figures cannot be a line's
_MINUTES_OFFERED = (3, 6, 12, 30)
_MOST_LINES_OFFERED = 6
_MOST_ROWS = 500  # a plan has at most 100 lines, so a longer table is of some other kind


def read_actuals(inputs: Review, actuals: Actuals, sheet: Sheet) -> None:
    sources, currencies = defaultdict(list), dict[str, set[str]]()
    for table, settings in read_tables(inputs, ActualsOptions(file=""), "usage", partial(_layout, inputs), sheet):
        _drop_unfinished(table)
        for column in table.header.columns.keys() & {"amount", "duration", *map(_column, inputs.plan)}:
            times_to_amounts(table, column, HOUR)
        days, is_by_month = _days(table)
        lines = _lines_in(inputs, table, settings) or _one_line(inputs, table, settings)
        for line, amounts in lines.items():
            is_whole, headings = is_by_month or bool(settings.whole_months), tuple(table.header.cells)
            sources[line].append(Source(table.grid.name, headings, _by_day(days, amounts), is_whole, len(lines) > 1))
        if found := {*table.figures.currencies, *map(str.lower, filter(None, table.cells("currency")))}:
            currencies[table.grid.name] = found
    if are_mixed(found := set().union(*currencies.values())):
        message = f"More than one currency is in {listed(list(currencies))}: {listed(sorted(map(str.upper, found)))}."
        sheet.warn("mixed_currencies", f"{message} Nothing was converted.", kind="open")
    add_sources(inputs, sources, actuals, sheet)


def _days(table: Table) -> tuple[list[date | None], bool]:
    """Return each row's day, and whether it stands for a month. A spreadsheet saves `Feb 2026` as `2/1/2026`."""
    cells = set(table.cells("date"))
    if all(map(month_of, cells)):
        return table.months("date"), True
    for order, first_day in _FIRST_DAYS.items():
        if all(re.fullmatch(first_day, cell) for cell in cells) and not table.settings.date_order:
            return list(map(read_dates(cells, order).values.get, table.cells("date"))), True
    return days_of(table), False


def _by_day(days: Sequence[date | None], amounts: Amounts) -> dict[date, Fraction]:
    totals = totals_by_key((day, each) for day, each in zip(days, amounts, strict=True) if day and each is not None)
    return {day: Fraction(total, MILLI) for day, total in totals.items()}


def _column(line: str) -> str:
    """Return the name of a line's column, kept apart from the usual ones, such as `usage`."""
    return line.upper() if line in _USUAL.columns else line


def _layout(inputs: Review, grid: Grid, settings: ActualsOptions) -> tuple[Grid, Vocabulary]:
    """Return the grid with its months in rows, and the usual columns with one for each line that it may have."""
    lines = {}
    for name in [str(inputs.line_named(settings.line))] if settings.line else inputs.plan:
        names = [name, inputs.plan[name].name, *(_DATA["case"][name] if inputs.case else ())]
        marked = [form.format(each) for each in names for form in _WORDS["actual"]]
        lines[_column(name)] = Column(keys_of([marked, names]), holds="amounts", empty=_WORDS["unknown"])
    if unknown := [name for name in settings.columns or () if name not in lines and name not in _USUAL.columns]:
        raise grid.refusal(f"a column is the date, the amount or a line, and {inputs.no_such_line(unknown[0])}")
    columns = {"date": _USUAL.columns["date"], **lines, **_USUAL.columns}
    return with_months_down(grid, replace(_USUAL, columns=lines)), replace(_USUAL, columns=columns)


def _drop_unfinished(table: Table) -> None:
    """Leave out the tickets that are not solved, and refuse any other row that has no date."""
    at, unfinished = table.header.columns["date"], keys_of([_WORDS["unfinished"]])
    is_solved_date = key_of(table.header.cells[at]) in keys_of([_DATA["columns"]["date"]["solved"]])
    undated = {number for number, row in table.others.items() if is_solved_date and row[at] in BLANKS}
    table.refuse_unread({number: row for number, row in table.others.items() if number not in undated})
    numbers = rows_with(table, "status", {each for each in set(table.cells("status")) if key_of(each) in unfinished})
    table.drop(numbers)
    if count := len(undated) + len(numbers):
        table.remarks.note(f"Not counted in {table.grid.name}, as not solved or not final: {counted(count, 'row')}.")


def _lines_in(inputs: Review, table: Table, settings: ActualsOptions) -> dict[str, Amounts]:
    """Return the amounts of the lines that a table names itself: in a column of lines, or in its headings."""
    header, cells = table.header, table.cells("line")
    if settings.line or settings.per_row is not None:
        return {}
    named = {cell: inputs.line_named(cell) for cell in dict.fromkeys(cells)} if "amount" in header.columns else {}
    if any(named.values()):
        if unknown := [cell for cell, line in named.items() if not line]:
            raise table.refusal(inputs.no_such_line(unknown[0]), rows_with(table, "line", unknown[:1]))
        rows = list(zip(map(named.get, cells), *table.amounts("amount"), strict=True))
        return {str(line): [amount if own == line else None for own, amount in rows] for line in {*named.values()}}
    lines = [name for name in inputs.plan if re.search(r"\d", "".join(table.cells(_column(name))))]
    lacking = [name for name, line in inputs.plan.items() if name not in lines and line.every == "month"]
    for at, heading in _spare_figures(table, map(_column, lines)).items() if lines else ():
        file, some = table.grid.name, lacking[:_MOST_LINES_OFFERED]
        fixes = [file_fix(file, f"It is {inputs.plan[name].name}", columns={_column(name): at + 1}) for name in some]
        message = f"In {file}, the column {heading} is named like no line of the plan, and was left out."
        table.remarks.warn("column_left_out", message, fixes, "open" if fixes else "caveat")
    columns = table.amounts(*map(_column, lines))
    used = max((at for at, row in enumerate(zip(*columns, strict=True), 1) if any(row)), default=0)
    if len(lines) > 1 and not settings.whole_months and any(0 in column[used:] for column in columns):
        fix = file_fix(table.grid.name, "Count them as months of 0", whole_months=True)
        message = f"The last rows of {table.grid.name} are all 0, and were taken for months that are still to come."
        table.remarks.warn("empty_months", message, [fix], "assumed")
        columns = [[*column[:used], *[None] * (len(column) - used)] for column in columns]
    return dict(zip(lines, columns, strict=True))


def _spare_figures(table: Table, lines: Iterable[str]) -> dict[int, str]:
    """Return the headings, by place, of the columns of figures that are not these lines and could be another."""
    header = table.header
    taken = {at for name in (*_NO_LINES, *lines) for at in (*header.named.get(name, ()), header.columns.get(name))}
    free = (at for at in range(len(header.cells)) if at not in taken)
    filled = (at for at in free if any(header.sample[at]) and not is_total(header.cells[at]))
    return {at: quoted(header.cells[at]) for at in filled if header.fits("amount", at)}


def _counts(table: Table, settings: ActualsOptions) -> Amounts:
    """Return how many cases each row stands for: one, unless a column is mapped as the amount."""
    if "amount" in (settings.columns or ()):
        return table.amounts("amount")[0]
    if any(table.cells("count")) and table.header.fits("count", at := table.header.columns["count"]):
        file, heading = table.grid.name, quoted(table.header.cells[at])
        fix = file_fix(file, f"Count each of {heading}", suggested=True, columns={"amount": at + 1})
        message = f"Each row of {file} was counted once, though {heading} may say how many it stands for."
        table.remarks.warn("column_left_out", message, [fix], "open")
    return [MILLI] * len(table.rows)


def _one_line(inputs: Review, table: Table, settings: ActualsOptions) -> dict[str, Amounts]:
    """Return what each dated row adds to the line that the file is for."""
    line = str(inputs.line_named(settings.line)) if settings.line else _likeliest_line(inputs, table, settings)
    found, file, is_time = table.header.columns, table.grid.name, inputs.plan[line].basis == "time"
    if settings.per_row is not None:
        return {line: [(count or 0) * settings.per_row for count in _counts(table, settings)]}
    is_mapped, own = "amount" in (settings.columns or ()), _column(line)
    wanted = ["amount"] if is_mapped else [own, "duration", "amount"] if is_time else [own, "amount"]
    if column := next((name for name in wanted if any(table.cells(name))), None):
        (amounts,) = table.amounts(column)
        if "cents" in words(table.header.cells[found[column]]).split():
            amounts = [amount and Fraction(amount, 100) for amount in amounts]
        if free := amounts.count(None):
            table.remarks.note(f"In {file}, {counted(free, 'row')} had no amount, and added nothing.")
        return {line: amounts if column == own else [amount or 0 for amount in amounts]}
    spare = islice(_spare_figures(table, []).items(), _MOST_LINES_OFFERED)
    fixes = [file_fix(file, f"Add up {heading}", line=line, columns={"amount": at + 1}) for at, heading in spare]
    if "usage" in found and not is_time:
        message = f"{file} has usage, such as tokens, but no cost. Download the export of costs instead."
        table.remarks.warn("no_cost", message, [skip_fix(file), *fixes], "open")
        return {}
    labels = {minutes: f"Each row is {minutes} minutes of {inputs.plan[line].name}" for minutes in _MINUTES_OFFERED}
    times = [file_fix(file, label, line=line, per_row=minutes / 60) for minutes, label in labels.items() if is_time]
    reason = "it has no amounts. Say what each row counts as, or which column to add up."
    raise table.grid.refusal(reason, fixes=times or fixes)


def _likeliest_line(inputs: Review, table: Table, settings: ActualsOptions) -> str:
    """Return the line of some dated rows. Amounts are a cost in cash, and rows that are only counted are not."""
    found, file, candidates = table.header.columns, table.grid.name, []
    is_bill = settings.per_row is None and not found.keys().isdisjoint(("amount", "usage"))
    fitting = {name: x for name, x in inputs.plan.items() if ((x.kind, x.basis) == ("cost", "cash")) == is_bill}
    for name, line in (fitting or inputs.plan).items():
        is_usage = is_bill and "usage" in found and not set(words(name).split()).isdisjoint(_WORDS["usage"])
        clues = [Clue(Evidence.WORDING, "it is a usage bill")] * is_usage
        clues += [Clue(Evidence.WORDING, "of its name")] * (f" {words(name)} " in f" {words(file)} ")
        is_gain = line.kind == "benefit" and not line.replaces_time
        clues += [Clue(Evidence.DEFAULT)] * (line.every == "month" and (is_bill or is_gain))
        candidates.append(Candidate(name, clues, file_fix(file, f"Count it as {line.name}", line=name)))
    decision = Decision(candidates)
    message = f"{file} was counted as {inputs.plan[decision.choice].name}{decision.because}."
    for warning in decision.warnings("line_assumed", message):
        table.remarks.warnings.append(warning._replace(fixes=warning.fixes[:_MOST_LINES_OFFERED]))
    return decision.choice


class _Turned(Grid):
    def place(self, row: int) -> str:
        return f"column {row}"


def with_months_down(grid: Grid, lines: Vocabulary) -> Grid:
    """Return the grid turned if a row of months stands above rows that start with a line's name, and else as it is."""
    labels = [next(filter(None, row), "") for row in grid.rows] if len(grid.rows) <= _MOST_ROWS else []
    first_line = next((at for at, label in enumerate(labels) if lines.named_among(places_by_heading([label]))), 0)
    top = next((at for at in range(first_line) if sum(map(is_month, grid.rows[at])) > 1), None)
    if top is None:
        return grid
    columns = zip_longest(*grid.rows[top:], fillvalue="")
    rows = [list(column) if any(map(str.isdigit, column[0])) else [] for column in columns]  # not `Plan` or `Total`
    rows[grid.rows[first_line].index(labels[first_line])] = ["Month", *labels[top + 1 :]]
    return _Turned(*grid._replace(rows=rows, note=f"In {grid.name}, only the columns of months were read."))
