"""Reads the SEC's companyfacts JSON."""
