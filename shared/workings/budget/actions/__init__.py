"""The arithmetic of `write-actions`."""
