"""Edits a workbook's inputs, recalculates it, and compares every figure with the API's for the same edits."""

import copy
import io
import random
from typing import NamedTuple

from openpyxl import load_workbook

from tests.support.spreadsheets import differences, edited, recalculated, stored
from workings import calculate, workbook
from workings.surfaces.labels import leaves


class Edit(NamedTuple):
    name: str
    inputs: dict
    changes: object  # values by dotted path, or a function that edits the book
    after: dict | None = None  # the request that means the same, if it is not `inputs` with `changes`
    skip: tuple = ()  # parts of the paths of figures that are fixed at export


def with_changes(inputs, changes):
    request = copy.deepcopy(dict(inputs))
    for path, value in changes.items():
        *parents, last = (int(part) if part.isdigit() else part for part in path.split("."))
        node = request
        for part in parents:
            node = node[part]
        node[last] = value
    return request


def seeded(inputs, paths, seed):
    """Each input at `paths`, from half to twice its size."""
    chance, values = random.Random(seed), dict(leaves(dict(inputs)))
    return {path: round(values[path] * chance.uniform(0.5, 2), 2) for path in paths}


def assert_live(edits, folder):
    books = [edited(workbook(edit.name, **edit.inputs), edit.changes) for edit in edits]
    faults = {}
    for number, (edit, content) in enumerate(zip(edits, recalculated(books, folder), strict=True)):
        result = calculate(edit.name, **(edit.after or with_changes(edit.inputs, edit.changes)))
        if found := differences(stored(content), result, edit.skip) | _errors(content):
            faults[f"{number} {edit.name} {edit.changes}"] = dict(list(found.items())[:6])
    assert not faults, "\n".join(f"{edit}: {found}" for edit, found in faults.items())


def _errors(content):
    book = load_workbook(io.BytesIO(content), data_only=True)
    cells = ((sheet.title, cell) for sheet in book for row in sheet.iter_rows() for cell in row)
    return {f"{title}!{cell.coordinate}": cell.value for title, cell in cells if cell.data_type == "e"}
