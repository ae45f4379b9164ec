"""Lets a workbook see that an input has changed, so that what was fixed at export can say that it is stale."""

from collections.abc import Iterator, Mapping

from workings.core.series import Series
from workings.core.terms import Term
from workings.surfaces.workbook.book import Book
from workings.surfaces.workbook.formulas import Place, is_column, literal
from workings.surfaces.workbook.model import plain_value

CHANGED = "inputs_changed"  # the defined name of the count
STALE = "stale"


def watch_inputs(book: Book, places: Mapping[Term, Place]) -> None:
    """Add a hidden sheet that compares each input with its value at export."""
    sheet, look = book.add_sheet("As exported"), book.format("step")
    book.sheets[sheet].hide()
    row = 1
    for term, place in places.items():
        if term.kind == "input":
            for test, exported in _tests(term, place):
                row += 1
                book.write(Place(sheet, row - 1, 0), 0, look, f"=IF({test.format(exported=f'B{row}')},0,1)")
                book.write(Place(sheet, row - 1, 1), exported, look)
    book.write(Place(sheet, 0, 0), 0, look, f"=SUM(A2:A{row + 1})")
    book.workbook.define_name(CHANGED, f"={Place(sheet, 0, 0).address()}")


def _tests(term: Term, place: Place) -> Iterator[tuple[str, object]]:
    """Yield conditions that hold while the input is unchanged, each with the value that it compares with.

    A copy of a column would double the workbook. Its cells are added up instead, each times its row's number, so
    that a swap shows too.
    """
    if not is_column(term):
        yield f'{place.address()}&""={{exported}}&""', plain_value(term)  # as texts, a blank differs from 0
        return
    cells, first = place.through(place._replace(row=place.row + max(len(term.value), 1) - 1)), place.row + 1
    if isinstance(term.value, Series):
        total = sum(abs(numerator) * row + numerator for row, numerator in enumerate(term.value.numerators, first))
        weighted = f"SUMPRODUCT(ABS({cells})*ROW({cells})+{cells})"
        yield f"ABS({weighted}-{{exported}})<=1E-12*{{exported}}", total / term.value.scale
    for choice in term.choices:
        rows = sum(row for row, text in enumerate(term.value, first) if text == choice)
        yield f"SUMPRODUCT(({cells}={literal(choice)})*ROW({cells}))={{exported}}", rows
