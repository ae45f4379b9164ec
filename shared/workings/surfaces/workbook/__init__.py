"""This package writes any calculation as a workbook whose formulas are live, from the terms of its sheet."""
