"""Where a cold start's CPU goes: the imports in the order that isolates each, then the first request."""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

STAGES = {
    "Pydantic and the standard library beneath it": "from pydantic import BaseModel, Field, StringConstraints",
    "Powertools' Logger and Metrics": "from aws_lambda_powertools import Logger, Metrics",
    "Workings": "from workings_functions.budget import handler",
    "The first request, with its calculator and validator": "assert handler(event, None)['statusCode'] == 200",
}
_PROGRAM = """
import gc, json, sys, time
gc.set_threshold(50_000)
event, costs = json.load(sys.stdin), []
for code in sys.argv[1:]:
    started = time.process_time()
    exec(code)
    costs.append(time.process_time() - started)
print(json.dumps(costs))
"""


def costs() -> list[float]:
    event = (Path(__file__).parents[1] / "events/automation-budget.json").read_text()
    command = [sys.executable, "-c", _PROGRAM, *STAGES.values()]
    run = subprocess.run(
        command, input=event, env={"PYDANTIC_DISABLE_PLUGINS": "__all__"}, capture_output=True, text=True, check=True
    )
    return json.loads(run.stdout.splitlines()[-1])


if __name__ == "__main__":
    medians = list(map(median, zip(*(costs() for _ in range(21)), strict=True)))
    print("| Stage | Share |\n|---|--:|")
    for stage, seconds in zip(STAGES, medians, strict=True):
        print(f"| {stage} | {seconds / sum(medians):.0%} |")
