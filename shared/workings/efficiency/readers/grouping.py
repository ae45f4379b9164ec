"""The name that has moved, until its importer has followed."""

from workings.efficiency.interpret.peer_group import companies_to_compare

__all__ = ["companies_to_compare"]
