"""Reads what companies file: SEC companyfacts, inline XBRL and XBRL instances."""
