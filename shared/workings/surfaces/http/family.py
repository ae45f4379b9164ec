"""Adds the routes of one family of calculators. What only some requests need is imported when one comes."""

from workings import catalog
from workings.core.calculator import Calculator
from workings.core.sheet import Level
from workings.surfaces.http.gateway import Gateway
from workings.surfaces.http.reply import BYTES, XLSX, Reply, attachment, csv_reply, json_reply
from workings.surfaces.http.request import Request


def family_handler(family: str) -> Gateway:
    def named(request: Request, name: str) -> Calculator:
        calculator = catalog.find(name, family)
        request.call.calculator = calculator.name
        return calculator

    gateway = Gateway()
    gateway.route(
        f"/v1/{family}/<name>",
        get=lambda request, name: _describe(named(request, name)),
        post=lambda request, name: _calculate(named(request, name), request),
    )
    gateway.route(f"/v1/{family}/<name>/batch", post=lambda request, name: _batch(named(request, name), request))
    gateway.route(f"/v1/{family}/<name>/workbook", post=lambda request, name: _workbook(named(request, name), request))
    return gateway


def _inputs(calculator: Calculator, request: Request) -> object:
    if request.media_type != "multipart/form-data":
        return request.json()
    from workings.surfaces.http.multipart import read_form

    return read_form(calculator, request.headers["content-type"], request.body())


def _calculate(calculator: Calculator, request: Request) -> Reply:
    inputs, table = _inputs(calculator, request), request.query.get("table")
    lists_tables = request.query.get("list") == "tables"
    if not (table or lists_tables or request.wants_csv):
        return json_reply(calculator.run(inputs))
    from workings.surfaces.description import table_titles
    from workings.surfaces.tabular import named_tables, result_csv

    result = calculator.result(*calculator.work(inputs, Level.WORKINGS))  # tables are never brief
    if lists_tables:
        filled = {name: each for name, each in named_tables(calculator, result).items() if each.rows}
        return json_reply({"tables": table_titles(filled)})
    return csv_reply(result_csv(calculator, result, table), f"{calculator.name}-{table}" if table else calculator.name)


def _workbook(calculator: Calculator, request: Request) -> Reply:
    from workings.surfaces.workbook.export import workbook_of

    content = workbook_of(calculator, *calculator.work(_inputs(calculator, request)))
    return attachment(content, BYTES if request.headers.get("accept") == BYTES else XLSX, f"{calculator.name}.xlsx")


def _batch(calculator: Calculator, request: Request) -> Reply:
    from workings.surfaces.http.batch import answer_batch

    return answer_batch(calculator, request)


def _describe(calculator: Calculator) -> Reply:
    from workings.surfaces.description import description

    return json_reply(description(calculator))
