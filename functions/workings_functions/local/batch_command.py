"""`workings batch`: a file of rows in, a table of answers out, in memory that does not grow with the file."""

import shutil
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
from workings.batch.source import open_rows, stated_mark
from workings.core.wording import counted


@click.command()
@click.argument("name")
@click.argument("file", type=click.File("rb"))
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), help="Write here, not to stdout.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON, not CSV.")
@click.option("--decimal-mark", type=click.Choice([".", ","]), help="For a table in which 1,234 could be either.")
def batch(name: str, file: BinaryIO, output: Path | None, as_json: bool, decimal_mark: str | None) -> None:
    """Run a calculator on every row of FILE: CSV, XLSX, a JSON array or JSON Lines, or - for stdin.

    The columns are the calculator's inputs, and perhaps an id. A bad row gets an error of its own and the rest are
    answered; the exit status is then 2.
    """
    calculator = catalog.find(name)
    check_takes_rows(calculator)
    if output and output.exists() and Path(file.name).exists() and output.samefile(file.name):
        raise click.UsageError("--output is the input file, which would be lost.")
    with _seekable(file) as stream:
        rows = open_rows(calculator, click.format_filename(file.name), stream, stated_mark(decimal_mark), None)
        answers = Batch(calculator, rows)
        _write(answers, (json_pieces if as_json else csv_pieces)(answers), output)
    tally = f"{counted(answers.answered, 'row')}: {answers.failed:,} with errors, {answers.warned:,} with warnings."
    click.echo(tally, err=True)
    if answers.failed:
        sys.exit(2)


@contextmanager
def _seekable(file: BinaryIO) -> Iterator[IO[bytes]]:
    """A table is read more than once, so a pipe is kept on disk."""
    if file.seekable() and file.tell() == 0:
        yield file
        return
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(file, copy)
        yield copy


def _write(answers: Batch, pieces: Iterator[str], output: Path | None) -> None:
    # A bar would garble answers that go to the same terminal.
    hidden = not sys.stderr.isatty() or (output is None and sys.stdout.isatty())
    try:
        with (
            click.open_file(output or "-", "wb") as out,
            click.progressbar(length=answers.source.size, show_pos=True, file=sys.stderr, hidden=hidden) as bar,
        ):
            for piece in pieces:
                out.write(piece.encode())
                bar.update(answers.answered - bar.pos)
    except BrokenPipeError:
        raise  # as from `| head`; Click ends quietly
    except OSError as error:
        raise click.ClickException(f"Cannot write {output or 'the output'}: {error.strerror}.") from None
