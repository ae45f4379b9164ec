"""Finds the warning and error codes in the source and in its data files."""

import ast
import re
import tomllib

from tests.support.calls import ROOT

# Calls whose first argument is a code.
_TAKE_A_CODE = ("warn", "warnings", "ResultWarning", "check")


def _texts(suffix):
    paths = [path for folder in ("shared", "functions") for path in (ROOT / folder).glob(f"workings*/**/*{suffix}")]
    return [path.read_text(encoding="utf-8") for path in paths]


def codes_in_source():
    """Return the codes that stand where a code is expected."""
    in_data = {code for text in _texts(".toml") for code in _codes_in_data(tomllib.loads(text))}
    return in_data | {code for text in _texts(".py") for code in codes_in(text)}


def texts_in_source():
    """Return every text that has the form of a code, since one may reach its warning through a variable."""
    return {name for text in _texts(".py") for name in re.findall(r'"([a-z_]+)"', text)}


def _codes_in_data(data):
    """Yield each `code`, and the key of each warning that has none."""
    for group in ("warnings", "figures"):
        yield from (key for key, entry in data.get(group, {}).items() if "kind" in entry and "code" not in entry)
    if isinstance(data.get("code"), str):
        yield data["code"]
    for part in data.values():
        for table in part if isinstance(part, list) else [part]:
            if isinstance(table, dict) and "example" not in table:  # OpenAPI's examples are no source
                yield from _codes_in_data(table)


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
