"""Hands each of a request's files to the reader of its format."""

from typing import Any

from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks
from workings.efficiency.inputs import StatementInputs, StatementSettings
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.files.archives import File
from workings.files.readers import Reader, reader_for
from workings.files.uploads import Uploads

# Each has `read(file, context) -> list[CompanyPart]`.
READERS = (
    Reader("workings.efficiency.readers.companyfacts.reader", rb"""^(\[\s*)?\{\s*["'}]|"facts"\s*:\s*\{"""),
    Reader("workings.efficiency.readers.tables.reader"),
)


class StatementUploads:
    """Reads one file at a time, and keeps only what it needs of each."""

    def __init__(self, inputs: StatementInputs, remarks: Remarks) -> None:
        defaults = StatementSettings(rows=inputs.rows, date_order=inputs.date_order, decimal_mark=inputs.decimal_mark)
        uploads = Uploads(inputs, defaults)
        self.context = StatementContext(inputs, uploads.settings, uploads.allowance)
        self.parts = [part for file in uploads for part in self._read(file)]
        uploads.warn_of_unused_options(remarks)

    def summary(self) -> list[dict[str, Any]]:
        """The result's `inputs.files`."""
        sheets: dict[str, dict[str, None]] = {}
        for part in self.parts:
            sheets.setdefault(part.file.name, {}).update(dict.fromkeys(part.sheets))
        return [{"name": name, **({"sheets": list(found)} if found else {})} for name, found in sheets.items()]

    def _read(self, file: File) -> list[CompanyPart]:
        """A file's refusal waits until its company is wanted, so that it fails no other."""
        try:
            parts: list[CompanyPart] = reader_for(file, READERS).read(file, self.context)
        except InvalidInput as refusal:
            company = self.context.settings(file, None).company
            names = [company] if company else []
            return [CompanyPart(file._replace(content=b""), names, refusal=refusal.with_traceback(None))]
        return parts
