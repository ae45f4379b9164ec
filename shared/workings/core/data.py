"""Vocabularies are TOML files that ship in the package."""

from functools import cache
from typing import Any


@cache
def load_data(package: str, name: str) -> dict[str, Any]:
    """Return a package's TOML file, which is read once. Only a request that needs one pays for the imports."""
    import pkgutil
    import tomllib

    content = pkgutil.get_data(package, name)
    assert content is not None, f"{package} has no __init__.py"
    return tomllib.loads(content.decode())
