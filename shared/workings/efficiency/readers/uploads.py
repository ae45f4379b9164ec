"""Hands each of a request's files to the reader of its format."""

from collections.abc import Sequence
from typing import Any

from workings.core.errors import InvalidInput
from workings.core.remarks import Remarks
from workings.efficiency.inputs import FileInputs
from workings.efficiency.interpret.reconcile import reconcile
from workings.efficiency.items import NO_ROW
from workings.efficiency.periods import Statements
from workings.efficiency.readers.parts import CompanyPart, StatementContext
from workings.files import formats
from workings.files.grids import File

# Each has `read(file, context) -> list[CompanyPart]`.
READERS = {
    rb"""^(\[\s*)?\{\s*["'}]|"facts"\s*:\s*\{""": "workings.efficiency.readers.filings.companyfacts",
    formats.XBRL: "workings.efficiency.readers.filings.xbrl",
    b"": "workings.efficiency.readers.tables.reader",
}


class StatementUploads(StatementContext):
    """Reads one file at a time, and keeps only what it needs of each."""

    def __init__(self, inputs: FileInputs, remarks: Remarks) -> None:
        super().__init__(inputs)
        self.parts = [part for file in self for part in self._read(file)]
        self.warn_of_unused_options(remarks)

    def statements_of(self, parts: Sequence[CompanyPart], remarks: Remarks) -> Statements:
        """Return one company's periods: each reader gives the facts of its parts, and they are reconciled."""
        refusals, parts = [part.refusal for part in parts if part.refusal], [x for x in parts if not x.refusal]
        # A file for another calculator is left out, if there are others.
        if fatal := [refusal for refusal in refusals if not refusal.calculator] or ([] if parts else refusals):
            raise fatal[0]
        remarks.warnings += [refusal.as_left_out() for refusal in refusals]
        combine, *others = {part.combine for part in parts if part.combine}
        if others:
            raise parts[-1].file.refusal("a company's filings must be sent alone, without its statements as tables.")
        named = (self.settings(part.file, name).rows or {} for part in parts for name in (None, *part.sheets))
        unwanted = {item for rows in named for item, name in rows.items() if name == NO_ROW}
        return reconcile(combine(parts, self, remarks), unwanted, self.inputs, remarks)

    def summary(self) -> list[dict[str, Any]]:
        """Return the result's `inputs.files`."""
        sheets: dict[str, dict[str, None]] = {}
        for part in self.parts:
            sheets.setdefault(part.file.name, {}).update(dict.fromkeys(part.sheets))
        return [{"name": name, **({"sheets": list(found)} if found else {})} for name, found in sheets.items()]

    def _read(self, file: File) -> list[CompanyPart]:
        """Return a file's parts. Its refusal waits until its company is wanted, so that it fails no other."""
        try:
            return list(formats.reader_for(file, READERS).read(file, self))
        except InvalidInput as refusal:
            names = list(filter(None, [self.settings(file, None).company]))
            return [CompanyPart(file._replace(content=b""), names, refusal=refusal.with_traceback(None))]
