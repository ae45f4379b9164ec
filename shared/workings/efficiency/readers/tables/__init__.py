"""Reads financial statements that are laid out as tables."""
