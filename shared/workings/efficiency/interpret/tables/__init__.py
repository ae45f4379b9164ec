"""Turns statements in tables into facts: chooses their rows, settles their units and dates their columns."""
