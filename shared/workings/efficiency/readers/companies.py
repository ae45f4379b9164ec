"""The names that have moved, until their importers have followed."""

from workings.efficiency.interpret.companies import one_company
from workings.efficiency.readers.uploads import statements_of

__all__ = ["one_company", "statements_of"]
