"""Reads and edits a workbook by its defined names, and has LibreOffice recalculate it."""

import io
import subprocess

from openpyxl import load_workbook
from openpyxl.formula.tokenizer import Token, Tokenizer

from workings.surfaces.labels import leaves

# Each is in Excel, LibreOffice and Google Sheets under this name, and takes at most so many arguments in Excel.
SHARED_FUNCTIONS = {
    **dict.fromkeys(["ABS", "INT", "ISNUMBER", "LEN", "LN", "NOT", "ROW", "ROWS"], 1),
    **dict.fromkeys(["COUNTIF", "EXACT", "IFERROR", "IRR", "MOD", "ROUND"], 2),
    **dict.fromkeys(["IF", "INDEX", "MATCH", "RANK", "SUMIF"], 3),
    "SUBSTITUTE": 4,
    "BETAINV": 5,
    "NPER": 5,
    **dict.fromkeys(
        ["AND", "AVERAGE", "COUNT", "COUNTIFS", "MAX", "MEDIAN", "MIN", "OR", "SUM", "SUMIFS", "SUMPRODUCT"], 255
    ),
}


def name_of(prefix, path):
    return f"{prefix}_{path.replace('.', '_')}"


def cell_named(book, name):
    ((sheet, address),) = book.defined_names[name].destinations
    return book[sheet][address.replace("$", "")]


def stored(content):
    """The stored value of each defined name."""
    book = load_workbook(io.BytesIO(content), data_only=True)
    return {name: cell_named(book, name).value for name in book.defined_names}


def edited(content, changes):
    """`changes` gives inputs by their dotted paths, or is a function that edits the book. Stored values are dropped."""
    book = load_workbook(io.BytesIO(content))
    if callable(changes):
        changes(book)
    else:
        for path, value in changes.items():
            cell_named(book, name_of("in", path)).value = value
    book.save(out := io.BytesIO())
    return out.getvalue()


def recalculated(contents, folder):
    """All in one run, since LibreOffice is slow to start."""
    paths = [folder / f"{number}.xlsx" for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", folder / "out", *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=600)
    return [(folder / "out" / path.name).read_bytes() for path in paths]


def unshared_calls(content):
    """The calls that some spreadsheet would refuse, each as its function's name and its count of arguments."""
    cells = (cell for sheet in load_workbook(io.BytesIO(content)) for row in sheet.iter_rows() for cell in row)
    calls = {call for cell in cells if cell.data_type == "f" for call in _calls(cell.value)}
    assert calls
    return {(name, count) for name, count in calls if count > SHARED_FUNCTIONS.get(name, 0)}


def _calls(formula):
    unfinished = []
    for token in Tokenizer(formula).items:
        if token.type == Token.FUNC and token.subtype == Token.OPEN:
            unfinished.append([token.value[:-1], 1])
        elif token.type == Token.FUNC:
            yield tuple(unfinished.pop())
        elif token.type == Token.SEP:
            unfinished[-1][1] += 1


def error_cells(content):
    book = load_workbook(io.BytesIO(content), data_only=True)
    cells = ((sheet.title, cell) for sheet in book for row in sheet.iter_rows() for cell in row)
    return {f"{title}!{cell.coordinate}": cell.value for title, cell in cells if cell.data_type == "e"}


def differences(values, result, skip=()):
    """The figures of `result` whose cells show something else. `skip` has parts of the paths of fixed ones."""
    explanation = ("message", "provisional", "inputs", "workings", "notes", "warnings", "missing", "checks")
    found = {}
    for path, wanted in leaves({name: value for name, value in result.items() if name not in explanation}):
        name = name_of("out", path)
        if any(part in path for part in skip) or (isinstance(wanted, str | bool) and name not in values):
            continue
        shown = values.get(name, "no such name")
        if not _agrees(shown, "n/a" if wanted is None else wanted):
            found[path] = shown, wanted
    return found


def _agrees(shown, wanted):
    """To one in the last place: a spreadsheet's floats may fall on the other side of a half."""
    if isinstance(shown, str) or isinstance(wanted, str):
        return shown == wanted
    places = max(len(f"{value:.10f}".rstrip("0").partition(".")[2]) for value in (shown, wanted))
    return abs(shown - wanted) <= (1.001 * 10**-places if places else 0) + 1e-6 * abs(wanted) * (abs(wanted) > 1e7)
