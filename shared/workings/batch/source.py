"""Opens a file of rows. Text streams, gzipped or not; a workbook or a JSON array is read whole."""

import gzip
import re
import zlib
from collections.abc import Iterator, Mapping
from functools import partial
from typing import IO, Any, NamedTuple, cast

from workings.batch.rows import Row, Rows, listed_rows
from workings.batch.table import table_rows
from workings.core import limits, strict_json
from workings.core.calculator import Calculator
from workings.core.errors import Fault, TooLarge, WorkingsError
from workings.core.fields import DecimalMark, Model
from workings.core.upload import Encoding
from workings.core.validation import validated
from workings.files.archives import is_gzip, is_zip, unpack
from workings.files.delimited import read_rows
from workings.files.grids import Allowance, File, Grid
from workings.files.tables import read_grids
from workings.files.text import TextFile

_BLOCK = 65_536
_SMALL = limits.MEGABYTE  # a table up to this size is split into cells once, and kept


class Bounds(NamedTuple):
    """Past these bounds, reading a file stops with a refusal. The command line has none."""

    bytes: int  # once its gzip is undone
    lines: int  # empty ones too, so it is well above the limit on rows


class BatchOptions(Model):
    decimal_mark: DecimalMark | None = None
    encoding: Encoding | None = None


def open_rows(
    calculator: Calculator, name: str, stream: IO[bytes], given: Mapping[str, Any], bounds: Bounds | None
) -> Rows:
    """Return the rows of a stream that is seekable and stays open. A fault of the whole file is raised here."""
    options = validated(BatchOptions, dict(given))
    if is_gzip(_head(stream)):
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    size = _checked_size(name, stream, bounds)
    file = File(name, _head(stream), "", options.encoding)
    if is_zip(file.content):
        grid = _only_grid(file._replace(content=_whole(name, stream, limits.UNPACKED_BYTES)))
        return table_rows(calculator, grid.name, lambda: grid.rows, options.decimal_mark)
    if re.match(rb"\[\s*([{\]]|$)", file.head):
        return listed_rows(strict_json.loads(_whole(name, stream, limits.BODY_BYTES), name))
    text = TextFile(file, stream)
    if file.head.startswith(b"{"):
        return _json_lines(text)
    cells = partial(read_rows, text)
    rows = table_rows(calculator, name, list(cells()).copy if size <= _SMALL else cells, options.decimal_mark)
    return rows._replace(notes=[*rows.notes, text.note]) if text.note else rows


def _head(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    head = stream.read(_BLOCK)
    stream.seek(0)
    return head


def _whole(name: str, stream: IO[bytes], most: int) -> bytes:
    if len(content := stream.read(most + 1)) > most:
        raise TooLarge(f"{name} is over {most // limits.MEGABYTE} MB. Save it as CSV, which is read as a stream.")
    return content


def _checked_size(name: str, stream: IO[bytes], bounds: Bounds | None) -> int:
    """Return the size in bytes. This first reading also proves a gzip whole, so that later ones cannot fail."""
    feeds = returns = 0
    try:
        while block := stream.read(_BLOCK):
            feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
            if bounds and stream.tell() > bounds.bytes:
                raise TooLarge(f"{name} is over the limit of {bounds.bytes // limits.MEGABYTE:,} MB, unpacked.")
            if bounds and max(feeds, returns) > bounds.lines:
                raise TooLarge(f"{name} has more lines than the limit of {bounds.lines:,}. Split it.")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise File(name, b"", "").refusal("the archive is damaged or cut short.") from None
    return stream.tell()


def _only_grid(archive: File) -> Grid:
    allowance = Allowance()
    grid, *others = [grid for file in unpack(archive, allowance) for grid in read_grids(file, allowance)]
    if others:
        raise archive.refusal(f"it has {len(others) + 1} sheets or files, and a batch is one table. Save that as CSV.")
    return grid


def _json_lines(text: TextFile) -> Rows:
    def filled() -> Iterator[str]:
        return filter(str.strip, text.lines())

    if not next(filled(), "").rstrip().endswith("}"):
        raise text.file.refusal("JSON rows go in an array, or one object to a line.")
    return Rows(map(_json_line, filled()), sum(1 for _ in filled()), any('"id"' in line for line in filled()))


def _json_line(line: str) -> Row:
    try:
        return Row(strict_json.loads(line.encode(), "The line"), [], [])
    except WorkingsError as error:
        return Row(None, [Fault("", error.detail)], [])
