"""Any calculation as a workbook whose formulas are live, written from the terms of its sheet."""
