"""Reads the tables that budgeting apps and banks export."""
