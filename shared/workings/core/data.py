"""Vocabularies are TOML files that ship in the package."""

from functools import cache
from typing import Any


@cache
def load_data(package: str, name: str) -> dict[str, Any]:
    """Return a package's TOML file, which is read once. Only a request that needs one pays for the imports."""
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(package).joinpath(name).read_text("utf-8"))
