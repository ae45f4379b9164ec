"""`brief: true` keeps what an agent must relay, and says what it left out."""

import json

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from tests.support.calls import faults, post
from tests.support.mcp import ask, call_tool
from workings import calculate, catalog
from workings.core.schema import figures_schema
from workings_functions.local.cli import main

LONG = [calculator for calculator in catalog.everything() if calculator.brief]
LEDGER = "Date,Payee,Amount,Balance\n2026-01-02,Pay,2000,2500\n2026-01-14,Rent,-900,1600\n2026-01-29,Food,-300,{}"


@pytest.fixture(scope="module")
def tools():
    return {tool["name"]: tool for tool in ask("tools/list").json["result"]["tools"]}


def test_every_calculator_whose_result_has_a_list_can_be_brief():
    def has_list(calculator):
        return any(field.get("type") == "array" for field in figures_schema(calculator)["properties"].values())

    assert list(filter(has_list, catalog.everything())) == LONG


@pytest.mark.parametrize("calculator", LONG, ids=lambda calculator: calculator.name)
def test_a_brief_result_is_short_fits_the_tools_schema_and_changes_no_figure(calculator, tools):
    tool, arguments = tools[calculator.tool], {**calculator.example, "brief": True}
    whole = calculator.run(calculator.example)
    brief = call_tool(calculator.tool, dict(calculator.example))["structuredContent"]  # brief is the default
    Draft202012Validator(tool["inputSchema"]).validate(arguments)
    Draft202012Validator(tool["outputSchema"]).validate(brief)
    assert len(json.dumps(brief)) < 8000
    kept = [name for name, value in whole.items() if not isinstance(value, list) and name != "missing"]
    assert all(brief[name] == whole[name] for name in [*kept, "warnings", "notes"])
    assert all(name in brief["left_out"] for name in whole.keys() - brief.keys()) and "workings" not in brief
    assert post(calculator.path, arguments).json == brief
    assert call_tool(calculator.tool, arguments | {"brief": False})["structuredContent"] == whole
    Draft202012Validator(tool["outputSchema"]).validate(whole)


def test_a_report_keeps_its_latest_period_with_the_reasons_for_its_nulls():
    periods = [{"end": f"{year}-12-31", "revenue": 730, "receivables": year - 2000} for year in (2020, 2021, 2022)]
    brief = calculate("efficiency-report", periods=periods, basis="ending", brief=True)
    [period] = brief["periods"]
    assert period["ratios"]["days_sales_outstanding"] == 11  # 365 × 22 ÷ 730
    assert brief["missing"]["periods.0.ratios.asset_turnover"]
    assert all(path.startswith("periods.0.") for path in brief["missing"])
    assert "2 of 3 periods" in brief["left_out"] and "last_periods" in brief["left_out"]
    earlier = calculate("efficiency-report", periods=periods, basis="ending", brief=True, explain="2021-12-31")
    assert [period["ratios"]["days_sales_outstanding"] for period in earlier["periods"]] == [10.5]
    assert "periods.0.ratios.asset_turnover" in earlier["missing"]
    [fault] = post("/v1/efficiency/efficiency-report", {"periods": periods, "explain": "FY2021"}).json["errors"]
    assert [fix["set"] for fix in fault["fixes"]] == [{"explain": "2021-12-31"}]


@pytest.mark.parametrize(("balance", "failed"), [(1300, []), (1000, ["running_balance"])])
def test_only_failed_checks_are_kept(balance, failed):
    files = [{"name": "bank.csv", "text": LEDGER.format(balance)}]
    brief = calculate("savings-rate", files=files, as_of="2026-02-01", brief=True)
    assert (brief["rate"], [check["name"] for check in brief["checks"]]) == (40, failed)


def test_a_table_is_whole_even_if_brief_was_asked_for():
    calculator = catalog.find("business-case")
    table = post(calculator.path, {**calculator.example, "brief": True}, {"Accept": "text/csv"})
    assert table.text == post(calculator.path, calculator.example, {"Accept": "text/csv"}).text


def test_brief_is_true_or_false_and_only_where_it_has_a_use():
    assert faults("savings-rate", brief="yes") == {"brief": "Must be true or false."}
    assert "not a known field" in faults("operating-cycle", dso=1, dio=2, brief=True)["brief"]


def test_the_command_line_prints_a_brief_result():
    printed = CliRunner().invoke(main, ["run", "savings-rate", "--example", "--brief"]).stdout
    assert json.loads(printed) == calculate("savings-rate", **catalog.find("savings-rate").example, brief=True)
