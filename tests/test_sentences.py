"""No sentence that a person reads has a field's path or an option's code in it."""

import io
import json
import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from tests.local.test_cli import workings
from tests.support.event_answers import EVENTS
from workings import calculate, catalog, workbook

CODE = re.compile(r"\b[a-z]+(?:_[a-z]+)+\b|\b[a-z_]+\.\d+\.[a-z_]+")
REQUESTS = {f"the example of {each.name}": (each.name, dict(each.example)) for each in catalog.everything()} | {
    stem: (event["rawPath"].rpartition("/")[2], json.loads(event["body"]))
    for stem, event in EVENTS.items()
    if not stem.startswith("invalid") and not event["isBase64Encoded"]
}


def codes_in(sentences, inputs):
    """A user's own names, such as an action's, may look like codes."""
    given = json.dumps(inputs)
    own = {code for code in CODE.findall(given) if f'"{code}":' not in given}
    return {code: sentence for sentence in sentences for code in CODE.findall(sentence) if code not in own}


@pytest.mark.parametrize("title", REQUESTS)
def test_a_results_sentences_are_in_words(title):
    name, inputs = REQUESTS[title]
    result = calculate(name, **inputs)
    remarks = [each["message"] for each in (*result["warnings"], *result.get("checks", ()))]
    labels = [fix["label"] for warning in result["warnings"] for fix in warning.get("fixes", ())]
    assert codes_in([result["message"], *result["notes"], *result["missing"].values(), *remarks, *labels], inputs) == {}


@pytest.mark.parametrize("name", catalog.families_by_name())
def test_the_terminal_and_the_workbook_are_in_words(name):
    example = dict(catalog.find(name).example)
    book = load_workbook(io.BytesIO(workbook(name, **example)))
    cells = [cell.value for sheet in book for row in sheet.iter_rows() for cell in row if cell.data_type == "s"]
    lines = workings("run", name, "--example", "--full").stdout.splitlines()
    assert codes_in([*cells, *(line.partition(": --")[0] for line in lines)], example) == {}


@pytest.mark.parametrize("package", ["core", "files", "budget", "efficiency", "savings"])
def test_only_the_wording_module_groups_digits(package):
    """It alone knows whether the reader would take 1,000 for one."""
    sources = (Path(catalog.__file__).parent / package).rglob("*.py")
    grouping = [path.name for path in sources if re.search(r":,(\.\d+[fg]|d)?\}", path.read_text("utf-8"))]
    assert grouping == (["wording.py"] if package == "core" else [])
