from dataclasses import replace

from workings import catalog
from workings.surfaces.tabular import list_tables


def test_a_list_of_rows_becomes_a_table_when_the_calculator_lays_out_none():
    calculator = replace(catalog.find("savings-rate"), tables=None)
    title, header, rows, *_ = list_tables(calculator, calculator.run(calculator.example))[0]
    assert (title, header[:5]) == ("Months", ["Month", "Income", "Spending", "Saved", "Rate %"])
    assert rows[0][:5] == ["2026-01", 3000, -1800, 1200, 40]
