"""Opens gzip and zip, never past a cap on what they unpack to."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace

from workings.core import limits
from workings.core.errors import TooLarge
from workings.files.grids import Allowance, File

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, RuntimeError)
_DOCUMENT_PARTS = frozenset(["[Content_Types].xml", "xl/workbook.xml", "content.xml", "Index/Document.iwa"])


def gunzip(data: bytes, cap: int, what: str) -> bytes:
    with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
        content = stream.read(cap + 1)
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
    except DAMAGE:
        raise file.refusal("the archive is damaged, cut short or locked with a password.") from None


def _unzip(file: File, allowance: Allowance, depth: int) -> Iterator[File]:
    archive = zipfile.ZipFile(io.BytesIO(file.content))
    if any(entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for entry in archive.infolist()):
        raise ValueError("The other methods of compression unpack without a bound.")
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
