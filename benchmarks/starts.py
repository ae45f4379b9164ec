"""Cold start, warm request and peak memory of the built functions, beside the usual stacks. Linux and Python 3.13."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from workings import catalog
from workings_functions.local.event import gateway_event

ROOT = Path(__file__).parents[1]
LAST_RELEASE = "7849a25"
PROCESSES = 21
WARM_CALLS = 100
PYTHON = os.path.realpath(sys.executable)  # outside this environment, so that its packages are out of reach
# As template.yaml has it. The baselines get it too, so the comparison is of the code alone.
SETTINGS = {"PYDANTIC_DISABLE_PLUGINS": "__all__"}
BASELINES = (
    ("Powertools with validation", "compiled", "on_powertools"),
    ("FastAPI and Mangum", "compiled", "on_fastapi"),
    ("Pydantic alone", "compiled", "on_pydantic"),
    ("Powertools with validation, no bytecode", "stock", "on_powertools"),
)


class Subject(NamedTuple):
    title: str
    build: str
    module: str
    event: dict[str, Any]
    proof: str  # what its reply must hold


def post(path: str, body: object) -> dict[str, Any]:
    event = gateway_event("POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"})
    event["requestContext"]["http"]["sourceIp"] = "127.0.0.1"  # Mangum needs it
    return event


def subjects() -> list[Subject]:
    def example(name: str, proof: str) -> Subject:
        calculator = catalog.find(name)
        event = post(calculator.path, calculator.example)
        return Subject(f"**Workings** `{name}`", "workings", f"workings_functions.{calculator.family}", event, proof)

    def mcp(method: str, parameters: object, proof: str) -> Subject:
        event = post("/mcp", {"jsonrpc": "2.0", "id": 1, "method": method, "params": parameters})
        return Subject(f"**Workings** MCP `{method}`", "workings", "workings_functions.mcp", event, proof)

    budget = example("automation-budget", "4.91")  # 5,400 ÷ 1,100
    call = {"name": "calculate_automation_budget", "arguments": json.loads(budget.event["body"])}
    return [
        *(Subject(*baseline, budget.event, budget.proof) for baseline in BASELINES),
        budget._replace(title=f"Workings at {LAST_RELEASE}, `automation-budget`", build="released"),
        budget,
        example("inventory-turnover", "6.0"),
        example("savings-rate", "38.3"),
        mcp("tools/list", {}, "get_savings_rate"),
        mcp("tools/call", call, budget.proof),
    ]


def checked_out(commit: str, folder: Path) -> Path:
    """Put the source of an earlier commit in a folder. It must be in the git history."""
    folder.mkdir(exist_ok=True)
    archive = subprocess.check_output(["git", "archive", commit, "shared", "functions"], cwd=ROOT)
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def build(folder: Path) -> None:
    """Workings by its own makefiles; the baselines from the same lock, with and without bytecode."""

    def run(*command: object) -> None:
        subprocess.run(list(map(str, command)), cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

    uv, requirements = ROOT / ".tools/uv/bin/uv", folder / "requirements.txt"
    make = "make", f"PYTHON313={PYTHON}", "-C"
    for name, source in (("workings", ROOT), ("released", checked_out(LAST_RELEASE, folder / "source"))):
        run(*make, source / "shared", "build-SharedLayer", f"ARTIFACTS_DIR={folder / name}")
        run(*make, source / "functions", "build-Any", f"ARTIFACTS_DIR={folder / name}/python")
    run(uv, "export", "--quiet", "--frozen", "--only-group", "baselines", "--output-file", requirements)
    stock, compiled = folder / "stock/python", folder / "compiled/python"
    run(uv, "pip", "install", "--quiet", "--python", PYTHON, "--target", stock, "--requirements", requirements)
    shutil.copytree(ROOT / "benchmarks/baselines", stock, dirs_exist_ok=True, ignore=lambda *_: ["__pycache__"])
    shutil.copytree(stock, compiled)
    run(PYTHON, "-m", "compileall", "-q", "--invalidation-mode", "unchecked-hash", compiled)


def probe(subject: Subject, folder: Path) -> dict[str, float]:
    # -B, since Lambda's folders are read-only.
    command = [PYTHON, "-B", "-S", "-P", ROOT / "benchmarks/probe.py", subject.module, str(WARM_CALLS)]
    environment = SETTINGS | {"PYTHONPATH": str(folder / subject.build / "python")}
    run = subprocess.run(
        command,
        input=json.dumps(subject.event),
        env=environment,
        text=True,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    assert run.returncode == 0, run.stderr
    costs: dict[str, Any] = json.loads(run.stderr)
    reply = costs.pop("reply")
    assert reply["statusCode"] == 200 and subject.proof in reply["body"], reply
    return costs


def main() -> None:
    everyone = subjects()
    with TemporaryDirectory() as name:
        build(Path(name))
        rounds = [[probe(subject, Path(name)) for subject in everyone] for _ in range(PROCESSES)]
    print("| Stack | Cold, ms | ÷ Powertools | ÷ FastAPI | ÷ Pydantic | Warm, µs | ÷ Powertools | Peak, MB |")
    print("|---|" + "--:|" * 7)

    def ratio(key: str, own: int, baseline: int) -> str:
        """Compare within each round, so that the machine's drift falls on both sides alike."""
        return f"{median(each[own][key] / each[baseline][key] for each in rounds):.2f}"

    for at, subject in enumerate(everyone):
        cold, warm, peak = (f"{median(x[at][key] for x in rounds):,.0f}" for key in ("cold_ms", "warm_us", "peak_mb"))
        shares = " | ".join(ratio("cold_ms", at, baseline) for baseline in range(3))
        print(f"| {subject.title} | {cold} | {shares} | {warm} | {ratio('warm_us', at, 0)} | {peak} |")


if __name__ == "__main__":
    main()
