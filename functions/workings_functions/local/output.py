"""Where the commands' output goes. No file is ever left partial, and no failure to write is a traceback."""

import os
import re
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click

_ESCAPES = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")


def write(pieces: Iterable[bytes], path: Path | None = None) -> None:
    if path is None:
        for piece in pieces:  # a user's text must not be able to steer the terminal
            click.echo(_ESCAPES.sub(b" ", piece) if sys.stdout.isatty() else piece, nl=False)
        return
    try:
        if path.exists() and not path.is_file():  # a device or a pipe, which cannot be replaced
            with path.open("wb") as out:
                out.writelines(pieces)
        else:
            _replace(path.resolve(), pieces)
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from None


def _replace(path: Path, pieces: Iterable[bytes]) -> None:
    unfinished = path.with_name(f".workings-{os.getpid()}.partial")
    try:
        with unfinished.open("wb") as out:
            if path.exists():
                shutil.copymode(path, unfinished)
            out.writelines(pieces)
            out.flush()
            os.fsync(out.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def refuse_to_overwrite(path: Path | None, *inputs: BinaryIO) -> None:
    """By the open file's identity, so that a link or a redirected stdin is caught too."""
    for source in inputs:
        with suppress(OSError):  # there is no such file yet, or the input has no descriptor
            if path and path.is_file() and os.path.samestat(os.fstat(source.fileno()), path.stat()):
                raise click.UsageError(f"{path} is also an input, which would be lost.")
