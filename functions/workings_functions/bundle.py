"""Joins the page's ES modules into one script, since each request for a file is an invocation on Lambda.

Each module keeps its own scope. It may use `import { a, b } from "./file.js";` and `export` before a `const`,
`function` or `class`, and no modules may import each other in a circle.
"""

import re
from collections.abc import Mapping
from graphlib import TopologicalSorter
from posixpath import dirname, join, normpath

_IMPORT = re.compile(r'^import \{([\w\s,]+)\} from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)


def joined(modules: Mapping[str, str]) -> str:
    """Return one script made of `modules`, which are sources by path. Each runs after those that it imports."""
    imports = {
        path: [_resolved(path, target) for _, target in _IMPORT.findall(source)] for path, source in modules.items()
    }
    scoped = (_scoped(path, modules) for path in TopologicalSorter(imports).static_order())
    return "\n".join(["const modules = {};\n", *scoped])


def _scoped(path: str, modules: Mapping[str, str]) -> str:
    def as_lookup(found: re.Match[str]) -> str:
        target = _resolved(path, found[2])
        if absent := set(re.findall(r"\w+", found[1])) - set(_EXPORT.findall(modules[target])):
            raise ValueError(f"{path} imports {', '.join(sorted(absent))}, which {target} does not export.")
        return f'const {{{found[1]}}} = modules["{target}"];'

    body = _EXPORT.sub("", _IMPORT.sub(as_lookup, modules[path]))
    if other := re.search(r"^(import|export) .*", body, re.MULTILINE):
        raise ValueError(f"{path} has a form that cannot be joined: {other[0]}")
    return f'modules["{path}"] = (() => {{\n{body}\nreturn {{ {", ".join(_EXPORT.findall(modules[path]))} }};\n}})();\n'


def _resolved(path: str, target: str) -> str:
    return normpath(join(dirname(path), target))
