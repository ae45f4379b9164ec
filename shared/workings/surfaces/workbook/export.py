"""Makes a calculation's workbook."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import TooLarge
from workings.core.fields import Model
from workings.core.formula import parse
from workings.core.schema import Schema, figures_schema, input_schema
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.surfaces.labels import label_at, leaves
from workings.surfaces.workbook.book import Book
from workings.surfaces.workbook.formulas import Translator, is_column
from workings.surfaces.workbook.model import ModelWriter
from workings.surfaces.workbook.results import ResultWriter

_HOW_TO_READ = (
    "Blue cells are inputs, black ones are formulas, and grey ones are fixed at the time of export.",
    "Sentences, warnings, and the number and order of a table's rows are fixed too. Export again to renew them.",
    "A figure with no meaning shows n/a. A spreadsheet keeps 15 digits, so a last place may differ from the API's.",
    "Each input has a name that starts with in_, and each figure one that starts with out_.",
)


def workbook_of(calculator: Calculator, inputs: Model, figures: Mapping[str, Any], sheet: Sheet) -> bytes:
    """Takes what `calculator.work` gives."""
    result = calculator.result(inputs, figures, sheet)
    remarks = _drop_long_columns(sheet)
    terms = _terms_to_show(sheet, inputs.echo())
    formulas = sum(len(term.value) if is_column(term) else 1 for term in terms if term.kind == "step")
    if formulas > limits.WORKBOOK_FORMULAS:
        raise TooLarge(f"The workbook would have {formulas:,} formulas; the limit is {limits.WORKBOOK_FORMULAS:,}.")

    book = Book(calculator.title)
    results = ResultWriter(book, calculator, result, sheet)
    inputs_sheet, steps_sheet, notes_sheet = map(book.add_sheet, ("Inputs", "Workings", "Notes"))
    results.add_table_sheets()
    model = ModelWriter(book, sheet.titles, input_schema(calculator), figures_schema(calculator))
    singles = [term for term in terms if not is_column(term)]
    model.lay_out_inputs(inputs_sheet, [term for term in singles if _is_given(term)])
    model.lay_out_steps(steps_sheet, [term for term in singles if not _is_given(term)])
    tables = defaultdict(list)
    for term in filter(is_column, terms):
        tables[str(term.table)].append(term)
    for title, columns in tables.items():
        model.lay_out_columns(title, [*_row_labels(columns, terms), *columns])
    translator = Translator(terms, model.places)
    model.write_values(translator)
    results.write(model.places, translator.nullable)
    _write_notes(book, notes_sheet, result, figures_schema(calculator), remarks)
    return book.finish()


def _is_given(term: Term) -> bool:
    return term.kind != "step" and term.words is None


def _row_labels(columns: list[Term], terms: list[Term]) -> list[Term]:
    """Return a column to label a table that has only steps: the first given one of its length, such as months."""
    given = (term for term in terms if is_column(term) and term.kind != "step")
    first = next((term for term in given if len(term.value) == len(columns[0].value)), None)
    if first is None or columns[0].kind != "step":
        return []
    return [replace(first, kind="step", formula=parse("label"), operands={"label": first}, words=" ")]


def _drop_long_columns(sheet: Sheet) -> list[str]:
    """A step that adds up such a column becomes an input. Gives a note for each table that was left out."""
    dropped = {term for term in sheet.terms if is_column(term) and len(term.value) > limits.WORKBOOK_ROWS}
    if not dropped:
        return []
    sheet.terms = [term for term in sheet.terms if term not in dropped]
    for term in sheet.terms:
        if not dropped.isdisjoint(term.members):
            term.kind, term.formula, term.operands, term.conditions, term.words = "input", None, None, (), None
    limit = f"{limits.WORKBOOK_ROWS:,}"
    return [
        f"{table} would have more than {limit} rows, so its totals are in Inputs in its place."
        for table in {term.table for term in dropped}
    ]


def _terms_to_show(sheet: Sheet, request: Mapping[str, Any]) -> list[Term]:
    """Every step and every number of the request. An input that no formula uses cannot be live."""
    used = {*sheet.figures.values()}
    for term in sheet.terms:
        for operand in term.members:
            used.update(operand.members if operand.kind == "group" else [operand])
    terms = []
    for term in sheet.terms:
        is_number = type(term.value) in (int, Fraction)
        is_frozen = term.kind == "fixed" and isinstance(term.value, str | bool)
        if term in used or is_column(term) or not _is_given(term) or is_number or is_frozen:
            if term.kind == "input" and term not in used and not is_column(term) and not term.source:
                term.kind = "fixed"
            terms.append(term)
    paths = {term.path for term in terms if _is_given(term)}
    others = (Term(path, value, "fixed") for path, value in leaves(request) if path not in paths and value is not None)
    return [*terms, *(term for term in others if type(term.value) in (int, float) or "." not in term.path)]


def _write_notes(book: Book, sheet: str, result: Mapping[str, Any], figures: Schema, remarks: list[str]) -> None:
    book.set_widths(sheet, [100, 12])  # LibreOffice would not shrink a wider column to the page
    book.say(sheet, 0, 0, "Notes", "title")
    reasons = [f"{label_at(figures, path).title}: {reason}" for path, reason in result["missing"].items()]
    row = 2
    for title, sentences in (
        ("How it was counted", result["notes"]),
        ("Why a figure was n/a at the time of export", reasons),
        ("This workbook", [*remarks, *_HOW_TO_READ]),
    ):
        for text, style in [(title, "section"), *((sentence, "text") for sentence in sentences)] if sentences else ():
            book.say(sheet, row, 0, text, style)
            row += 1
        row += bool(sentences)
