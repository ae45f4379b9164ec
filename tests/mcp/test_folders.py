"""`workings mcp --allow`: what an agent may read and write, and that nothing else reads a path."""

import asyncio
import io
import json
import os

import openpyxl
import pytest
from mcp import Client, StdioServerParameters
from urllib3 import encode_multipart_formdata

from tests.support.calls import post
from tests.support.mcp import call_tool, message
from tests.support.server import WORKINGS
from workings import catalog
from workings.core import limits
from workings.surfaces.mcp import listing, stdio
from workings.surfaces.mcp.folders import Folders

LEDGER = "Date,Payee,Amount\n2026-01-02,Pay,2000\n2026-01-29,Rent,-1200\n"  # 40% is saved
CYCLE = {"tool": "calculate_operating_cycle", "arguments": {"dso": 45, "dio": 60}}


@pytest.fixture
def allowed(tmp_path):
    for folder in ("allowed", "allowed too", "allowed-not"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / f"{folder}.csv").write_text(LEDGER)
    return tmp_path / "allowed"


def on_stdio(allowed, tool, arguments):
    sink, request = io.BytesIO(), message("tools/call", None, name=tool, arguments=arguments)
    folders = allowed and Folders([allowed, allowed.with_name("allowed too")])
    stdio.serve(io.BytesIO(json.dumps(request).encode()), sink, folders)
    reply = json.loads(sink.getvalue())
    result = reply.get("result") or {"content": [{"text": reply["error"]["message"]}]}
    return result.get("structuredContent") or result["content"][0]["text"]


def savings(*entries):
    files = [entry if isinstance(entry, dict) else {"path": str(entry)} for entry in entries]
    return {"files": files, "as_of": "2026-02-01"}


def test_a_path_inside_any_allowed_folder_is_read(allowed):
    (allowed / "link.csv").symlink_to("../allowed too/allowed too.csv")
    for path in (allowed / "allowed.csv", "allowed.csv", "allowed too.csv", "link.csv", "../allowed/allowed.csv"):
        result = on_stdio(allowed, "get_savings_rate", savings(path))
        assert (result["rate"], result["inputs"]["files"][0]["name"]) == (40, str(path).rpartition("/")[2])


def test_an_entry_with_a_path_keeps_its_options(allowed):
    result = on_stdio(allowed, "get_savings_rate", savings({"path": "allowed.csv", "name": "b.csv", "account": "Main"}))
    assert (result["inputs"]["files"][0]["name"], result["accounts"][0]["name"]) == ("b.csv", "Main")


def test_nothing_outside_is_read_or_shown_to_exist(allowed):
    outside = allowed.with_name("allowed-not")
    (allowed / "file.csv").symlink_to(outside / "allowed-not.csv")
    (allowed / "folder").symlink_to(outside)
    (allowed / "device.csv").symlink_to(os.devnull)
    inside = ("file.csv", "folder", "folder/allowed-not.csv", "folder/..", "device.csv")
    for path in (outside / "allowed-not.csv", outside / "absent.csv", "../allowed-not/allowed-not.csv", os.devnull):
        assert "path_not_allowed" in on_stdio(allowed, "get_savings_rate", savings(path))
    for path in inside:
        assert "path_not_allowed" in on_stdio(allowed, "get_savings_rate", savings(allowed / path))


def test_a_loop_of_links_is_no_way_out_for_reading_or_writing(allowed):
    (allowed / "loop").symlink_to("loop")
    (allowed / "link").symlink_to(outside := allowed.with_name("allowed-not"))
    assert "path_not_allowed" in on_stdio(
        allowed, "get_savings_rate", savings(allowed / "loop/../link/allowed-not.csv")
    )
    assert "path_not_allowed" in on_stdio(allowed, "write_workbook", CYCLE | {"path": f"{allowed}/loop/../link/x.xlsx"})
    assert not (outside / "x.xlsx").exists()


def test_a_hidden_file_is_not_read(allowed):
    (allowed / ".git").mkdir()
    for name in (".env", ".git/config"):
        (allowed / name).write_text("TOKEN=hunter2\n")
    (allowed / "plain.csv").symlink_to(".env")
    for path in (".env", ".git/config", ".git", allowed / "plain.csv"):
        text = on_stdio(allowed, "get_savings_rate", savings(path))
        assert "path_not_allowed" in text and "hunter2" not in text


def test_a_workbook_is_private_and_needs_no_hard_link(allowed, monkeypatch):
    monkeypatch.delattr(os, "link")
    on_stdio(allowed, "write_workbook", CYCLE | {"path": "new.xlsx"})
    assert (allowed / "new.xlsx").stat().st_mode & 0o777 == 0o600


