"""Reads a company's statements from a request: from its typed periods, or from its files."""

from workings.core.remarks import Remarks
from workings.core.sheet import Sheet
from workings.efficiency.inputs import StatementSources
from workings.efficiency.periods import Statements
from workings.efficiency.readers.inline import inline_statements


def read_company(inputs: StatementSources, sheet: Sheet) -> Statements:
    if inputs.files is None:
        return inline_statements(inputs.periods or [], inputs.frequency, sheet)._replace(company=inputs.company)
    from workings.efficiency.interpret.companies import one_company
    from workings.efficiency.readers.uploads import StatementUploads

    remarks = Remarks()
    uploads = StatementUploads(inputs, remarks)
    name, parts = one_company(uploads.parts, inputs.company, remarks)
    statements = uploads.statements_of(parts, remarks)
    sheet.adopt(remarks)
    sheet.assumptions["files"] = uploads.summary()
    return statements._replace(company=name, files=[part.file.name for part in parts])
