"""The `workings` command exits with 0, with 2 for bad input, and with 1 for any other failure."""

import errno
import io
import json
import secrets
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any, BinaryIO

import click

from workings import __version__, catalog
from workings.core import access, limits, problems
from workings.core.errors import Fault, MalformedRequest, WorkingsError
from workings.core.result import Table
from workings.surfaces.description import entry
from workings.surfaces.http.admission import digest
from workings_functions.local import functions, render, terminal
from workings_functions.local.batch_command import batch
from workings_functions.local.run_command import run


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WorkingsError as error:
            for fault in error.faults or [Fault("", error.detail)]:
                fixes = render.fix_lines(fix.offered() for fix in fault.fixes)
                click.echo("\n".join([f"Error: {terminal.printable(str(fault))}", *fixes]), err=True)
            sys.exit(_exit_status(problems.problem(error)["status"]))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # a terminal's encoding may lack − or ÷
        try:
            return super().main(*args, **kwargs)
        except OSError as error:
            sys.stdout = None  # or Python would try again to flush it on the way out
            sys.exit(f"Error: {error.strerror}.")


def _exit_status(http_status: int) -> int:
    return 0 if http_status < 400 else 2 if http_status in (400, 404, 405, 413, 422) else 1


@click.group(cls=Commands, commands=[batch, run], context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="workings")
def main() -> None:
    """Calculators whose every number comes with its assumptions, its arithmetic and its limits."""


@main.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print the catalog as JSON.")
def list_calculators(as_json: bool) -> None:
    """List the calculators."""
    calculators = catalog.everything()
    if as_json:
        click.echo(json.dumps({"calculators": [entry(calculator) for calculator in calculators]}, indent=2))
    else:
        rows = [[calculator.name, calculator.family, calculator.summary] for calculator in calculators]
        out = terminal.console()
        for part in terminal.table_parts(Table("Calculators", ["Name", "Family", "Gives"], rows), out.width):
            out.print(part)


@main.command()
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=3000, show_default=True, type=click.IntRange(0, 65535), help="0 takes any free port.")
def serve(host: str, port: int) -> None:
    """Serve the API, the page and MCP on this machine."""
    from workings_functions.local import server

    try:
        listener = server.listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise click.ClickException(f"Port {port} is already in use. Choose another with --port.") from None
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}.") from None
    server.serve(listener, lambda url: click.echo(f"Workings is at {url} (Ctrl-C stops it)"))


@main.command()
@click.argument("function", type=click.Choice(list(functions.MODULES)))
@click.option("-e", "--event", "source", type=click.File("rb"), required=True, help="An event file, or - for stdin.")
def invoke(function: str, source: BinaryIO) -> None:
    """Give an event to one of the HTTP functions, as `sam local invoke` does but without Docker."""
    try:
        event = json.loads(source.read(limits.BODY_BYTES))
    except (ValueError, RecursionError) as error:
        raise MalformedRequest(f"The event is not JSON: {error}") from None
    with redirect_stdout(sys.stderr), access.as_owner():  # the log line and metrics
        answer = functions.invoke(function, event)
    click.echo(json.dumps(answer, indent=2))
    sys.exit(_exit_status(answer["statusCode"]))


@main.command()
@click.option(
    "--allow",
    "folders",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Let tools read files in this folder by path, and write new workbooks there. May be repeated.",
)
def mcp(folders: tuple[Path, ...]) -> None:
    """Serve every calculator as an MCP tool, on standard input and output."""
    from workings.surfaces.mcp import stdio
    from workings.surfaces.mcp.folders import Folders

    with access.as_owner():
        stdio.serve(sys.stdin.buffer, sys.stdout.buffer, Folders(folders) if folders else None)


@main.command()
def keygen() -> None:
    """Make an API key, and the hash of it that a deployment is given."""
    key = f"wk_{secrets.token_urlsafe(32)}"
    click.echo(f"key:  {key}\nhash: {digest(key)}")
    click.echo(
        "\nGive the key to the caller; it is stored nowhere. Add the hash to WORKINGS_API_KEY_HASHES (ApiKeyHashes),\n"
        "or to WORKINGS_YNAB_KEY_HASHES (YnabKeyHashes) if the caller may read your YNAB plans.",
        err=True,
    )
