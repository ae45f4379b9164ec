"""Describes one calculator's paths and schemas.

An operation has one request type and one result type, since generators fail on more. Its description has the rest.
"""

from collections.abc import Iterable

from workings.core.brief import brief_or_whole
from workings.core.calculator import Calculator
from workings.core.schema import Schema, figures_schema, has_batch, request_schema
from workings.surfaces.http.reply import BYTES, XLSX
from workings.surfaces.openapi.batches import batch_operation
from workings.surfaces.openapi.parts import Part, errors, json_content, post, ref, with_defaults_in_words
from workings.surfaces.tabular import named_tables


def paths(calculator: Calculator) -> Part:
    batch = {f"{calculator.path}/batch": {"post": batch_operation(calculator)}} if has_batch(calculator) else {}
    body = json_content(ref(f"{_type_name(calculator)}Inputs"), dict(calculator.example))
    workbook = {f"{calculator.path}/workbook": {"post": _workbook(calculator, body)}}
    return {calculator.path: {"post": _calculate(calculator, body), "get": _describe(calculator)}, **workbook, **batch}


def schemas(calculator: Calculator) -> dict[str, Schema]:
    name = _type_name(calculator)
    figures = figures_schema(calculator)
    if calculator.brief:
        figures = brief_or_whole(figures, calculator.brief)
    result = {"allOf": [figures, ref("Explanation"), *[ref("Checked")] * calculator.reads_files]}
    return {f"{name}Inputs": with_defaults_in_words(request_schema(calculator)), f"{name}Result": result}


def _calculate(calculator: Calculator, body: Part) -> Part:
    result = calculator.run(calculator.example)
    paragraphs = [
        calculator.summary,
        f"Formula: {calculator.formula}",
        f"{calculator.use_when} {calculator.not_when}",
        _other_forms(calculator, named_tables(calculator, result)),
    ]
    content = json_content(ref(f"{_type_name(calculator)}Result"), result)
    answer = {"description": "The figures with their workings.", "content": content}
    return post(calculator, calculator.tool, calculator.title, body, answer, description="\n\n".join(paragraphs))


def _describe(calculator: Calculator) -> Part:
    summary = f"{calculator.title}: purpose, schemas and a worked example"
    responses = {"200": {"description": summary, "content": json_content(ref("Description"))}, **errors(429, 500)}
    operation_id = f"describe_{calculator.name.replace('-', '_')}"
    return {"operationId": operation_id, "tags": [calculator.family], "summary": summary, "responses": responses}


def _workbook(calculator: Calculator, body: Part) -> Part:
    content = {media_type: {"schema": {"type": "string", "format": "binary"}} for media_type in (XLSX, BYTES)}
    answer = {"description": f"An XLSX workbook, labelled `{BYTES}` if only that is accepted.", "content": content}
    summary = f"{calculator.title}, as a workbook whose formulas are live"
    return post(calculator, f"export_{calculator.name.replace('-', '_')}", summary, body, answer)


def _other_forms(calculator: Calculator, tables: Iterable[str]) -> str:
    forms = [
        "`Accept: text/csv` gives the main table as CSV.",
        f"`?table=` gives one table alone as CSV: {', '.join(f'`{name}`' for name in tables)}.",
    ]
    if calculator.reads_files:
        forms.append(
            "The request may be `multipart/form-data`, with files in parts named `file`. "
            "Every other input is a part too, in JSON if it is a list or an object."
        )
    return " ".join(forms)


def _type_name(calculator: Calculator) -> str:
    return calculator.name.title().replace("-", "")
