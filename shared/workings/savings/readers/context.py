"""What every reader of a file is given, and the remarks that several of them make."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from workings.core.errors import InvalidInput
from workings.core.fixes import file_fix
from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.files.archives import Allowance, File
from workings.savings.inputs import ExportSettings, OutflowSign
from workings.savings.ledger import AssumedSign, Names

SIGN_OPTIONS = AssumedSign({"outflow_sign": "positive"}, {"outflow_sign": "negative"}, fits_balance=False)


class ExportContext(NamedTuple):
    """What a reader is given beside its file."""

    names: Names
    settings: Callable[[File, str | None], ExportSettings]  # for a file, or for one of its sheets by name
    banks_outflow_sign: OutflowSign | None  # the request's own, which is only for banks' tables
    allowance: Allowance
    remarks: Remarks  # on parts that give no reading


def left_out(refusal: InvalidInput, name: str) -> InvalidInput:
    """Adds the fix that does without this file or sheet. It is offered only if there is another."""
    refusal.faults[0].fixes = [*refusal.faults[0].fixes, file_fix(name, f"Leave out {name}", skip=True)]
    return refusal


def rows_were(numbers: Iterable[int]) -> str:
    rows = [str(number) for number in sorted(numbers)]
    return f"row {rows[0]} was" if len(rows) == 1 else f"rows {listed(rows)} were"


def warn_of_pending(remarks: Remarks, name: str, rows: Sequence[int]) -> None:
    if rows:
        remarks.warn("pending_left_out", f"In {name}, {rows_were(rows)} left out as pending or declined.")
