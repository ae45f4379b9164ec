"""A report's titles, headings and labels are matched against the words in `data/invoices.toml`."""

from collections.abc import Sequence
from datetime import date

from workings.core.data import WordLists
from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.fields import DateOrder
from workings.core.wording import key_of
from workings.efficiency.invoices import Side
from workings.files.cells import CellError
from workings.files.columns.table import Table
from workings.files.dates import is_date, read_dates

DATA = ("workings.efficiency", "data/invoices.toml")
SIDES: tuple[Side, Side] = ("receivables", "payables")
_LONGEST = 200  # characters of a title that are looked at
_LABELS, says = WordLists(*DATA, "labels"), WordLists(*DATA, "patterns").find


def meanings(status: str, kind: str = "", is_paid: str = "") -> frozenset[str]:
    """Return what a row's cells say of it, such as that it is a `credit`. A status of `Paid on 3 May` is `Paid`."""
    leading = says("leading", status)
    keys = {key_of(status), key_of(kind), leading and leading[0]}
    said = {name for name in _LABELS.data if keys & _LABELS.keys_of(name)}
    return frozenset(said | ({"settled"} if _LABELS.has("yes", is_paid) else set()))


def titles_of(table: Table) -> list[str]:
    return [cell for row in table.grid.rows[: table.header.row - 1] for cell in row if cell]


def side_of(table: Table, marked: Sequence[Side] = ()) -> Side | None:
    """Return the side that a table's types, headings, titles or name show, in that order. `marked` are its types'."""
    party = [table.header.cells[at] for name, at in table.header.columns.items() if name == "party"]
    sources = {Evidence.PATTERN: [*party, *titles_of(table)], Evidence.WORDING: [table.grid.name.rpartition(".")[0]]}
    clues = {side: [Clue(Evidence.FORMAT)] if side in marked else [] for side in SIDES}
    for side, own in clues.items():
        own += [Clue(evidence) for evidence, texts in sources.items() for text in texts if says(side, text)]
    decision = Decision(Candidate(side, own) for side, own in clues.items())
    return None if decision.rivals else decision.choice


def report_date(table: Table, order: DateOrder | None) -> date | None:
    """Return the date that follows words such as `As of` in a title, if it can be read in only one way."""
    for row in table.grid.rows[: table.header.row - 1]:
        parts = " ".join(row)[:_LONGEST].replace(":", ": ").split()
        start = next((at for at in range(len(parts)) if says("as_of", " ".join(parts[:at]))), len(parts))
        for text in filter(is_date, (" ".join(parts[start : start + count]) for count in (5, 4, 3, 2, 1))):
            try:
                return read_dates([text], order).values[text]
            except CellError:
                return None
    return None
