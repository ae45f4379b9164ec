"""Opens gzip and zip, never past a cap on what they unpack to."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fixes import Fix
from workings.core.wording import number

_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)
_DOCUMENT_PARTS = frozenset(["[Content_Types].xml", "xl/workbook.xml", "content.xml", "Index/Document.iwa"])


class DamagedArchive(Exception):
    pass


class File(NamedTuple):
    """A file is one plain file or workbook. `field` is where its upload stands in the request, such as `files.0`."""

    name: str
    content: bytes
    field: str
    encoding: str | None = None  # if the caller stated it

    @property
    def head(self) -> bytes:
        """Return the start without byte order mark, zero bytes or leading space, so ASCII shows in any encoding."""
        return self.content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")

    def refusal(
        self, reason: str, row: int | None = None, *, code: str = "unreadable_file", fixes: Iterable[Fix] = ()
    ) -> InvalidInput:
        place = self.name if row is None else f"{self.name}, row {row}"
        return InvalidInput.at(self.field, f"{place}: {reason}", code=code, fixes=fixes)

    def too_large(self, limit: int, what: str) -> TooLarge:
        return TooLarge.at(self.field, f"{self.name} takes the request past its limit of {number(limit)} {what}.")


@dataclass
class Allowance:
    """An allowance is what is left of one request's limits. All of its files draw on the same one."""

    bytes: int = limits.UNPACKED_BYTES
    files: int = limits.FILES
    rows: int = limits.ROWS
    cells: int = limits.CELLS
    pages: int = limits.PDF_PAGES
    shapes: int = limits.PDF_SHAPES
    lines: int = limits.PDF_LINES
    words: int = limits.PDF_WORDS
    characters: int = limits.PDF_CHARACTERS

    def take(self, file: File, **amounts: int) -> None:
        for name, amount in amounts.items():
            setattr(self, name, left := getattr(self, name) - amount)
            if left < 0 and name == "bytes":
                raise file.too_large(limits.UNPACKED_BYTES // limits.MEGABYTE, "MB unpacked")
            if left < 0:
                raise file.too_large(getattr(Allowance, name), name)


def gunzip(data: bytes, cap: int, what: str) -> bytes:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            content = stream.read(cap + 1)
    except (OSError, EOFError, zlib.error):
        raise DamagedArchive from None
    if len(content) > cap:
        raise TooLarge(f"{what} unpacks to more than the limit of {cap // limits.MEGABYTE} MB.")
    return content


def is_gzip(content: bytes) -> bool:
    return content.startswith(b"\x1f\x8b")


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def unpack(file: File, allowance: Allowance, depth: int = 0) -> Iterator[File]:
    """Yield the files inside a gzip or zip, or else the file itself. A zip that comes out is a workbook."""
    if depth > limits.ARCHIVE_NESTING:
        raise TooLarge.at(file.field, f"{file.name} is packed more than {limits.ARCHIVE_NESTING} archives deep.")
    try:
        if is_gzip(file.content):
            content = gunzip(file.content, limits.UNPACKED_BYTES, file.name)
            if is_gzip(content) or is_zip(content):
                allowance.take(file, bytes=len(content))
            yield from unpack(file._replace(content=content), allowance, depth + 1)
        elif is_zip(file.content):
            yield from _unzip(file, allowance, depth)
        else:
            allowance.take(file, bytes=len(file.content), files=1)
            yield file
    except (DamagedArchive, *_ZIP_FAULTS):
        raise file.refusal("the archive is damaged, cut short or locked with a password.") from None


def _unzip(file: File, allowance: Allowance, depth: int) -> Iterator[File]:
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise DamagedArchive  # the other methods unpack without a bound
    entries = [entry for entry in archive.infolist() if not _is_system_file(entry.filename)]
    size = sum(entry.file_size for entry in archive.infolist())
    if _DOCUMENT_PARTS.intersection(archive.namelist()):
        allowance.take(file, bytes=size, files=1)
        for entry in archive.infolist():
            read_entry(archive, entry)  # a library would trust the declared size
        yield file
        return
    if not entries:
        raise file.refusal("the archive is empty.")
    replace(allowance).take(file, bytes=size, files=len(entries))  # a trial, since each is charged as it is unpacked
    is_filing = any(entry.filename.endswith(".xsd") for entry in entries)  # whose schema and exhibits have no facts
    for entry in entries:
        name, content = f"{file.name}/{entry.filename[: limits.NAME_CHARACTERS]}", read_entry(archive, entry)
        if not is_filing or b"contextRef=" in content:
            yield from unpack(file._replace(name=name, content=content), allowance, depth + 1)


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Return an entry's content, up to the size that it declares. Its checksum exposes a false size."""
    with archive.open(entry) as stream:
        return stream.read(entry.file_size + 1)


def _is_system_file(path: str) -> bool:
    return path.endswith("/") or path.startswith("__MACOSX/") or path.rpartition("/")[2].startswith((".", "~$"))
