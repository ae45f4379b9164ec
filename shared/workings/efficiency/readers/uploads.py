"""Hands a request's files to the reader of their format."""

from workings.core import limits
from workings.core.errors import TooLarge
from workings.core.remarks import Remarks
from workings.efficiency.inputs import ReportInputs, StatementSettings
from workings.efficiency.periods import Statements
from workings.efficiency.readers.options import StatementContext
from workings.files.readers import Reader, reader_for
from workings.files.uploads import Uploads

# Each has `read(file, others, context, remarks) -> Statements`, since one company's figures may be in several files.
READERS = (
    Reader("workings.efficiency.readers.companyfacts.reader", rb"""^(\[\s*)?\{\s*["'}]|"facts"\s*:\s*\{"""),
    Reader("workings.efficiency.readers.tables.reader"),
)


def read_statements(inputs: ReportInputs, remarks: Remarks) -> Statements:
    defaults = StatementSettings(rows=inputs.rows, date_order=inputs.date_order, decimal_mark=inputs.decimal_mark)
    uploads = Uploads(inputs, defaults)
    files = list(uploads)
    first, *others = sorted(files, key=lambda file: READERS.index(reader_for(file, READERS)))
    context = StatementContext(inputs.frequency, uploads.settings, uploads.allowance)
    statements: Statements = reader_for(first, READERS).read(first, others, context, remarks)
    uploads.warn_of_unused_options(remarks)
    if len(statements.periods) > limits.PERIODS:
        raise TooLarge.at("files", f"There are {len(statements.periods):,} periods; the limit is {limits.PERIODS}.")
    return statements._replace(summary={"files": [{"name": file.name} for file in files], **statements.summary})
