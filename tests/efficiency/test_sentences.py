"""The sentences in the data file, and the code that says them, agree."""

import ast
import re
from pathlib import Path

from workings import efficiency
from workings.efficiency.vocabulary import data_file

GROUPS = {"note": "notes", "warn": "warnings", "figure_warning": "figures", "refusal": "refusals"}
SOURCES = [file.read_text("utf-8") for file in Path(efficiency.__file__).parent.rglob("*.py")]
NODES = [node for source in SOURCES if "efficiency.sentences" in source for node in ast.walk(ast.parse(source))]


def test_every_sentence_that_the_code_names_is_there_and_is_given_its_values():
    calls = [it for it in NODES if isinstance(it, ast.Call) and getattr(it.func, "id", None) in GROUPS]
    named = [(call, arg.value) for call in calls for arg in call.args[:2] if isinstance(arg, ast.Constant)]
    assert len(named) > 20
    for call, name in named:
        needed = set(re.findall(r"(?<=\{)\w+", str(data_file("sentences")[GROUPS[call.func.id]][name])))
        given = {keyword.arg for keyword in call.keywords}
        assert None in given or needed <= given, name


def test_no_sentence_is_left_unused():
    strings = {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert [name for group in data_file("sentences").values() for name in group if name not in strings] == []
