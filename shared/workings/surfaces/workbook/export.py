"""Makes a calculation's workbook."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from workings.core import limits
from workings.core.calculator import Calculator
from workings.core.errors import keep_within
from workings.core.fields import Model
from workings.core.formula import parse
from workings.core.grouping import by_key
from workings.core.schema import figures_schema, input_schema
from workings.core.sheet import Sheet
from workings.core.terms import Term
from workings.core.wording import number
from workings.surfaces import summary
from workings.surfaces.labels import leaves
from workings.surfaces.tabular import figures_table, list_tables
from workings.surfaces.workbook.book import Book
from workings.surfaces.workbook.changes import watch_inputs
from workings.surfaces.workbook.charts import draw_chart
from workings.surfaces.workbook.figures import FigureWriter
from workings.surfaces.workbook.formulas import Translator, is_column
from workings.surfaces.workbook.front_page import SUMMARY, FrontPage
from workings.surfaces.workbook.model import ModelWriter

_HOW_TO_READ = (
    "Blue cells are inputs, black ones are formulas, and grey ones are fixed at the time of export.",
    "Once an input changes, a grey figure shows stale, and the Summary strikes out its sentences.",
    "The number and order of a table's rows are fixed too. Export again to renew them all.",
    "A figure with no meaning shows n/a. A spreadsheet keeps 15 digits, so a last place may differ from the API's.",
    "Each input has a name that starts with in_, and each figure one that starts with out_.",
)


def workbook_of(calculator: Calculator, inputs: Model, figures: Mapping[str, Any], sheet: Sheet) -> bytes:
    """Return the bytes of the workbook for what `calculator.work` gave."""
    result = calculator.result(inputs, figures, sheet)
    remarks = _drop_long_columns(sheet)
    terms = _terms_to_show(sheet, inputs.echo())
    formulas = sum(len(term.value) if is_column(term) else 1 for term in terms if term.kind == "step")
    keep_within(limits.WORKBOOK_FORMULAS, formulas, "formulas in the workbook", "")

    book = Book(calculator.title)
    book.add_sheet(SUMMARY)
    inputs_sheet, steps_sheet, notes_sheet = map(book.add_sheet, ("Inputs", "Workings", "Notes"))
    results = FigureWriter(book, calculator, result, sheet)
    shown = [
        (each, results.put_on_own_sheet(each)) for each in list_tables(calculator, result, placed=True) if each.rows
    ]
    FrontPage(book, results).write(calculator, result, shown)
    for table, top in [(table, top) for table, top in shown if table.chart][1:]:  # the Summary has the first
        draw_chart(book, table, top, top._replace(row=top.row + len(table.rows) + 2))
    model = ModelWriter(book, sheet.titles, input_schema(calculator), figures_schema(calculator))
    singles = [term for term in terms if not is_column(term)]
    model.lay_out_inputs(inputs_sheet, [term for term in singles if _is_given(term)])
    model.lay_out_steps(steps_sheet, [term for term in singles if not _is_given(term)])
    for title, columns in by_key((str(term.table), term) for term in filter(is_column, terms)).items():
        model.lay_out_columns(title, [*_row_labels(columns, terms), *columns])
    translator = Translator(terms, model.places)
    model.write_values(translator)
    results.write(model.places, translator.nullable)
    watch_inputs(book, model.places)
    _write_notes(book, notes_sheet, calculator, result, remarks)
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
    """Leave out tables that are too long, and return a note on each. A step that adds one up becomes an input."""
    dropped = {term for term in sheet.terms if is_column(term) and len(term.value) > limits.WORKBOOK_ROWS}
    if not dropped:
        return []
    sheet.terms = [term for term in sheet.terms if term not in dropped]
    for term in sheet.terms:
        if not dropped.isdisjoint(term.members):
            term.kind, term.formula, term.operands, term.conditions, term.words = "input", None, None, (), None
    limit = number(limits.WORKBOOK_ROWS)
    return [
        f"{table} would have more than {limit} rows, so its totals are in Inputs in its place."
        for table in {term.table for term in dropped}
    ]


def _terms_to_show(sheet: Sheet, request: Mapping[str, Any]) -> list[Term]:
    """Return every step and every number of the request. An input that no formula uses cannot be live."""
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


def _write_notes(book: Book, sheet: str, calculator: Calculator, result: Mapping[str, Any], remarks: list[str]) -> None:
    book.set_widths(sheet, [100, 12])  # LibreOffice would not shrink a wider column to the page
    book.say(sheet, 0, 0, "Notes, as at the time of export", "title")
    checks = [f"{'Passed' if each['passed'] else 'Failed'}: {each['message']}" for each in result.get("checks", ())]
    prose = [value for _, value, _ in figures_table(calculator, result).rows]
    row = 2
    for title, sentences in (
        ("Warnings", list(map(summary.warning_text, result["warnings"]))),
        ("Checks", checks),
        ("How it was counted", [*map(str, filter(summary.is_prose, prose)), *result["notes"]]),
        ("Why a figure is n/a", summary.reasons_for_nulls(calculator, result)),
        ("This workbook", [*remarks, *_HOW_TO_READ]),
    ):
        for text, style in [(title, "section"), *((sentence, "text") for sentence in sentences)] if sentences else ():
            book.say(sheet, row, 0, text, style)
            row += 1
        row += bool(sentences)
