"""Calculators whose every number comes with its assumptions, its arithmetic and its limits."""

from typing import Any

from workings import catalog
from workings.core import access
from workings.core.errors import InvalidInput, WorkingsError

__all__ = ["InvalidInput", "WorkingsError", "calculate", "calculate_batch", "workbook"]
__version__ = "1.0.0"


def calculate(name: str, /, **inputs: object) -> dict[str, Any]:
    """Run a calculator and return what the API would answer, or raise a `WorkingsError`.

    Beside JSON's values it takes dates, tuples, NumPy's numbers and arrays, and a DataFrame for a list of rows.
    An entry of `files` may be a Path, bytes, an open file or a DataFrame.
    """
    from workings.surfaces.python import as_inputs

    with access.as_owner():
        return catalog.find(name).run(as_inputs(inputs))


def workbook(name: str, /, **inputs: object) -> bytes:
    """Return the calculation as the bytes of an XLSX workbook whose formulas are live."""
    from workings.surfaces.python import as_inputs
    from workings.surfaces.workbook.export import workbook_of

    calculator = catalog.find(name)
    with access.as_owner():
        return workbook_of(calculator, *calculator.work(as_inputs(inputs)))


def calculate_batch(
    name: str, rows: object, /, *, decimal_mark: str | None = None, encoding: str | None = None
) -> dict[str, Any]:
    """Run a calculator on each of many rows, and return `results` and `notes` as the API would.

    `rows` is an iterable of dictionaries, a DataFrame, or a table as a Path, bytes or an open file. A bad row gets an
    `error` in place of figures, and does not fail the others.
    """
    from workings.batch.rows import Batch, check_takes_rows, listed_rows
    from workings.batch.source import open_rows
    from workings.surfaces.python import as_json_value, is_file, is_frame, opened, refuse_text, with_input_names

    calculator = catalog.find(name)
    check_takes_rows(calculator)
    refuse_text(rows, "rows")
    if is_frame(rows):
        rows = with_input_names(calculator, rows)
    if not is_file(rows):
        batch = Batch(calculator, listed_rows(as_json_value(rows)))
        return {"results": list(batch), "notes": batch.notes}
    with opened(rows, "rows") as (file_name, stream):
        options = {"decimal_mark": decimal_mark, "encoding": encoding}
        batch = Batch(calculator, open_rows(calculator, file_name, stream, options, None))
        return {"results": list(batch), "notes": batch.notes}
