"""No command loses a user's file, leaves a partial one, or ends in a traceback."""

import json
import os
import pty
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.local.test_cli import workings
from tests.support.server import WORKINGS

ROWS = "id,dso,dio\na,30,20\n"
BATCH = [WORKINGS, "batch", "operating-cycle"]
RUN = [WORKINGS, "run", "automation-budget", "--example"]


@pytest.fixture
def rows(tmp_path):
    (path := tmp_path / "rows.csv").write_text(ROWS)
    return path


def test_a_redirected_input_is_not_written_over(rows):
    with rows.open() as source:
        run = subprocess.run([*BATCH, "-", "-o", rows], stdin=source, capture_output=True)
    assert (run.returncode, rows.read_text()) == (2, ROWS)


def as_in_the_foreground():
    """A shell's background job, as the tests are in CI, hands down an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_batch_leaves_the_earlier_output_and_nothing_else(rows, tmp_path, stop):
    rows.write_text("dso,dio\n" + "1,2\n" * 100_000)
    (output := tmp_path / "out.csv").write_text("earlier")
    command = [*BATCH, rows, "-o", output, "--decimal-mark", "."]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=as_in_the_foreground) as process:
        while not any(path.stat().st_size for path in tmp_path.glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
    assert (process.returncode, output.read_text(), set(tmp_path.iterdir())) == (1, "earlier", {rows, output})


def test_csv_is_never_written_under_a_workbooks_name(rows, tmp_path):
    assert workings("batch", "operating-cycle", str(rows), "-o", str(tmp_path / "out.xlsx")).exit_code == 2
    assert list(tmp_path.iterdir()) == [rows]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs Linux's full device.")
@pytest.mark.parametrize("form", [[], ["--csv"]], ids=["text", "csv"])
def test_a_full_disk_gets_a_plain_message(form):
    with Path("/dev/full").open("w") as full:
        run = subprocess.run([*RUN, *form], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, run.stderr) == (1, "Error: No space left on device.\n")


def test_a_terminal_that_lacks_a_sign_still_gets_the_answer():
    run = subprocess.run(RUN, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True)
    assert (run.returncode, b"4.91" in run.stdout, run.stderr) == (0, True, b"")


def test_csv_cannot_steer_a_terminal(rows):
    rows.write_text("id,dso,dio\n\x1b]0;owned\x07\x9b2J,1,2\n")
    screen, terminal = pty.openpty()
    subprocess.run([*BATCH, rows], stdout=terminal, stderr=subprocess.DEVNULL, check=True)
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)
    assert ("owned" in shown, {"\x1b", "\x07", "\x9b"} & set(shown)) == (True, set())


def test_an_endless_file_is_refused_at_the_limit():
    run = workings("run", "savings-rate", "--file", "/dev/zero")
    assert (run.exit_code, "over the limit of 64 MB" in run.stderr) == (2, True)


def test_a_fix_is_printed_as_flags_that_work(rows):
    rows.write_text("Date,Amount\n02/01/2026,-5.00\n")
    command = ["run", "savings-rate", "--file", str(rows), "--as-of", "2026-03-01", "--json"]
    flags = workings(*command).stderr.splitlines()[1].partition(": ")[2]
    assert json.loads(workings(*command, *shlex.split(flags)).stdout)["months"][0]["month"] == "2026-01"


def test_accepted_suggestions_are_listed():
    flags = ["--example", "--cost-of-capital-percent", "0.08", "--accept-suggestions", "--json"]
    run = workings("run", "cash-release", *flags)
    assert (json.loads(run.stdout)["annual_financing_saving"], run.stderr) == (6400, "Applied: Use 8%\n")