def test_what_is_no_file_is_refused_by_its_place(allowed):
    os.mkfifo(allowed / "pipe.csv")
    (allowed / "loop.csv").symlink_to("loop.csv")
    for entry, reason in [
        ("pipe.csv", "not a regular file"),
        (allowed / "loop.csv", ""),
        ("absent.csv", "The folder has: 'allowed.csv'"),
        (".", "That is a folder"),
        ("a\0b", "not a usable path"),
        ("x" * 5000, ""),
        ({"path": 5}, "Must be text"),
        ({"path": "allowed.csv", "text": "a"}, "exactly one"),
    ]:
        text = on_stdio(allowed, "get_savings_rate", savings("allowed.csv", entry))
        assert "- files.1.path: " in text and reason in text


def test_the_files_together_may_not_pass_the_limit(allowed, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2 * len(LEDGER))
    assert on_stdio(allowed, "get_savings_rate", savings("allowed.csv", "allowed.csv"))["rate"] == 40
    assert "(too_large).\n- files.2.path" in on_stdio(allowed, "get_savings_rate", savings(*["allowed.csv"] * 3))


@pytest.mark.parametrize("calculator", [c for c in catalog.everything() if c.reads_files], ids=lambda c: c.name)
def test_no_other_surface_reads_a_path(calculator, allowed, server):
    inputs = {"files": [{"path": str(allowed / "allowed.csv")}]}
    form, form_type = encode_multipart_formdata({"files": json.dumps(inputs["files"]), "file": ("a.csv", LEDGER)})
    call = message("tools/call", None, name=calculator.tool, arguments=inputs)
    for text in (
        on_stdio(None, calculator.tool, inputs),
        call_tool(calculator.tool, inputs)["content"][0]["text"],
        post(calculator.path, inputs).text,
        post(f"{calculator.path}/workbook", inputs).text,
        post(calculator.path, form, {"Content-Type": form_type}).text,
        server.post("/mcp", call).data.decode(),
    ):
        assert "path: Only `workings mcp --allow FOLDER` reads a path" in text


def test_without_a_folder_there_is_no_tool_that_writes(allowed):
    request = CYCLE | {"path": str(allowed / "new.xlsx")}
    assert "no tool named" in on_stdio(None, "write_workbook", request)
    assert "no tool named" in post("/mcp", message("tools/call", None, name="write_workbook", arguments=request)).text


def test_a_workbook_is_written_only_as_a_new_file_inside(allowed):
    (allowed / "taken.xlsx").write_text("mine")
    (allowed / "out.xlsx").symlink_to("../allowed-not/new.xlsx")
    before = sorted(allowed.parent.rglob("*"))
    for changes, reason in [
        ({"path": "taken.xlsx"}, "never replaced"),
        ({"path": str(allowed / "out.xlsx")}, "path_not_allowed"),
        ({"path": "../new.xlsx"}, "path_not_allowed"),
        ({"path": "new.csv"}, "Must end in .xlsx"),
        ({"path": "absent/new.xlsx"}, "no folder 'absent'"),
        ({"arguments": {"dso": 1}}, "dio: Is required"),
        ({"tool": "operating-cycle"}, "Did you mean 'calculate_operating_cycle'"),
    ]:
        assert reason in on_stdio(allowed, "write_workbook", CYCLE | {"path": "new.xlsx"} | changes)
    assert (sorted(allowed.parent.rglob("*")), (allowed / "taken.xlsx").read_text()) == (before, "mine")


def test_the_official_client_reads_a_file_and_has_its_workbook_written(allowed):
    async def use():
        async with Client(StdioServerParameters(command=WORKINGS, args=["mcp", "--allow", str(allowed)])) as client:
            writer = (await client.list_tools()).tools[-1]
            assert (writer.name, writer.annotations.read_only_hint) == ("write_workbook", False)
            brief = await client.call_tool("get_savings_rate", savings("allowed.csv") | {"brief": True})
            assert brief.structured_content["rate"] == 40
            request = {"tool": "get_savings_rate", "arguments": savings("allowed.csv"), "path": "rate.xlsx"}
            return (await client.call_tool("write_workbook", request)).structured_content

    book = openpyxl.load_workbook(asyncio.run(use())["path"], data_only=True)
    [(sheet, cell)] = book.defined_names["out_rate"].destinations
    assert book[sheet][cell].value == 40


def test_what_a_model_reads_of_the_list_is_under_50_kb(allowed):
    read = [
        {key: tool[key] for key in ("name", "description", "inputSchema")} for tool in listing.tools(Folders([allowed]))
    ]
    size = len(json.dumps(read, ensure_ascii=False, separators=(",", ":")).encode())
    assert size < 50_000, "An agent reads all of this in every conversation. Shorten some descriptions."
