"""`workings batch`."""

import csv
import json
import os
import pty
import subprocess
from contextlib import suppress

import pytest
from click.testing import CliRunner

from tests.support.server import WORKINGS
from workings_functions.local.cli import main

ROWS = "id,dso,dio\na,30,20\nb,1.5,2\n"


def batch(*arguments, stdin=None):
    return CliRunner().invoke(main, ["batch", *map(str, arguments)], input=stdin, catch_exceptions=False)


@pytest.fixture
def rows(tmp_path):
    (path := tmp_path / "rows.csv").write_text(ROWS)
    return path


def test_the_table_goes_to_stdout_and_the_tally_to_stderr(rows):
    run = batch("operating-cycle", rows)
    lines = csv.DictReader(run.stdout.splitlines())
    assert [(line["id"], line["operating_cycle"]) for line in lines] == [("a", "50.0"), ("b", "3.5")]
    assert (run.exit_code, run.stderr) == (0, "2 rows: 0 with errors, 0 with warnings.\n")


def test_a_pipe_is_read_and_a_bad_row_sets_the_exit_status():
    command = [WORKINGS, "batch", "operating-cycle", "-", "--json", "--decimal-mark", ","]
    run = subprocess.run(command, input="dso;dio\nx;1\n1.000;1\n", capture_output=True, text=True)
    bad, good = json.loads(run.stdout)["results"]
    assert (run.returncode, bad["error"]["status"], good["operating_cycle"]) == (2, 422, 1001)


def test_a_refused_file_leaves_an_earlier_output_alone(rows, tmp_path):
    batch("operating-cycle", rows, "-o", output := tmp_path / "out.csv")
    earlier = output.read_text()
    run = batch("cash-conversion-cycle", rows, "-o", output)
    assert (run.exit_code, "dpo: " in run.stderr, output.read_text()) == (2, True, earlier)


def test_the_input_is_never_written_over(rows):
    assert (batch("operating-cycle", rows, "-o", rows).exit_code, rows.read_text()) == (2, ROWS)


def test_an_output_that_cannot_be_written_gets_a_plain_message(rows, tmp_path):
    run = batch("operating-cycle", rows, "-o", tmp_path / "no folder/out.csv")
    assert (run.exit_code, run.stderr.startswith("Error: Cannot write")) == (1, True)


def test_a_calculator_that_could_take_a_plan_id_has_no_batch():
    run = batch("savings-rate", "-", stdin="plan_id\nlast-used\n")
    assert (run.exit_code, "has no batch" in run.stderr) == (2, True)


def test_a_terminal_gets_a_progress_bar(rows, tmp_path):
    screen, terminal = pty.openpty()
    subprocess.run([WORKINGS, "batch", "operating-cycle", rows, "-o", tmp_path / "out"], stderr=terminal, check=True)
    os.close(terminal)
    shown = b""
    with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as stream:  # Linux ends a terminal with an error
        while block := stream.read(1024):
            shown += block
    assert b"####]  2/2" in shown


def test_a_file_past_the_routes_limit_is_answered_in_full(rows):
    rows.write_text("id,dso,dio\n" + "".join(f"{n:0100},{n},1\n" for n in range(12_000)))
    lines = csv.DictReader(batch("operating-cycle", rows).stdout.splitlines())
    assert [float(line["operating_cycle"]) for line in lines] == list(range(1, 12_001))
