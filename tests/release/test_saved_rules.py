"""Rules that were saved with a release open whole in every later one. Never edit a file of them here."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.calls import ROOT
from workings_functions.local.cli import main

SAVED = Path(__file__).parent / "saved_rules_1.json"
RULES = json.loads(SAVED.read_text())["rules"]


def run(*flags):
    file = ROOT / "docs/samples/checking.csv"
    return CliRunner().invoke(
        main, ["run", "savings-rate", "--file", str(file), "--as-of", "2026-04-01", "--json", *map(str, flags)]
    )


@pytest.mark.parametrize("flags", [("--rules-file", SAVED), ("--rules", SAVED)])
def test_version_1_uses_every_key_and_treatment(flags):
    result = json.loads(run(*flags).stdout)
    assert (result["inputs"]["rules"], result["income"], result["spending"]) == (RULES, 12_000, -4700)


def test_a_bare_list_is_read_and_saved_after_the_flags_rules(tmp_path):
    (path := tmp_path / "rules.json").write_text(json.dumps(RULES[1:]))
    run("--rules", json.dumps(RULES[0]), "--rules-file", path, "--save-rules", path)
    assert json.loads(path.read_text()).items() >= {"version": 2, "rules": RULES}.items()


def test_version_2_opens_whole_and_its_settings_find_their_account():
    saved = SAVED.with_name("saved_rules_2.json")
    result = json.loads(run("--rules-file", saved, "--file", ROOT / "docs/samples/card.csv").stdout)
    assert result["inputs"]["rules"] == json.loads(saved.read_text())["rules"]
    assert (result["income"], result["spending"]) == (
        12_000,
        -2550,
    )  # the power, and the bills of a card that is a debt
    assert "outflow_sign_assumed" not in [each["code"] for each in result["warnings"]]


def test_saving_keeps_the_files_rules_and_other_accounts(tmp_path):
    saved = json.loads(SAVED.with_name("saved_rules_2.json").read_text())
    (path := tmp_path / "rules.json").write_text(json.dumps(saved))
    run("--rules", json.dumps(RULES[0]), "--save-rules", path)
    after = json.loads(path.read_text())
    assert (after["rules"], after["known_accounts"][1:]) == ([RULES[0], *saved["rules"]], saved["known_accounts"])


@pytest.mark.parametrize("content", ['{"version": 3, "rules": []}', '{"months_count": 3}', "Date,Amount"])
def test_any_other_file_is_neither_read_nor_replaced(content, tmp_path):
    (path := tmp_path / "other").write_text(content)
    assert (run("--rules-file", path).exit_code, run("--save-rules", path).exit_code) == (2, 2)
    assert path.read_text() == content
