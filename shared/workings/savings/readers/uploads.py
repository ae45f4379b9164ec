"""Each of a request's files goes to the reader of its format."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from workings.core import limits
from workings.core.errors import InvalidInput, keep_within
from workings.core.exact import in_units
from workings.core.remarks import Remarks, skip_fix
from workings.core.wording import counted, fold, listed
from workings.files import formats
from workings.files.currencies import are_mixed
from workings.files.grids import File
from workings.files.uploads import Uploads
from workings.savings.inputs import ACCOUNT_SETTINGS, ExportSettings, Household
from workings.savings.ledger import Line, Names, Reading
from workings.savings.readers.context import ExportContext
from workings.savings.search import shapes_of

_TABLES = "workings.savings.readers.tables.reader"
_SHORT_FILE = 100_000  # bytes; only a download of a few days leaves the order of its dates open
# Each has `read(file, context) -> Iterator[Reading | InvalidInput]`, a refusal standing for a part that is no ledger.
READERS = {
    rb"^(PK\x03|\xd0\xcf\x11\xe0)": _TABLES,  # a workbook, whatever text shows within it
    formats.PDF: "workings.savings.readers.printed.reader",
    formats.OFX: "workings.savings.readers.ofx",
    formats.CAMT: "workings.savings.readers.camt",
    formats.QIF: "workings.savings.readers.qif",
    formats.MT940: "workings.savings.readers.mt940",
    b"": _TABLES,
}


def read_exports(inputs: Household, names: Names, remarks: Remarks) -> list[Reading]:
    uploads = Uploads(inputs, ExportSettings(date_order=inputs.date_order, decimal_mark=inputs.decimal_mark))
    context = ExportContext(names, uploads.settings, inputs.outflow_sign, uploads.allowance, remarks, set(), {})
    readings = _ledgers_among(_parts_of_each(uploads, context), remarks)
    uploads.warn_of_unused_options(remarks)
    for reading in readings:
        corrected = {x for x in reading.lines if (x.account.number, x.bank_id) in context.withdrawn}
        _leave_out(reading, corrected, "that the bank has corrected")
        if inputs.currency:
            _keep_only(fold(inputs.currency), reading)
        reading.summary = _summary(reading)
    if not any(reading.lines for reading in readings):
        raise _nothing_to_read(inputs, readings, remarks)
    _limit_wording([line for reading in readings for line in reading.lines])
    if unchecked := [reading.name for reading in readings if reading.lines and not reading.remarks.checks]:
        remarks.note(f"Nothing was checked against a balance in {listed(unchecked, at_most=100)}.")
    return readings


def _parts_of_each(uploads: Uploads[ExportSettings], context: ExportContext) -> list[list[Reading | InvalidInput]]:
    by_upload: dict[str, list[Reading | InvalidInput]] = defaultdict(list)
    waiting: list[File] = []  # until the other files are read, one of which may show the order of its dates
    for file in chain(uploads, waiting):
        if uploads.settings(file).skip:
            context.remarks.note(f"{file.name} was left out, as asked.")
            continue
        try:
            by_upload[file.field] += list(_read(file, context))
        except InvalidInput as refusal:
            if refusal.code == "not_a_table":
                by_upload[file.field].append(refusal.offering(skip_fix(file.name)))
            elif len(refusal.faults[0].fixes) > 1 and len(file.content) < _SHORT_FILE and file not in waiting:
                waiting.append(file)
            else:
                raise
    return list(by_upload.values())


def _ledgers_among(uploads: list[list[Reading | InvalidInput]], remarks: Remarks) -> list[Reading]:
    """Return the readings. An archive or workbook may have other things beside its ledgers, but must have one."""
    readings = [part for parts in uploads for part in parts if isinstance(part, Reading)]
    for parts in uploads:
        refusals = [part for part in parts if isinstance(part, InvalidInput)]
        if refusals and len(refusals) == len(parts):
            refusal = max(refusals, key=lambda each: len(each.faults[0].fixes))
            refusal.faults[0].fixes = refusal.faults[0].fixes[: None if readings else -1]
            raise refusal
        for warning in map(InvalidInput.as_left_out, refusals):  # what stands beside a ledger is seldom one too
            remarks.warnings.append(warning._replace(fixes=[fix._replace(suggested=False) for fix in warning.fixes]))
    return readings


def _leave_out(reading: Reading, unwanted: set[Line], why: str) -> None:
    if unwanted:
        reading.lines = [line for line in reading.lines if line not in unwanted]
        reading.remarks.note(f"Left out of {reading.name}: {counted(len(unwanted), 'line')} {why}.")


def _nothing_to_read(inputs: Household, readings: Sequence[Reading], remarks: Remarks) -> InvalidInput:
    said = [text for each in readings for text in (*each.remarks.notes, *(x.message for x in each.remarks.warnings))]
    why = " ".join([*remarks.notes, *said][:3]) or "Download again, for dates that have some."
    sent = listed([file.name for file in inputs.files or ()])
    return InvalidInput.at("files", f"No transactions in {sent}. {why}", code="unreadable_file")


def _read(file: File, context: ExportContext) -> Iterator[Reading | InvalidInput]:
    """Yield a file's parts in the caller's currency. Where one has several, lines plainly in another keep theirs."""
    for part in formats.reader_for(file, READERS).read(file, context):
        if isinstance(part, Reading):
            settings = context.settings(file, part.name)
            part.settings |= settings.model_dump(mode="json", include=ACCOUNT_SETTINGS, exclude_none=True)
            if code := (settings.currency or "").lower():
                has_several = are_mixed({line.currency for line in part.lines} - {""})
                for line in part.lines:
                    if not (has_several and line.currency and are_mixed([code, line.currency])):
                        line.currency = code
        yield part


def _keep_only(currency: str, reading: Reading) -> None:
    """Leave out the lines in other currencies. Those that name none go too, if the file names only others."""
    named = {line.currency for line in reading.lines} - {""}
    others = {each for each in named if are_mixed([each, currency])}
    unwanted = {line for line in reading.lines if line.currency in others or (others and others == named)}
    _leave_out(reading, unwanted, f"in {listed(sorted(map(str.upper, others)))}")


def _limit_wording(lines: Sequence[Line]) -> None:
    """Refuse too many different wordings: each is studied for its payee, which is the slowest of the work."""
    texts, most = [line.payee + line.memo for line in lines], limits.WORDING_CHARACTERS
    if sum(map(len, texts)) > most:
        keep_within(most, sum(map(len, set(shapes_of(texts)))), "characters of different payees and memos")


def _summary(reading: Reading) -> dict[str, Any]:
    days, amounts = {line.day for line in reading.lines}, [line.amount for line in reading.lines]
    return {
        "name": reading.name,
        "layout": reading.layout,
        "transactions": len(amounts),
        "first_date": str(min(days)) if days else None,
        "last_date": str(max(days)) if days else None,
        "money_in": in_units(sum(amount for amount in amounts if amount > 0)),
        "money_out": in_units(-sum(amount for amount in amounts if amount < 0)),
        "date_order": None,
        "decimal_mark": None,
        **reading.summary,
    }
