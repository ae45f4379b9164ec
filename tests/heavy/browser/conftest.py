import os
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import workings
from tests.heavy.browser.visitor import Visitor
from tests.support.server import running_server

# Without these, Chromium calls its makers' hosts as it starts.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=30_000)  # only a failing test waits this long


@pytest.fixture(scope="module")  # Playwright holds an event loop while it runs, which other suites must not meet
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "These tests need chromium on PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture(scope="module")
def newcomer(tmp_path_factory):
    """A server whose layer has one more calculator."""
    layer = tmp_path_factory.mktemp("layer")
    shutil.copytree(Path(workings.__file__).parent, layer / "workings")
    shutil.copy(Path(__file__).with_name("newcomer.py"), layer / "workings/budget/calculators/seat_cost.py")
    with running_server(PYTHONPATH=os.pathsep.join([os.fspath(layer), *sys.path])) as server:
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens the page. Any script error, breach of the policy or request to another origin fails the test."""
    visitors = []

    def opened(calculator="", *, at=server, **options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        visitors.append(Visitor(context.new_page(), at.url))
        visitors[-1].open(calculator)
        return visitors[-1]

    yield opened
    for visitor in visitors:
        visitor.page.context.close()
    assert [mishap for visitor in visitors for mishap in visitor.mishaps] == []
