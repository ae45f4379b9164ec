"""Turns an inline ledger, a YNAB plan or a file into lines."""
