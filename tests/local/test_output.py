"""No command loses a user's file, leaves a partial one, or ends in a traceback."""

import json
import os
import pty
import shlex
import signal
import subprocess
import time
from pathlib import Path

import openpyxl
import pytest

from tests.local.test_cli import workings
from tests.support.server import WORKINGS

ROWS = "id,dso,dio\na,30,20\n"
EARLIER = "row,operating_cycle,error,warnings,missing,notes\n1,75.0,,,,\n"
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
    (output := tmp_path / "out.csv").write_text(EARLIER)
    command = [*BATCH, rows, "-o", output, "--decimal-mark", "."]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, preexec_fn=as_in_the_foreground) as process:
        while not any(path.stat().st_size for path in tmp_path.glob(".*.partial")):
            assert process.poll() is None
            time.sleep(0.01)
        process.send_signal(stop)
    assert (process.returncode, output.read_text(), set(tmp_path.iterdir())) == (1, EARLIER, {rows, output})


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


def test_a_batch_replaces_its_earlier_answer_unless_every_row_failed(rows, tmp_path):
    for form in ([], ["--json"]):
        command = ["batch", "operating-cycle", str(rows), "-o", str(output := tmp_path / "out"), *form]
        rows.write_text(ROWS)
        assert (workings(*command).exit_code, workings(*command).exit_code) == (0, 0)
        answer = output.read_text()
        rows.write_text("dso,dio\n-1,1\n")
        assert (workings(*command).exit_code, output.read_text(), "50.0" in answer) == (2, answer, True)


@pytest.mark.parametrize("flag", ["--xlsx", "--save-rules", "-o"])
def test_no_output_replaces_a_file_of_another_kind(flag, rows, tmp_path):
    command = ["batch", "operating-cycle", str(rows)] if flag == "-o" else ["run", "savings-rate", "--example"]
    openpyxl.Workbook().save(other := tmp_path / "other")
    others = [other.read_bytes(), b"Date,Amount\n2026-01-02,5\n", b'[{"amount": 5}]', b'{"rules": [], "as_of": null}']
    for content in others:
        other.write_bytes(content)
        assert (workings(*command, flag, str(other)).exit_code, other.read_bytes()) == (2, content)


@pytest.mark.parametrize("flag", ["--xlsx", "--save-rules"])
def test_a_households_file_is_private_and_is_replaced_only_while_it_is_writable(flag, tmp_path):
    command = ["run", "savings-rate", "--example", flag, str(path := tmp_path / "out")]
    assert (workings(*command).exit_code, workings(*command).exit_code, path.stat().st_mode & 0o777) == (0, 0, 0o600)
    path.chmod(0o400)
    assert workings(*command).exit_code == 2


@pytest.mark.parametrize("flag", ["--rules-file", "--input"])
def test_a_workbook_does_not_replace_the_requests_own_json(flag, tmp_path):
    (path := tmp_path / "mine.json").write_text('{"rules": []}')
    run = workings("run", "savings-rate", "--example", flag, str(path), "--xlsx", str(path))
    assert (run.exit_code, path.read_text()) == (2, '{"rules": []}')


def test_saving_rules_keeps_those_that_are_in_the_file(tmp_path):
    rules = [{"contains": name, "treat_as": "excluded"} for name in ("new", "old")]
    command = ["run", "savings-rate", "--example", "--save-rules", str(path := tmp_path / "rules.json")]
    for flags in (["--rules", json.dumps(rules[1])], [], *[["--rules", json.dumps(rules[0])]] * 2):
        workings(*command, *flags)
    assert json.loads(path.read_text())["rules"] == rules
