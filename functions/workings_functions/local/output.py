"""Writes the commands' output. It replaces only earlier output of the same kind, and never leaves a partial file."""

import os
import re
import shutil
import stat
import sys
import zipfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

import click

_ESCAPES = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")
_BATCH_START = re.compile(rb'\{"results":\[|(\xef\xbb\xbf)?row,.*,missing,notes\r?\n')
_HEAD_BYTES = 65_536


class OutputKind(NamedTuple):
    name: str
    recognises: Callable[[Path], bool]


def _is_our_workbook(path: Path) -> bool:
    """Return true unless another program wrote or last saved it, since it may then hold someone's work."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(path) as book, book.open("docProps/core.xml") as part:
        return b"<cp:lastModifiedBy>Workings<" in part.read(_HEAD_BYTES)
    return False


def _is_batch_answer(path: Path) -> bool:
    with path.open("rb") as file:
        return bool(_BATCH_START.match(file.read(_HEAD_BYTES)))


WORKBOOK = OutputKind("a workbook as Workings wrote it", _is_our_workbook)
BATCH_ANSWER = OutputKind("the answer to an earlier batch", _is_batch_answer)


def check_replaceable(path: Path | None, kind: OutputKind, inputs: Iterable[BinaryIO | None]) -> None:
    """Refuse a path that holds an input, a read-only file, or a file of another kind."""
    if path is None or not path.is_file():
        return
    status = path.stat()
    for source in filter(None, inputs):
        # Comparing open files catches a link or a redirected stdin too. An input may have no descriptor.
        with suppress(OSError):
            if os.path.samestat(os.fstat(source.fileno()), status):
                raise click.UsageError(f"{path} is also an input, which would be lost.")
    if not (status.st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
        raise click.UsageError(f"{path} is read-only. Choose another name.")
    if status.st_size and not kind.recognises(path):
        raise click.UsageError(f"{path} exists, and is not {kind.name}. Choose another name, or remove it first.")


def write(pieces: Iterable[bytes], path: Path | None = None, *, is_private: bool = False) -> None:
    """Write to `path`, or else to standard output. Only its owner may read a new file that `is_private`."""
    if path is None:
        for piece in pieces:  # a user's text must not be able to steer the terminal
            click.echo(_ESCAPES.sub(b" ", piece) if sys.stdout.isatty() else piece, nl=False)
        return
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which cannot be replaced
            with path.open("wb") as out:
                out.writelines(pieces)
        else:
            _replace(path.resolve(), pieces, 0o600 if is_private else 0o666)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None


def _replace(path: Path, pieces: Iterable[bytes], mode: int) -> None:
    unfinished = path.with_name(f".workings-{os.getpid()}.partial")
    try:
        with open(unfinished, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as out:
            if path.exists():
                shutil.copymode(path, unfinished)
            out.writelines(pieces)
            out.flush()
            os.fsync(out.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
