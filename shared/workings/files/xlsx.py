"""Reads XLSX with calamine, after a look at each sheet's XML for what calamine would drop or crash on."""

import io
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from workings.core import limits
from workings.core.errors import TooLarge
from workings.files.archives import Allowance, DamagedArchive, File
from workings.files.cells import UNCOMPUTED, Grid, cell_text

_FILLED_CELL = re.compile(rb"""r\s{0,9}=\s{0,9}["']([A-Za-z]{1,9})(\d{1,20})["'][^<>]{0,300}(?<!/)>""")
_COMPUTED_CELL = re.compile(
    rb"""<(?:\w{1,9}:)?c\s([^<>]{0,300})>\s*
        (<(?:\w{1,9}:)?f\b[^<>]{0,300}(?:/>|>([^<]*)</[\w:]+>))?\s*
        (?:<(?:\w{1,9}:)?v>([^<]*))?""",
    re.VERBOSE,
)
_SHARED_TEXT = re.compile(rb"""t\s*=\s*["']s["'][^<>]{0,300}>\s*<[\w:]{1,11}>(\d{1,9})""")
_HUGE_NEGATIVE = re.compile(rb"v>\s*-(?:\d{6}|[\d.]+[eE]\+?\d)")
_STYLE_OF_NEGATIVE = re.compile(
    rb"""\ss\s*=\s*["']\d+["'](?=[^<>]{0,300}>\s*(?:<[\w:]*f\b[^<]*(?:</[\w:]+>)?\s*)?<[\w:]*v>\s*-)"""
)


def read_xlsx(file: File, parts: dict[str, bytes], allowance: Allowance) -> list[Grid]:
    """`parts` are by their names in lower case. They are dropped once checked, to save memory."""
    try:
        sheets = _sheets(dict(parts))
        lengths = list(map(len, re.split(rb"<(?:\w{1,9}:)?si\b", parts.get("xl/sharedstrings.xml", b""))[1:]))
        longest = max(lengths, default=0)
        for xml in sheets.values():
            if longest * _take_extent(file, xml, allowance) > allowance.bytes:  # a shared text is copied to each cell
                uses = Counter(_SHARED_TEXT.findall(xml))
                allowance.take(file, bytes=sum(lengths[int(index)] * count for index, count in uses.items()))
        recalculates = b'fullCalcOnLoad="1"' in parts["xl/workbook.xml"]
        unreadable = {name: _unreadable_cells(xml, recalculates) for name, xml in sheets.items()}
        workbook = CalamineWorkbook.from_filelike(_without_impossible_dates(file, parts))
        parts.clear()
        del sheets
        hidden = {sheet.name for sheet in workbook.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
        return [
            Grid(file, name.strip(), _rows(workbook, name, cells), hidden=name in hidden)
            for name, cells in unreadable.items()
        ]
    except (CalamineError, ElementTree.ParseError, LookupError, OverflowError):
        raise DamagedArchive from None
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # calamine's own crash, which cannot be imported
            raise
        raise DamagedArchive from None


def _without_impossible_dates(file: File, parts: dict[str, bytes]) -> io.BytesIO:
    """Calamine panics on a hugely negative number formatted as a date, so such cells lose their format."""
    if not any(map(_HUGE_NEGATIVE.search, parts.values())):
        return io.BytesIO(file.content)
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for name, xml in parts.items():
            archive.writestr(name, _STYLE_OF_NEGATIVE.sub(b"", xml))
    return io.BytesIO(copy.getvalue())


def _sheets(parts: dict[str, bytes]) -> dict[str, bytes]:
    """Each worksheet's name and XML. A part is taken once, so no two sheets share one."""
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.attrib["Id"]: link.attrib["Target"].lower() for link in links}
    sheets = {}
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        target = targets[next((value for key, value in sheet.items() if key.endswith("}id")), "")]
        if "worksheets/" in target:
            sheets[sheet.attrib["name"]] = parts.pop("xl/" + target.removeprefix("/").removeprefix("xl/"))
    return sheets


def _take_extent(file: File, xml: bytes, allowance: Allowance) -> int:
    """Calamine fills the whole rectangle of a sheet. Gives the number of its cells."""
    width, last_row, placed = _addressed_extent(xml)
    if placed < xml.count(b"</c>") + xml.count(b":c>"):  # cells without an address follow one another
        rows = re.split(rb"<(?:\w{1,9}:)?row\b", xml, maxsplit=allowance.rows + 1)
        width += max(len(re.findall(rb"<(?:\w{1,9}:)?c[\s/>]", row)) for row in rows)
        numbered = re.findall(rb"""row\s[^<>]{0,300}?\br\s*=\s*["'](\d{1,20})""", xml)
        last_row = max([last_row, *map(int, numbered)]) + len(rows) - 1 - len(numbered)
    if width > limits.COLUMNS:
        raise TooLarge.at(file.field, f"{file.name} has more than the limit of {limits.COLUMNS:,} columns.")
    allowance.take(file, rows=last_row, cells=last_row * width)
    return last_row * width


def _addressed_extent(xml: bytes) -> tuple[int, int, int]:
    """The last column and row of the filled cells that have an address, and their number. A megabyte at a time."""
    width = last_row = placed = start = 0
    while start < len(xml):
        next_tag = xml.find(b"<", start + limits.MEGABYTE)
        end = len(xml) if next_tag < 0 else next_tag
        if addresses := _FILLED_CELL.findall(xml, start, end):
            columns, rows = map(set, zip(*addresses, strict=True))
            width, last_row = max(width, *map(_column_number, columns)), max(last_row, *map(int, rows))
            placed += len(addresses)
        start = end
    return width, last_row, placed


def _unreadable_cells(xml: bytes, recalculates: bool) -> dict[tuple[int, int], str]:
    """Error values and formulas with no stored value, both of which calamine would give as blanks."""
    if not any(sign in xml for sign in (b"<f", b":f", b't="e"')):
        return {}
    found, formulas = {}, {}
    for match in _COMPUTED_CELL.finditer(xml):
        attributes, has_formula, formula, value = match.groups(b"")
        address = (has_formula or b't="e"' in attributes) and re.search(rb'\br="([A-Z]+)(\d+)"', attributes)
        if not address:
            continue
        place = (int(address[2]) - 1, _column_number(address[1]) - 1)
        if b't="e"' in attributes:
            found[place] = value.decode(errors="replace") or "#N/A"
        elif not value and b't="str"' not in attributes:
            found[place] = UNCOMPUTED
        else:
            formulas[place] = (formula, value)
    # Some writers store 0 for every formula, even for `=1234.00`, and leave the arithmetic to the spreadsheet.
    if all(value in (b"0", b"0.0") for _, value in formulas.values()) and (
        recalculates or any(re.fullmatch(rb"-?[1-9][\d.]*", formula) for formula, _ in formulas.values())
    ):
        found |= dict.fromkeys(formulas, UNCOMPUTED)
    return found


def _rows(workbook: CalamineWorkbook, name: str, unreadable: dict[tuple[int, int], str]) -> list[list[str]]:
    values = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    rows = [[cell.strip() if isinstance(cell, str) else cell_text(cell) for cell in row] for row in values]
    for (row, column), text in unreadable.items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    return [row if any(row) else [] for row in rows]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + letter - ord("A") + 1
    return number
