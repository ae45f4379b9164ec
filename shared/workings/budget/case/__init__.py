"""The arithmetic of `business-case`."""
