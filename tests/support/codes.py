"""Every warning and error code in the source, found from its syntax tree."""

import ast
import re

from tests.support.calls import ROOT

# Calls whose first argument is a code.
_TAKE_A_CODE = ("warn", "warnings", "ResultWarning", "check")


def codes_in_source():
    paths = [*(ROOT / "shared").glob("workings/**/*.py"), *(ROOT / "functions").glob("workings_functions/**/*.py")]
    data = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "shared").glob("workings/budget/data/*.toml"))
    in_data = re.findall(r'^code = "(\w+)"', data, re.MULTILINE)
    return {*in_data, *(code for path in paths for code in codes_in(path.read_text(encoding="utf-8")))}


def codes_in(source):
    """A code that is put together at run time could not be found, so it fails here."""
    for node in ast.walk(ast.parse(source)):
        for value in _code_values(node):
            assert not isinstance(value, ast.JoinedStr | ast.BinOp), f"Write this code in full: {ast.unparse(value)}"
            branches = [value.body, value.orelse] if isinstance(value, ast.IfExp) else [value]
            yield from (each.value for each in branches if isinstance(each, ast.Constant) and each.value)


def _code_values(node):
    match node:
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=arguments) if name in _TAKE_A_CODE:
            return arguments[:1]
        case ast.keyword(arg="code", value=value) | ast.Assign(targets=[ast.Name(id="code")], value=value):
            return [value]
        case ast.arguments(kwonlyargs=names, kw_defaults=defaults):
            return [default for name, default in zip(names, defaults, strict=True) if name.arg == "code" and default]
        case ast.Dict(keys=keys, values=values):
            return [value for key, value in zip(keys, values, strict=True) if getattr(key, "value", None) == "code"]
    return []
