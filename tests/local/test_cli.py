import hashlib
import io
import json
import re
import subprocess

import pytest
from click.testing import CliRunner
from rich.console import Console

from tests.support.calls import ROOT
from tests.support.server import WORKINGS
from workings import calculate, catalog
from workings.core.result import Table
from workings_functions.local.cli import main
from workings_functions.local.terminal import table_parts

DESK = catalog.find("write-actions").example
APPLE = ["days-inventory-outstanding", "--cogs", "210352", "--begin-inventory", "6331", "--end-inventory", "7286"]


def workings(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


def test_run_prints_the_conclusion_and_the_workings():
    printed = workings("run", *APPLE).stdout
    assert printed.startswith("Stock is held for 11.8 days")
    assert "365 * 6808.5 / 210352" in printed


def test_flags_win_over_an_input_file():
    result = workings("run", "operating-cycle", "--input", "-", "--dio", "2.5", "--json", stdin='{"dso": 1, "dio": 9}')
    assert json.loads(result.stdout)["operating_cycle"] == 3.5


def test_files_and_repeated_flags_reach_the_calculator():
    options = [
        "--as-of",
        "2026-02-01",
        "--excluded-categories",
        "Rent",
        "--excluded-categories",
        "Bills: Car",
        "--json",
    ]
    result = workings("run", "savings-rate", "--file", str(ROOT / "docs/samples/register.csv"), *options)
    assert json.loads(result.stdout)["spending"] == -600


@pytest.mark.parametrize("name", catalog.families_by_name())
def test_every_calculator_is_listed_has_help_and_prints_its_example(name):
    assert name in workings("list").stdout
    flags = [
        f"--{field.replace('_', '-')}".replace("files", "file") for field in catalog.find(name).inputs.model_fields
    ]
    help_text = workings("run", name, "--help").stdout
    assert [flag for flag in flags if flag not in help_text] == []
    assert "Workings" in workings("run", name, "--example", "--full").stdout


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["run", "operating-cycle", "--dso", "abc"], 2, "dso: Must be a number, not text.\nError: dio: Is required."),
        (["run", "operating-cicle"], 2, "Did you mean 'operating-cycle'?"),
        (["run", "savings-rate", "--file", "absent.csv"], 2, "absent.csv"),
        (["run", "savings-rate", "--plan-id", "last-used"], 1, "YNAB_ACCESS_TOKEN"),
    ],
)
def test_bad_input_exits_with_2_and_other_failures_with_1(arguments, status, told):
    result = workings(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert told in result.stderr


def test_the_command_line_is_the_owners_own(ynab):
    result = workings("run", "savings-rate", "--plan-id", "last-used", "--as-of", "2026-02-01", "--json")
    assert json.loads(result.stdout)["rate"] == 40


def test_a_users_text_is_neither_markup_nor_an_escape_sequence():
    line = {"date": "2026-01-01", "account": "a", "amount": -1, "category": "[/bold]\x1b[2J"}
    flags = ["--as-of", "2026-02-01", "--transactions", json.dumps(line), "--full"]
    printed = workings("run", "spending-trends", *flags).stdout
    assert "[/bold] [2J" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    ("event", "exit_status", "status"), [("automation-budget", 0, 200), ("invalid-budget-not-json", 2, 400)]
)
def test_invoke_prints_only_the_reply_on_stdout(event, exit_status, status):
    run = subprocess.run(
        [WORKINGS, "invoke", "BudgetFunction", "-e", ROOT / f"events/{event}.json"], capture_output=True
    )
    assert (run.returncode, json.loads(run.stdout)["statusCode"]) == (exit_status, status)


def test_keygen_makes_a_new_key_and_its_sha_256():
    _, key, _, hashed = workings("keygen").stdout.split()
    assert hashlib.sha256(key.encode()).hexdigest() == hashed
    assert key not in workings("keygen").stdout


def test_a_reason_is_a_paragraph_under_the_table_so_that_it_can_be_copied():
    printed = workings("run", "write-actions", "--example", "--full").output
    assert f"\nclose_ticket, why: {calculate('write-actions', **DESK)['actions'][0]['reason'][:60]}" in printed


@pytest.mark.parametrize("name", catalog.families_by_name())
def test_an_example_fits_one_screen(name):
    assert len(workings("run", name, "--example").stdout.splitlines()) <= 42


def test_a_long_result_with_many_warnings_fits_60_lines_and_ends_with_its_latest_month(tmp_path):
    months = [f"{year}-{month:02}" for year in (2024, 2025) for month in range(1, 13)]
    rows = "".join(f"{month}-01,Pay,3000\n{month}-28,Rent,-1000\n" for month in months)
    (path := tmp_path / "bank.csv").write_text(f"Date,Payee,Amount\n{rows}")
    unknown = [part for number in range(30) for part in ("--excluded-categories", f"No such category {number}")]
    flags = ["--file", str(path), "--as-of", "2026-01-01", "--months-count", "24", *unknown]
    screen, whole = (workings("run", "savings-rate", *flags, *more).stdout for more in ([], ["--full"]))
    assert len(screen.splitlines()) <= 60 < len(whole.splitlines())
    assert "\n2025-12 " in screen and "\n2024-01 " not in screen and "\n2024-01 " in whole


def test_a_table_with_no_figure_in_it_is_not_printed():
    def report(*years):
        periods = [{"end": f"{year}-12-31", "revenue": 730, "receivables": 100} for year in years]
        return workings(
            "run", "efficiency-report", "--basis", "ending", "--periods", json.dumps(periods), "--full"
        ).output

    assert "\nChange\n" in report(2024, 2025)
    assert "\nChange\n" not in report(2025)


@pytest.mark.parametrize("flags", [("--xlsx", "out.xlsx"), ("--table", "summary")])
def test_warnings_reach_the_terminal_beside_a_workbook_or_a_bare_table(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = workings("run", "cash-release", "--example", "--cost-of-capital-percent", "0.08", *flags)
    assert "--cost-of-capital-percent 8" in result.stderr
    assert "--cost-of-capital-percent" not in result.stdout


@pytest.mark.parametrize("width", [60, 80, 120])
def test_long_headings_wrap_and_no_name_or_number_is_cut(width):
    header = ["Action", *(f"A heading of many words, number {at}" for at in range(6))]
    out = Console(width=width, file=io.StringIO())
    for part in table_parts(Table("Evidence", header, [["close_a_ticket", *[123456.78] * 6]]), width):
        out.print(part)
    text = out.file.getvalue()
    assert (text.count("123,456.78"), text.count("heading")) == (6, 6)
    assert set(re.findall(r"close\w*", text)) == {"close_a_ticket"}
