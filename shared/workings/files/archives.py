"""Opens gzip and zip, never past a cap on what they unpack to."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from workings.core import limits
from workings.core.errors import InvalidInput, TooLarge
from workings.core.fixes import Fix

ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)
_DOCUMENT_PARTS = frozenset(["[Content_Types].xml", "xl/workbook.xml", "content.xml", "Index/Document.iwa"])


class DamagedArchive(Exception):
    pass


class File(NamedTuple):
    """One plain file or workbook. `field` is where its upload stands in the request, such as `files.0`."""

    name: str
    content: bytes
    field: str
    encoding: str | None = None  # if the caller stated it

    @property
    def head(self) -> bytes:
        """The start, with no byte order mark, zero bytes or leading space, so ASCII shows in any encoding."""
        return self.content[:4000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")

    def refusal(
        self, reason: str, row: int | None = None, *, code: str = "unreadable_file", fixes: Iterable[Fix] = ()
    ) -> InvalidInput:
        place = self.name if row is None else f"{self.name}, row {row}"
        return InvalidInput.at(self.field, f"{place}: {reason}", code=code, fixes=fixes)


@dataclass
class Allowance:
    """What is left of one request's limits. All of its files draw on the same one."""

    bytes: int = limits.UNPACKED_BYTES
    files: int = limits.FILES
    rows: int = limits.ROWS
    cells: int = limits.CELLS

    def take(self, file: File, *, bytes: int = 0, files: int = 0, rows: int = 0, cells: int = 0) -> None:
        self.bytes -= bytes
        self.files -= files
        self.rows -= rows
        self.cells -= cells
        if min(self.bytes, self.files, self.rows, self.cells) >= 0:
            return
        for left, limit in (
            (self.bytes, f"{limits.UNPACKED_BYTES // limits.MEGABYTE} MB unpacked"),
            (self.files, f"{limits.FILES} files"),
            (self.rows, f"{limits.ROWS:,} rows"),
            (self.cells, f"{limits.CELLS:,} cells"),
        ):
            if left < 0:
                raise TooLarge.at(file.field, f"{file.name} takes the request past its limit of {limit}.")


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
    """The files inside a gzip or zip, or else the file itself. A zip that comes out is a workbook."""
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
    except DamagedArchive:
        raise file.refusal("the archive is damaged, cut short or locked with a password.") from None


def _unzip(file: File, allowance: Allowance, depth: int) -> Iterator[File]:
    try:
        archive = zipfile.ZipFile(io.BytesIO(file.content))
    except ZIP_FAULTS:
        raise DamagedArchive from None
    entries = [entry for entry in archive.infolist() if not _is_system_file(entry.filename)]
    if _DOCUMENT_PARTS.intersection(archive.namelist()):
        entries = archive.infolist()
        allowance.take(file, bytes=sum(entry.file_size for entry in entries), files=1)
        yield file
        return
    if not entries:
        raise file.refusal("the archive is empty.")
    Allowance(allowance.bytes, allowance.files).take(
        file, bytes=sum(entry.file_size for entry in entries), files=len(entries)
    )
    for entry in entries:
        inner = file._replace(
            name=f"{file.name}/{entry.filename[: limits.NAME_CHARACTERS]}", content=read_entry(archive, entry)
        )
        yield from unpack(inner, allowance, depth + 1)


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Reads no more than the size that the entry declares; its checksum then exposes a false one."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise DamagedArchive  # the other methods unpack without a bound
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size + 1)
    except ZIP_FAULTS:
        raise DamagedArchive from None


def _is_system_file(path: str) -> bool:
    return path.endswith("/") or path.startswith("__MACOSX/") or path.rpartition("/")[2].startswith((".", "~$"))
