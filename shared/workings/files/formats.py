"""Tells a file's format from its start, so that it finds its reader or a refusal can say what it is."""

import re
from collections.abc import Container, Mapping
from importlib import import_module
from types import ModuleType

from workings.core.data import load_data
from workings.core.errors import InvalidInput
from workings.files.grids import File

_DATA = load_data("workings.files", "formats.toml")
PATTERNS: dict[str, bytes] = {key: entry["pattern"].encode() for key, entry in _DATA["formats"].items()}
OFX, CAMT, QIF, MT940, PDF, XBRL, HTML = (PATTERNS[x] for x in ("ofx", "camt", "qif", "mt940", "pdf", "xbrl", "html"))


def format_of(file: File) -> str | None:
    """Return the key in `formats.toml` of a file's format. Plain text and zips have none."""
    head = file.head
    return next((key for key, pattern in PATTERNS.items() if re.search(pattern, head)), None)


def reader_for(file: File, readers: Mapping[bytes, str]) -> ModuleType:
    """Return the module whose pattern is the first to fit a file's start. Only that one is imported."""
    return import_module(next(module for pattern, module in readers.items() if re.search(pattern, file.head)))


def refuse_other_formats(file: File) -> None:
    if entry := _DATA["formats"].get(format_of(file)):
        raise not_a_table(file, **entry)


def package_kind(parts: Container[str]) -> str:
    """Return what a zipped document is, from the names of its parts in lower case."""
    return next((kind for part, kind in _DATA["packages"].items() if part in parts), "not an XLSX or ODS workbook")


def not_a_table(file: File, name: str, advice: str = _DATA["advice"], **_: str) -> InvalidInput:
    return file.refusal(f"this is {name}. {advice}", code="not_a_table")
