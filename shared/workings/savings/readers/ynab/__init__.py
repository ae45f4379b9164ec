"""Reads a plan live from YNAB."""
