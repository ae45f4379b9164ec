"""Reads banks' statements from PDF, in whichever way their own balances confirm."""
