"""Calculators whose every number comes with its assumptions, its arithmetic and its limits."""

from typing import Any

from workings import catalog
from workings.core import access
from workings.core.errors import InvalidInput, WorkingsError

__all__ = ["InvalidInput", "WorkingsError", "calculate", "workbook"]
__version__ = "1.0.0"


def calculate(name: str, /, **inputs: object) -> dict[str, Any]:
    """Run a calculator and return what the API would answer, or raise a `WorkingsError`."""
    with access.as_owner():
        return catalog.find(name).run(inputs)


def workbook(name: str, /, **inputs: object) -> bytes:
    """The same calculation as an XLSX workbook whose formulas are live."""
    from workings.surfaces.workbook.export import workbook_of

    calculator = catalog.find(name)
    with access.as_owner():
        return workbook_of(calculator, *calculator.work(inputs))
