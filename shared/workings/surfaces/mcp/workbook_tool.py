"""This is the one tool that writes. It saves a calculation as a new workbook in an allowed folder."""

from typing import Annotated, Any

from workings.core.calculator import Calculator
from workings.core.fields import Model, Name, about
from workings.surfaces.mcp.folders import Folders, write_new

DESCRIPTION = (
    "Writes a calculation as an XLSX workbook whose formulas are live, for the user to check or hand over. "
    "Call the calculator first and settle its warnings. It makes one new file, and never replaces one."
)
ANNOTATIONS = {"readOnlyHint": False, "idempotentHint": False, "destructiveHint": False, "openWorldHint": True}


class WorkbookRequest(Model):
    tool: Annotated[Name, about("Tool", "The calculator's tool, such as get_savings_rate.")]
    arguments: Annotated[dict[str, Any], about("Arguments", "As that tool takes them.")]
    path: Annotated[str, about("Path", "A new .xlsx file in an allowed folder.")]


def write_workbook(calculator: Calculator, request: WorkbookRequest, folders: Folders) -> dict[str, Any]:
    from workings.surfaces.workbook.export import workbook_of

    path = folders.new_workbook(request.path)
    worked = calculator.work(folders.with_contents(request.arguments))
    write_new(path, workbook_of(calculator, *worked))
    result = calculator.result(*worked)
    return {"path": str(path)} | {key: result[key] for key in ("message", "provisional", "warnings")}
