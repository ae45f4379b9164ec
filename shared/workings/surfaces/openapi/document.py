"""Puts the document together from its fixed parts, the calculators and the schemas that they share."""

from copy import deepcopy
from importlib import import_module

from workings import __version__, catalog
from workings.core import problems
from workings.core.data import load_data
from workings.core.result import Checked, Explanation
from workings.core.schema import schema_of
from workings.surfaces.description import Description, Entry
from workings.surfaces.openapi import batches, calculators
from workings.surfaces.openapi.parts import Part, json_content, object_of, open_get, ref

_SERVICES = {
    "/v1": ("list_calculators", "The catalog of calculators", json_content(ref("Catalog"))),
    "/health": ("get_health", "Status and version", json_content(ref("Health"))),
    "/openapi.json": ("get_openapi", "This document", json_content({"type": "object"})),
    "/": ("get_page", "The browser calculator", {"text/html": {"schema": {"type": "string"}}}),
}


def document() -> Part:
    whole, paths = deepcopy(load_data(__package__, "fixed.toml")), Part()
    whole["info"]["version"] = __version__
    families = [{"name": name, "description": import_module(f"workings.{name}").__doc__} for name in catalog.FAMILIES]
    whole["components"]["schemas"] |= {
        "Explanation": schema_of(Explanation),
        "Checked": schema_of(Checked),
        "Problem": schema_of(problems.Problem) | {"description": "RFC 9457, with a stable `code` and field faults."},
        "Catalog": object_of(calculators={"type": "array", "items": schema_of(Entry)}),
        "Description": schema_of(Description),
        **batches.shared_schemas(),
    }
    for calculator in catalog.everything():
        paths |= calculators.paths(calculator)
        whole["components"]["schemas"] |= calculators.schemas(calculator)
    paths |= {path: {"get": open_get("service", *operation)} for path, operation in _SERVICES.items()}
    return whole | {"tags": families + whole["tags"], "paths": paths | whole["paths"]}
