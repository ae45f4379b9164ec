"""Hands each of a request's files to the reader of its format."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks
from workings.core.wording import listed
from workings.files.archives import Allowance, File
from workings.files.currencies import are_mixed
from workings.files.readers import Reader, reader_for
from workings.files.uploads import Uploads
from workings.savings.inputs import ExportSettings, Household, OutflowSign
from workings.savings.ledger import Names, Reading

# Each has `read(file, context) -> Iterator[Reading | InvalidInput]`, a refusal standing for a part that is no ledger.
READERS = (Reader("workings.savings.readers.tables.reader"),)


class ExportContext(NamedTuple):
    """What a reader is given beside its file."""

    names: Names
    settings: Callable[[File, str | None], ExportSettings]  # for a file, or for one of its sheets by name
    banks_outflow_sign: OutflowSign | None  # the request's own, which is only for bank files
    allowance: Allowance
    remarks: Remarks  # on parts that give no reading


def read_exports(inputs: Household, names: Names, remarks: Remarks) -> list[Reading]:
    uploads = Uploads(inputs, ExportSettings(date_order=inputs.date_order, decimal_mark=inputs.decimal_mark))
    context = ExportContext(names, uploads.settings, inputs.outflow_sign, uploads.allowance, remarks)
    by_upload: dict[str, list[Reading | InvalidInput]] = defaultdict(list)
    for file in uploads:
        try:
            by_upload[file.field] += reader_for(file, READERS).read(file, context)
        except InvalidInput as refusal:
            if refusal.code != "not_a_table":
                raise
            by_upload[file.field].append(refusal)
    readings = [reading for parts in by_upload.values() for reading in _ledgers_among(parts, remarks)]
    uploads.warn_of_unused_options(remarks)
    if not any(reading.lines for reading in readings):
        sent = listed([file.name for file in inputs.files or ()])
        why = "There is a header and nothing more." if readings else "Send YNAB's Register file, not its Plan."
        raise InvalidInput.at("files", f"No transactions in {sent}. {why}", code="unreadable_file")
    _refuse_mixed_currencies(readings)
    return readings


def _ledgers_among(parts: list[Reading | InvalidInput], remarks: Remarks) -> list[Reading]:
    """An archive or workbook may have other things beside its ledgers, but must have one."""
    readings = [part for part in parts if isinstance(part, Reading)]
    for refusal in (part for part in parts if isinstance(part, InvalidInput)):
        if not readings:
            raise refusal
        remarks.warn("file_left_out", f"Not used: {refusal.faults[0].message}", refusal.faults[0].fixes)
    return readings


def _refuse_mixed_currencies(readings: Sequence[Reading]) -> None:
    seen = {sign: reading.name for reading in reversed(readings) for sign in sorted(reading.currencies)}
    if are_mixed(seen):
        found = listed([f"{sign.upper()} in {name}" for sign, name in seen.items()])
        advice = "Send one currency at a time, or convert the amounts first."
        raise InvalidInput.at("files", f"There is more than one currency: {found}. {advice}", code="mixed_currencies")
