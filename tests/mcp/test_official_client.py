"""The official SDK's client, in both eras and over both transports. It checks each result against its schema."""

import asyncio
import socket
from contextlib import asynccontextmanager

import httpx2
import pytest
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.support.server import WORKINGS, running_server
from workings import catalog
from workings.surfaces.http.admission import digest

ERAS = pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
BUDGET = {"setup": 1200, "rollout": 0, "software": 100, "support": 0, "review": 0, "rate": 50, "hours": 10}


@pytest.fixture(scope="module")
def keyed_server():
    with running_server(WORKINGS_API_KEY_HASHES=digest("key")) as server:
        yield server


@asynccontextmanager
async def over_http(server, mode, key):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {key}"}, timeout=40) as http,
        Client(streamable_http_client(f"{server.url}/mcp", http_client=http), mode=mode) as client,
    ):
        yield client


async def use_every_tool(connection, version):
    async with connection as client:
        assert client.protocol_version == version
        assert client.server_info.name == "workings"
        listed = await client.list_tools()
        assert [tool.name for tool in listed.tools] == [calculator.tool for calculator in catalog.everything()]
        for calculator in catalog.everything():
            assert not (await client.call_tool(calculator.tool, dict(calculator.example))).is_error

        budget = await client.call_tool("calculate_automation_budget", BUDGET)
        assert budget.structured_content["payback_months"] == 3  # 1,200 ÷ (10 × 50 − 100)
        loss = await client.call_tool("calculate_automation_budget", BUDGET | {"hours": 1})
        assert loss.structured_content["payback_months"] is None
        invalid = await client.call_tool("calculate_automation_budget", BUDGET | {"rate": "50"})
        assert invalid.is_error and "rate: Must be a number" in invalid.content[0].text
        with pytest.raises(MCPError, match="no tool named"):
            await client.call_tool("calculé")


@ERAS
def test_the_client_uses_every_tool_over_http_with_a_key(keyed_server, mode, version):
    asyncio.run(use_every_tool(over_http(keyed_server, mode, "key"), version))


@ERAS
def test_the_client_uses_every_tool_over_stdio(mode, version):
    asyncio.run(use_every_tool(Client(StdioServerParameters(command=WORKINGS, args=["mcp"]), mode=mode), version))


def test_stdio_is_the_owners_own_so_it_reads_ynab_with_no_key(ynab):
    settings = {"YNAB_API_URL": ynab.url, "YNAB_ACCESS_TOKEN": ynab.token, "WORKINGS_API_KEY_HASHES": digest("key")}

    async def savings_rate():
        async with Client(StdioServerParameters(command=WORKINGS, args=["mcp"], env=settings)) as client:
            return await client.call_tool("get_savings_rate", {"plan_id": "last-used", "as_of": "2026-02-01"})

    assert asyncio.run(savings_rate()).structured_content["rate"] == 40


@ERAS
def test_the_client_cannot_connect_with_a_wrong_key(keyed_server, mode, version):
    with pytest.RaisesGroup(MCPError, flatten_subgroups=True, allow_unwrapped=True):
        asyncio.run(use_every_tool(over_http(keyed_server, mode, "wrong"), version))


def test_the_oauth_client_finds_the_provider_signs_in_and_reads_ynab_if_listed(issuer, ynab):
    with socket.create_server(("127.0.0.1", 0)) as spare:  # the audience is the address, so that must be known first
        port = spare.getsockname()[1]
    url, visits = f"http://127.0.0.1:{port}/mcp", []

    async def visit(address):
        async with httpx2.AsyncClient(follow_redirects=True) as browser:
            await browser.get(address)

    async def open_url(address):
        visits.append(asyncio.create_task(visit(address)))

    async def savings_rate(subject):
        issuer.signed_in = subject
        async with (
            httpx2.AsyncClient(auth=BrowserAuth("Tests", open_url=open_url), timeout=40) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            return await client.call_tool("get_savings_rate", {"plan_id": "last-used", "as_of": "2026-02-01"})

    with running_server(port=port, WORKINGS_OAUTH_AUDIENCE=url):
        assert asyncio.run(savings_rate("owner")).structured_content["rate"] == 40
        assert "ynab_key_required" in asyncio.run(savings_rate("guest")).content[0].text
    assert issuer.grant["resource"] == url
