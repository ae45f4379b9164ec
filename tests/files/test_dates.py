from datetime import date

import pytest

from workings.files.cells import CellError
from workings.files.dates import month_of, read_dates


@pytest.mark.parametrize(
    "cell",
    [
        *(
            "2026-03-25",
            "2026/3/25",
            "2026.03.25.",
            "20260325",
            "25032026",
            "25.03.2026",
            "3/25/26",
            "25-03-26",
            "3/25'26",
        ),
        *("25 Mar 26", "25-MAR-2026", "March 25th, 2026", "Wed, 25 Mar 2026", "25. März 2026", "25 de marzo de 2026"),
        *(
            "2026年3月25日",
            "2026-03-25T23:30:00-05:00",
            "2026-03-25 12:34:56 +0000",
            "3/25/2026 1:05 PM",
            "25-03-2026 / 10:15",
        ),
        *("46106", "46106.75", "1774440000", "1774440000000", "２０２６－０３－２５"),
    ],
)
def test_a_date_is_read_however_it_is_written(cell):
    assert read_dates([cell]).values[cell] == date(2026, 3, 25)


@pytest.mark.parametrize("cell", ["", "soon", "2026-02-30", "13/13/2026", "March 2026", "25.03", "7", "0001-01-01"])
def test_anything_else_is_refused(cell):
    with pytest.raises(CellError, match="not a date"):
        read_dates([cell])


def test_one_date_settles_the_order_of_its_column():
    assert read_dates(["01/02/2026", "13/02/2026"]).values["01/02/2026"] == date(2026, 2, 1)
    assert read_dates(["01/02/2026", "02/13/2026"]).values["01/02/2026"] == date(2026, 1, 2)
    assert read_dates(["01/01/2026", "02/02/2026"]).values["02/02/2026"] == date(2026, 2, 2)


@pytest.mark.parametrize("cells", [["01/02/2026"], ["01/13/2026", "13/01/2026"], ["26/01/03", "26/01/15", "26/01/28"]])
def test_dates_that_fit_no_one_order_are_refused(cells):
    with pytest.raises(CellError):
        read_dates(cells)


def test_a_stated_order_is_kept_to_but_leaves_iso_dates_alone():
    assert list(read_dates(["26/01/03", "2026-01-04"], "ymd").values.values()) == [date(2026, 1, 3), date(2026, 1, 4)]
    with pytest.raises(CellError, match="13/01/2026"):
        read_dates(["13/01/2026"], "mdy")


def test_a_long_number_after_a_year_is_no_month():
    assert month_of("2026-12345678901234567890") is None
