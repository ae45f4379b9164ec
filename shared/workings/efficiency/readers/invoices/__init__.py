"""Ageing reports and lists of invoices become ledgers."""
