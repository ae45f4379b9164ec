"""Puts the document together from its fixed parts, the calculators and the schemas that they share."""

from copy import deepcopy
from importlib import import_module

from workings import __version__, catalog
from workings.core import problems
from workings.core.data import load_data
from workings.core.result import Checked, Explanation
from workings.core.schema import schema_of
from workings.surfaces.openapi import calculators
from workings.surfaces.openapi.calculators import Part


def document() -> Part:
    whole, paths = deepcopy(load_data(__package__, "fixed.toml")), Part()
    whole["info"]["version"] = __version__
    families = [{"name": name, "description": import_module(f"workings.{name}").__doc__} for name in catalog.FAMILIES]
    whole["components"]["schemas"] |= {
        "Explanation": schema_of(Explanation),
        "Checked": schema_of(Checked),
        "Problem": schema_of(problems.Problem) | {"description": "RFC 9457, with a stable `code` and field faults."},
        "BatchRow": calculators.any_row(),
    }
    for calculator in catalog.everything():
        paths |= calculators.paths(calculator)
        whole["components"]["schemas"] |= calculators.schemas(calculator)
    return whole | {"tags": families + whole["tags"], "paths": paths | whole["paths"]}
