"""Turns typed periods, statements in tables and SEC companyfacts into periods."""
