"""Opens a file of rows, told from its content. Text streams, gzipped or not; a workbook or JSON array is read whole."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, NamedTuple, cast, get_args

from workings.batch.rows import Row, Rows, listed_rows
from workings.batch.table import table_rows
from workings.core import limits, strict_json
from workings.core.calculator import Calculator
from workings.core.errors import Fault, InvalidInput, TooLarge, WorkingsError
from workings.core.fields import DecimalMark
from workings.files.archives import Allowance, File, is_gzip, is_zip, unpack
from workings.files.delimited import BrokenRow, read_rows
from workings.files.encoding import encoding_of

_BLOCK = 65_536
_SMALL = limits.MEGABYTE  # a table up to this size is split into cells once, and kept


class Bounds(NamedTuple):
    """Where reading a file stops with a refusal. The command line has none."""

    bytes: int  # once its gzip is undone
    lines: int  # empty ones too, so it is well above the limit on rows


def stated_mark(given: object) -> DecimalMark | None:
    if given not in (None, *get_args(DecimalMark)):
        raise InvalidInput.at("decimal_mark", "Must be '.' or ','.")
    return cast(DecimalMark | None, given)


def open_rows(
    calculator: Calculator[Any, Any], name: str, stream: IO[bytes], mark: DecimalMark | None, bounds: Bounds | None
) -> Rows:
    """`stream` must be seekable and stay open. Whatever spoils the whole file is raised here, before any answer."""
    if is_gzip(_head(stream)):
        stream = cast(IO[bytes], gzip.GzipFile(fileobj=stream, mode="rb"))
    size = _checked_size(name, stream, bounds)
    head = _head(stream)
    if is_zip(head):
        return _zipped_rows(calculator, File(name, _whole(name, stream, limits.UNPACKED_BYTES), ""), mark)
    opening = head.removeprefix(codecs.BOM_UTF8).lstrip()
    if opening.startswith(b"[") and opening[1:].lstrip()[:1] in b"{]":
        return listed_rows(strict_json.loads(_whole(name, stream, limits.BODY_BYTES), name))
    encoding, guessed = _encoding(name, stream)
    if opening.startswith(b"{"):
        return _json_lines(name, stream, encoding)
    cells = partial(_cells, name, stream, encoding)
    rows = table_rows(calculator, name, list(cells()).copy if size <= _SMALL else cells, mark)
    return rows._replace(notes=[*rows.notes, f"{name} is not UTF-8, and was read as {encoding}."]) if guessed else rows


def _refusal(name: str, reason: str) -> InvalidInput:
    return File(name, b"", "").refusal(reason)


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
    """This first reading also proves a gzip whole, so that later ones cannot fail."""
    feeds = returns = 0
    try:
        while block := stream.read(_BLOCK):
            feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
            if bounds and stream.tell() > bounds.bytes:
                raise TooLarge(f"{name} is over the limit of {bounds.bytes // limits.MEGABYTE:,} MB, unpacked.")
            if bounds and max(feeds, returns) > bounds.lines:
                raise TooLarge(f"{name} has more lines than the limit of {bounds.lines:,}. Split it.")
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise _refusal(name, "the archive is damaged or cut short.") from None
    return stream.tell()


def _zipped_rows(calculator: Calculator[Any, Any], archive: File, mark: DecimalMark | None) -> Rows:
    from workings.files.tables import read_grids

    allowance = Allowance()
    grids = [grid for file in unpack(archive, allowance) for grid in read_grids(file, allowance)]
    if len(grids) > 1:
        raise archive.refusal(f"it holds {len(grids)} sheets or files, and a batch is one table. Save that one as CSV.")
    return table_rows(calculator, grids[0].name, lambda: grids[0].rows, mark)


def _encoding(name: str, stream: IO[bytes]) -> tuple[str, bool]:
    """The first accent may be a million rows down, so a guess is made from where UTF-8 first fails."""
    encoding, guessed = encoding_of(File(name, _head(stream), ""))
    if encoding != "utf-8" and not guessed:
        return encoding, False
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        while block := stream.read(_BLOCK):
            decoder.decode(block)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        sample = error.object[error.object.rfind(b"\n", 0, error.start) + 1 :] + stream.readline(_BLOCK)
        return encoding_of(File(name, b"\n" + sample, ""))  # the line break keeps it from passing for a file's start
    return "utf-8", False


@contextmanager
def _lines(name: str, stream: IO[bytes], encoding: str) -> Iterator[Iterator[str]]:
    stream.seek(0)
    text = io.TextIOWrapper(stream, encoding, newline="")

    def bounded() -> Iterator[str]:
        while line := text.readline(limits.BATCH_LINE_CHARACTERS):
            if len(line) == limits.BATCH_LINE_CHARACTERS:
                raise TooLarge(f"A line is longer than the limit of {limits.BATCH_LINE_CHARACTERS:,} characters.")
            yield line

    try:
        yield bounded()
    except BrokenRow as error:
        raise _refusal(f"{name}, row {error.row}", str(error)) from None
    except UnicodeError:
        raise _refusal(name, f"it starts as {encoding} text but does not go on so. Save it again as UTF-8.") from None
    except TooLarge as error:
        raise TooLarge(f"{name}: {error}") from None
    finally:
        if not stream.closed:
            text.detach()  # or it would close the stream, which is to be read again


def _cells(name: str, stream: IO[bytes], encoding: str) -> Iterator[list[str]]:
    with _lines(name, stream, encoding) as lines:
        yield from read_rows(lines)


def _json_lines(name: str, stream: IO[bytes], encoding: str) -> Rows:
    def filled() -> Iterator[str]:
        with _lines(name, stream, encoding) as lines:
            yield from filter(str.strip, lines)

    if not next(filled()).rstrip().endswith("}"):
        raise _refusal(name, "JSON rows go in an array, or one object to a line.")
    return Rows(map(_json_line, filled()), sum(1 for _ in filled()), any('"id"' in line for line in filled()))


def _json_line(line: str) -> Row:
    try:
        return Row(strict_json.loads(line.encode(), "The line"))
    except WorkingsError as error:
        return Row(None, [Fault("", error.detail)])
