"""What `sam build` made, run by AWS's own runtime client and emulator, with nothing else on its path."""

import os
import platform
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
import urllib3

from tests.support.bulk import served_bulk
from tests.support.calls import ROOT
from tests.support.event_answers import EVENTS, assert_answers
from tests.support.template import Stack
from workings import catalog
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import MODULES, ROUTES, route_for

BUILD = ROOT / ".aws-sam/build"
ARCHITECTURE = "arm64" if platform.machine() in ("aarch64", "arm64") else "x86_64"
STACK = Stack(Architecture=ARCHITECTURE, EnableBulk="true")
ELF_MACHINES = {"SharedLayer": 0x3E, "SharedLayerArm64": 0xB7}
ZIP_DATE = 315_532_800  # 1980, as SAM's zips have it


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    """The artifacts as Lambda unpacks them, beside its runtime client and its SDK."""
    folder = tmp_path_factory.mktemp("lambda")
    for name in (*STACK.ids("::Function"), *STACK.ids("::LayerVersion")):
        shutil.copytree(BUILD / name, folder / name)
    for path in folder.rglob("*"):
        os.utime(path, (ZIP_DATE, ZIP_DATE))
    for target, package in (("runtime", "awslambdaric"), ("sdk", "boto3")):
        install = ["uv", "pip", "install", "--quiet", "--python", sys.executable, "--target", folder / target, package]
        subprocess.run(install, check=True)
    [emulator] = Path(shutil.which("sam")).resolve().parents[1].rglob(f"aws-lambda-rie-{ARCHITECTURE}")
    Path(shutil.copy(emulator, folder / "emulator")).chmod(0o755)
    return folder


def python_of(unpacked, name):
    """A command and environment in which only the function, its layer and the runtime can be imported."""
    function = STACK.function(name)
    path = [name, f"{function['Layers'][0]}/python", "runtime", *(["sdk"] if name == "BulkFunction" else [])]
    environment = function["Environment"] | {key: value for key, value in os.environ.items() if key.startswith("AWS_")}
    environment["AWS_LAMBDA_FUNCTION_TIMEOUT"] = str(function["Timeout"])
    environment["PYTHONPATH"] = os.pathsep.join(str(unpacked / folder) for folder in path)
    return [sys.executable, "-S", "-B", "-P"], environment


def free_addresses():
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        return [f"127.0.0.1:{listener.getsockname()[1]}" for listener in (one, other)]


@contextmanager
def emulated(unpacked, name, **variables):
    front, back = free_addresses()
    python, environment = python_of(unpacked, name)
    command = [unpacked / "emulator", "--runtime-interface-emulator-address", front, "--runtime-api-address", back]
    command += [*python, "-m", "awslambdaric", STACK[name]["Handler"]]
    with (log := unpacked / f"{name}.log").open("w") as output:
        process = subprocess.Popen(
            command,
            env=environment | variables,
            cwd=unpacked / name,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    url = f"http://{front}/2015-03-31/functions/function/invocations"
    try:
        while not is_listening(front):
            assert process.poll() is None, log.read_text()
            time.sleep(0.02)
        yield lambda event: urllib3.request("POST", url, json=event, retries=False, timeout=60).json()
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def is_listening(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(address.rpartition(":")[2]))) == 0


@pytest.fixture(scope="module")
def send(unpacked):
    with ExitStack() as running:
        functions = {name: running.enter_context(emulated(unpacked, name)) for name in MODULES}

        def send(event):
            reply = functions[ROUTES[route_for(event["rawPath"])]](event)
            assert "errorType" not in reply, reply  # the emulator answers 200 for a crash too
            return reply

        yield send


@pytest.mark.parametrize("stem", EVENTS)
def test_the_built_function_answers_its_event(send, stem):
    assert_answers(stem, send(EVENTS[stem]))


@pytest.mark.parametrize("path", ["/", "/health", "/v1", "/openapi.json"])
def test_the_built_site_has_its_files(send, path):
    assert send(gateway_event("GET", path))["statusCode"] == 200


def test_the_built_mcp_function_lists_every_tool(send):
    reply = send(gateway_event("POST", "/mcp", b'{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'))
    assert [calculator.tool for calculator in catalog.everything() if calculator.tool not in reply["body"]] == []


def test_the_built_layer_verifies_a_token_and_writes_a_workbook(unpacked, issuer):
    settings = {name: value for name, value in os.environ.items() if name.startswith("WORKINGS_OAUTH")}
    path, body = "/v1/efficiency/operating-cycle/workbook", b'{"dso": 1, "dio": 2}'
    with emulated(unpacked, "EfficiencyFunction", **settings) as invoke:
        for token, status in ((issuer.token(), 200), (issuer.token(key="second", kid="first"), 401)):
            assert (
                invoke(gateway_event("POST", path, body, {"authorization": f"Bearer {token}"}))["statusCode"] == status
            )


def test_the_built_bulk_function_answers_a_file(unpacked):
    with served_bulk() as bulk, emulated(unpacked, "BulkFunction", **bulk.environment) as invoke:
        bulk.put("in/days-inventory-outstanding/Apple é.csv", "cogs,begin_inventory,end_inventory\n210352,6331,7286")
        assert bulk.drain(invoke) == 0
        assert "\n1,11.8," in bulk.answers()["out/days-inventory-outstanding/Apple é.csv.result.csv"]


@pytest.mark.parametrize("name", STACK.ids("::Function"))
def test_a_cold_start_compiles_nothing_of_ours(unpacked, name):
    python, environment = python_of(unpacked, name)
    module = STACK[name]["Handler"].removesuffix(".handler")
    trace = subprocess.run([*python, "-v", "-c", f"import {module}"], env=environment, capture_output=True, text=True)
    assert trace.returncode == 0, trace.stderr[-2000:]
    ours = (f"{unpacked}/{name}/", f"{unpacked}/SharedLayer")
    loaded = [
        line for line in trace.stderr.splitlines() if "code object from" in line and any(part in line for part in ours)
    ]
    assert len(loaded) > 20
    assert [line for line in loaded if not line.endswith(".pyc'")] == []


def test_every_module_of_the_layer_finds_what_it_imports(unpacked):
    python, environment = python_of(unpacked, "BulkFunction")
    script = (
        "import importlib, pkgutil, workings\n"
        "for module in pkgutil.walk_packages(workings.__path__, 'workings.'): importlib.import_module(module.name)"
    )
    subprocess.run([*python, "-c", script], env=environment, check=True)


@pytest.mark.parametrize("layer", ELF_MACHINES)
def test_a_layers_compiled_code_is_for_its_own_processor(layer):
    libraries = list((BUILD / layer / "python").rglob("*.so"))
    assert {"pydantic_core", "pypdfium2_raw"} <= {path.parent.name for path in libraries}
    assert {int.from_bytes(path.read_bytes()[18:20], "little") for path in libraries} == {ELF_MACHINES[layer]}


@pytest.mark.parametrize("layer", ELF_MACHINES)
def test_a_layer_holds_nothing_that_only_the_command_line_or_lambda_itself_brings(layer):
    packages = {path.name for path in (BUILD / layer / "python").iterdir()}
    assert "workings" in packages
    assert packages.isdisjoint({"aws_xray_sdk", "boto3", "botocore", "click", "rich", "waitress"})
