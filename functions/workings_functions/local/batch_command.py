"""`workings batch` answers a file of rows, in memory that does not grow with the file."""

import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, BinaryIO

import click

from workings import catalog
from workings.batch.output import csv_pieces, json_pieces
from workings.batch.rows import Batch, check_takes_rows
from workings.batch.source import open_rows
from workings.core.errors import InvalidInput
from workings.core.wording import counted
from workings_functions.local.output import BATCH_ANSWER, check_replaceable, write


@click.command()
@click.argument("name")
@click.argument("file", type=click.File("rb"))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to stdout.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON, not CSV.")
@click.option("--decimal-mark", type=click.Choice([".", ","]), help="For a table in which 1,234 could be either.")
@click.option("--encoding", help="Such as cp1252. Detected if left out.")
def batch(name: str, file: BinaryIO, output: Path | None, as_json: bool, **options: str | None) -> None:
    """Run a calculator on every row of FILE: CSV, XLSX, a JSON array or JSON Lines, or - for stdin.

    The columns are the calculator's inputs, and perhaps an id. A bad row gets an error of its own and the rest are
    answered; the exit status is then 2.
    """
    calculator = catalog.find(name)
    check_takes_rows(calculator)
    if output and output.suffix.lower() in (".xlsx", ".xls", ".ods", ".zip", ".gz", *([] if as_json else [".json"])):
        raise click.UsageError(f"A batch writes CSV, or JSON with --json, so it cannot be called {output.name}.")
    output = None if str(output) == "-" else output
    check_replaceable(output, BATCH_ANSWER, [file])
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that an unfinished file is removed
    with _seekable(file) as stream:
        answers = Batch(calculator, open_rows(calculator, click.format_filename(file.name), stream, options, None))
        pieces = _with_progress(answers, (json_pieces if as_json else csv_pieces)(answers), output)
        write(pieces, output)
    tally = f"{counted(answers.answered, 'row')}: {answers.failed:,} with errors, {answers.warned:,} with warnings."
    click.echo(tally, err=True)
    if answers.failed:
        sys.exit(2)


@contextmanager
def _seekable(file: BinaryIO) -> Iterator[IO[bytes]]:
    """Yield a stream that can seek. A table is read more than once, so a pipe is copied to disk."""
    if file.seekable() and file.tell() == 0:
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy


def _with_progress(answers: Batch, pieces: Iterator[str], output: Path | None) -> Iterator[bytes]:
    """Yield the pieces as bytes, and fail at the end if they would replace an earlier answer with errors alone."""
    # A bar would garble answers that go to the same terminal.
    hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    with click.progressbar(length=answers.source.size, show_pos=True, file=sys.stderr, hidden=hidden) as bar:
        for piece in pieces:
            yield piece.encode()
            bar.update(answers.answered - bar.pos)
    if output and output.is_file() and output.stat().st_size and answers.failed == answers.answered:
        raise InvalidInput(f"No row could be answered, so {output} is left as it was. Leave out -o to see why.")
