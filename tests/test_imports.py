"""A cold start is mostly imports, so each request is held to the modules that it needs."""

import json
import subprocess
import sys

import pytest

from tests.support.bank_formats import FORMATS
from tests.support.calls import ROOT
from tests.support.files import upload, workbook
from tests.support.other_workbooks import ods, xls
from workings import catalog
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import MODULES, ROUTES, route_for

PROGRAM = """
import importlib, json, sys
reply = importlib.import_module(sys.argv[1]).handler(json.load(sys.stdin), None)
print(json.dumps([reply["statusCode"], list(sys.modules)]))
"""
HEAVY_LIBRARIES = (
    "aws_lambda_powertools.event_handler",
    "aws_lambda_powertools.utilities.parameters",
    "aws_xray_sdk",
    "boto3",
    "botocore.",  # Powertools imports the bare package, where there is one, to sign its user agent
    "chardet",
    "click",
    "cryptography",
    "difflib",
    "jwt",
    "openpyxl",
    "python_multipart",
    "rich",
    "urllib3",
)
OTHER_SURFACES = ("workings.batch", *(f"workings.surfaces.{name}" for name in ("bulk", "description", "openapi")))
READERS = ("workings.files", "workings.efficiency.readers.", "workings.savings.readers.")
_ROWS = [["Date", "Amount"], ["2026-01-30", -5]]
BY_READER = {
    "OFX": (FORMATS["OFX"], "workings.savings.readers.ofx"),
    "QIF": (FORMATS["QIF"], "workings.savings.readers.qif"),
    "camt.053": (FORMATS["camt.053"], "workings.savings.readers.camt"),
    "MT940": (FORMATS["MT940"], "workings.savings.readers.mt940"),
    "XLS": (xls(A=_ROWS), "workings.files.xls"),
    "ODS": (ods(A=_ROWS), "workings.files.ods"),
    "XLSX": (workbook(A=_ROWS), "workings.files.xlsx"),
}


def loaded_by(path, body):
    event = gateway_event("POST", path, json.dumps(body).encode())
    command = [sys.executable, "-c", PROGRAM, f"workings_functions.{MODULES[ROUTES[route_for(path)]]}"]
    run = subprocess.run(command, input=json.dumps(event), capture_output=True, text=True, check=True)
    status, modules = json.loads(run.stdout.splitlines()[-1])
    assert status == 200
    return modules


def among(modules, *prefixes):
    return [module for module in modules if module.startswith(prefixes) and module != "workings.savings.readers.inline"]


def calculators_in(modules):
    return [
        name for name in catalog.families_by_name() if any(m.endswith("." + name.replace("-", "_")) for m in modules)
    ]


@pytest.mark.parametrize(
    "name", ["automation-budget", "write-actions", "inventory-turnover", "efficiency-report", "savings-rate"]
)
def test_a_calculation_loads_no_other_calculator_family_reader_or_surface(name):
    calculator = catalog.find(name)
    modules = loaded_by(calculator.path, calculator.example)
    other_families = [f"workings.{family}" for family in catalog.FAMILIES if family != calculator.family]
    assert calculators_in(modules) == [name]
    assert among(modules, *HEAVY_LIBRARIES, *OTHER_SURFACES, *READERS, *other_families, "workings.surfaces.mcp") == []


def test_a_tool_call_loads_only_its_own_calculator():
    call = {"name": "calculate_operating_cycle", "arguments": {"dso": 1, "dio": 2}}
    modules = loaded_by("/mcp", {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    assert calculators_in(modules) == ["operating-cycle"]
    assert among(modules, *HEAVY_LIBRARIES, *OTHER_SURFACES, *READERS) == []


@pytest.mark.parametrize(("content", "reader"), BY_READER.values(), ids=BY_READER)
def test_a_file_loads_only_the_reader_of_its_format(content, reader):
    modules = loaded_by("/v1/savings/savings-rate", {"files": [upload(content)]})
    assert [name for _, name in BY_READER.values() if name in modules] == [reader]
    assert ("xlrd" in modules, "openpyxl" in modules) == (reader.endswith("xls"), reader.endswith("xlsx"))


def test_a_utf_8_export_loads_no_spreadsheet_reader_or_http_client():
    files = [{"name": "register.csv", "text": (ROOT / "docs/samples/register.csv").read_text(encoding="utf-8")}]
    modules = loaded_by("/v1/savings/savings-rate", {"files": files})
    assert among(modules, "workings.savings.readers.tables")
    assert set(among(modules, *HEAVY_LIBRARIES)) == set(among(modules, "chardet"))
