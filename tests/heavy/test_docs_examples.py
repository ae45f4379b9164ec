"""The manual's examples run, and give what it shows. They need curl."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.calls import ROOT
from tests.support.docs import PAGES, blocks
from tests.support.server import WORKINGS

EXAMPLES = [
    pytest.param(language, text, shown, id=f"{page.name} {number}")
    for page in PAGES
    for number, (language, text, shown) in enumerate(blocks(page), 1)
    if language == "python" or (language == "sh" and text.startswith(("curl", "workings")))
]


def part_of(actual, shown):
    """`actual`, cut down to the keys and leading items that the manual shows."""
    if isinstance(actual, dict) and isinstance(shown, dict):
        return {key: part_of(actual[key], shown[key]) for key in shown if key in actual}
    if isinstance(actual, list) and isinstance(shown, list) and shown:
        return list(map(part_of, actual, shown))
    return actual


@pytest.mark.parametrize(("language", "text", "shown"), EXAMPLES)
def test_an_example_gives_what_the_manual_shows(language, text, shown, server, tmp_path):
    if language == "python":
        exec(text, {"__name__": __name__})
        return
    for folder in ("docs/samples", "events"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    script = text.replace("http://127.0.0.1:3000", server.url).replace("curl ", "curl " if shown else "curl --fail ")
    environment = os.environ | {"PATH": f"{Path(WORKINGS).parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    if shown and not shown.startswith(("{", "[")):
        assert " ".join(shown.split()) in " ".join(run.stdout.split())
    elif shown:
        assert part_of(json.loads(run.stdout), json.loads(shown)) == json.loads(shown)
