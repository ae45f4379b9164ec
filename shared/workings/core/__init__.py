"""This package has a calculator's parts: inputs, exact numbers, the sheet, decisions, errors and limits."""
