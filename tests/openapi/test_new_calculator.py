import io
import shutil

from openpyxl import load_workbook

from tests.support.calls import ROOT
from tests.support.docs import blocks
from tests.support.mcp import message
from tests.support.server import running_server
from tests.support.spreadsheets import stored

(GROSS_MARGIN,) = (text for language, text, _ in blocks(ROOT / "docs/architecture.md") if language == "python")


def test_one_new_module_is_in_the_catalog_in_mcp_and_in_openapi_and_has_a_workbook(tmp_path):
    package = shutil.copytree(ROOT / "shared" / "workings", tmp_path / "workings")
    (package / "efficiency" / "calculators" / "gross_margin.py").write_text(GROSS_MARGIN, encoding="utf-8")
    path, tool, inputs = "/v1/efficiency/gross-margin", "calculate_gross_margin", {"revenue": 80, "cogs": 20}

    with running_server(PYTHONPATH=str(tmp_path)) as server:
        entries = server.request("GET", "/v1").json()["calculators"]
        paths = server.request("GET", "/openapi.json").json()["paths"]
        tools = server.post("/mcp", message("tools/list", None)).json()["result"]["tools"]
        called = server.post("/mcp", message("tools/call", None, name=tool, arguments=inputs)).json()["result"]
        workbook = server.post(f"{path}/workbook", inputs).data
        posted = server.post(path, inputs).json()

    assert path in [entry["path"] for entry in entries]
    assert paths[path]["post"]["responses"]["200"]["content"]["application/json"]["example"]["margin_percent"] == 25
    assert f"{path}/batch" in paths
    assert "use calculate_inventory_turnover" in next(each for each in tools if each["name"] == tool)["description"]
    book = load_workbook(io.BytesIO(workbook))
    assert stored(workbook)["out_margin_percent"] == 75
    assert book["Workings"]["D5"].value == "=100*(in_revenue-in_cogs)/in_revenue"
    assert called["structuredContent"]["margin_percent"] == posted["margin_percent"] == 75
