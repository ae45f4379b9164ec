"""This is what every reader of a file is given, with the remarks that several of them make."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Any, NamedTuple

from workings.core.decision import Candidate, Clue, Evidence
from workings.core.fields import DateOrder
from workings.core.remarks import Remarks, file_fix
from workings.files.columns.table import Table, rows_were
from workings.files.grids import Allowance, File
from workings.savings.inputs import ExportSettings, OutflowSign
from workings.savings.ledger import Names

AS_SPECIFIED = Clue(Evidence.PATTERN, "its format writes money out as negative")  # which some cards ignore


class ExportContext(NamedTuple):
    names: Names
    settings: Callable[[File, str | None], ExportSettings]  # for a file, or for one of its sheets by name
    banks_outflow_sign: OutflowSign | None  # the request's own, which is only for banks' tables
    allowance: Allowance
    remarks: Remarks  # on parts that give no reading
    withdrawn: set[tuple[str, str]]  # each line that some file corrects, as its account's number and its id
    date_orders: dict[tuple[str, ...], DateOrder]  # that other files have shown, by their headings

    @property
    def banks_settings(self) -> dict[str, Any]:
        return {"outflow_sign": self.banks_outflow_sign} if self.banks_outflow_sign else {}

    def days_of(self, table: Table, *, is_in_order: bool = False) -> list[date | None]:
        """Return a table's dates. If they leave their order open, another file with the same headings may show it."""
        headings = tuple(table.header.cells)
        (days,) = table.dates("date", is_in_order=is_in_order, usual=self.date_orders.get(headings))
        self.date_orders.update({headings: table.date_order} if table.date_order else {})
        return days


def either_sign(name: str, clues: Sequence[Clue] = (), *options: dict[str, Any]) -> list[Candidate[int]]:
    """Return the two readings of a file that does not say which way its money moved. `clues` support the first."""
    keep, reverse = options or ({"outflow_sign": "negative"}, {"outflow_sign": "positive"})
    as_read = Candidate(1, clues, file_fix(name, f"Positive amounts in {name} are money in", **keep))
    return [as_read, Candidate(-1, (), file_fix(name, f"Positive amounts in {name} are purchases", **reverse))]


def warn_of_pending(remarks: Remarks, name: str, rows: Sequence[int]) -> None:
    if rows:
        remarks.warn("pending_left_out", f"In {name}, {rows_were(rows)} left out as pending, declined or void.")
