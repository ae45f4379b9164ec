"""Finds calculators by the names of their modules, so a request imports only the one it asks for."""

from functools import cache
from importlib import import_module
from pathlib import Path

from workings.core.calculator import Calculator
from workings.core.errors import NotFound
from workings.core.wording import did_you_mean

FAMILIES = ("budget", "efficiency", "savings")


@cache
def families_by_name() -> dict[str, str]:
    return {
        module.stem.replace("_", "-"): family
        for family in FAMILIES
        for module in sorted(Path(__file__).with_name(family).joinpath("calculators").iterdir())
        if module.suffix == ".py" and not module.name.startswith("_")
    }


def find(name: str, family: str | None = None) -> Calculator:
    known = families_by_name()
    if name not in known:
        raise NotFound(f"There is no calculator named {name[:80]!r}.{did_you_mean(name, known)}")
    if family not in (None, known[name]):
        raise NotFound(f"The calculator {name} is at /v1/{known[name]}/{name}.")
    return _load(known[name], name)


def everything() -> list[Calculator]:
    return [find(name) for name in families_by_name()]


@cache
def _load(family: str, name: str) -> Calculator:
    module = import_module(f"workings.{family}.calculators.{name.replace('-', '_')}")
    calculator: Calculator = module.CALCULATOR
    return calculator
