"""Edits a workbook's inputs, recalculates it, and compares every figure with the API's for the same edits."""

import copy
import random
from typing import NamedTuple

from tests.support.spreadsheets import differences, edited, error_cells, recalculated, stored, unshared_calls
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
    """A figure that shows "stale" must be one that the edit leaves as it was, or that `skip` names."""
    exported = [workbook(edit.name, **edit.inputs) for edit in edits]
    books = recalculated([edited(book, edit.changes) for book, edit in zip(exported, edits, strict=True)], folder)
    faults = {}
    for number, (edit, before, after) in enumerate(zip(edits, exported, books, strict=True)):
        result = calculate(edit.name, **(edit.after or with_changes(edit.inputs, edit.changes)))
        result |= {name: None for name in result["missing"] if name in result}  # JSON may keep a 0 for one
        values = stored(before) | {name: value for name, value in stored(after).items() if value != "stale"}
        if found := differences(values, result, edit.skip) | error_cells(after) | dict(unshared_calls(before)):
            faults[f"{number} {edit.name} {edit.changes}"] = dict(list(found.items())[:6])
    assert not faults, "\n".join(f"{edit}: {found}" for edit, found in faults.items())
