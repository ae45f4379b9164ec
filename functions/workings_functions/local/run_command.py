"""`workings run` has a command for each calculator, with a flag for each of its inputs."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import click

from workings import catalog
from workings.core import access, strict_json
from workings.core.calculator import Calculator
from workings.core.errors import InvalidInput
from workings.core.schema import Schema, input_schema
from workings.core.sheet import Level
from workings.core.suggestions import with_suggestions
from workings.core.upload import FileRoom, as_upload
from workings.surfaces.options import from_text
from workings.surfaces.tabular import result_csv
from workings_functions.local import rules_file
from workings_functions.local.output import WORKBOOK, check_replaceable, write
from workings_functions.local.render import show_result, show_warnings
from workings_functions.local.terminal import printable

_PLACEHOLDERS = {"number": "NUMBER", "integer": "WHOLE", "string": "TEXT", "boolean": "true|false"}


class Calculators(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(catalog.families_by_name())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        return _command(catalog.find(cmd_name))


run = Calculators("run", help="Run a calculator. `workings run NAME --help` lists its inputs.")


def _command(calculator: Calculator) -> click.Command:
    fields = {name: field for name, field in input_schema(calculator)["properties"].items() if name != "files"}

    def callback(
        source: BinaryIO | None,
        use_example: bool,
        full: bool,
        as_json: bool,
        as_csv: bool,
        table: str | None,
        xlsx: Path | None,
        accept_suggestions: bool,
        brief: bool = False,
        files: tuple[BinaryIO, ...] = (),
        **flags: Any,
    ) -> None:
        if (as_json or brief) and (as_csv or table):
            raise click.UsageError("Give only one of --json and --csv.")
        rules_path = flags.pop("save_rules", None)
        _check_outputs(xlsx, rules_path, [*files, source])
        inputs = (dict(calculator.example) if use_example else {}) | _read_inputs(source)
        saved_rules = rules_file.take_rules(flags)
        inputs |= {name: from_text(name, fields[name], texts) for name, texts in flags.items() if texts}
        inputs = rules_file.with_rules(inputs, saved_rules)
        if files:
            inputs["files"] = _uploads(files)
        with access.as_owner():
            inputs, applied = with_suggestions(calculator, inputs) if accept_suggestions else (inputs, [])
            for label in applied:
                click.echo(f"Applied: {printable(label)}", err=True)
            worked = calculator.work(inputs, Level.WORKBOOK if xlsx else Level.WORKINGS)
        result = calculator.result(*worked)
        rules_file.save_rules(rules_path, result["inputs"])
        if xlsx:
            from workings.surfaces.workbook.export import workbook_of

            write([workbook_of(calculator, *worked)], xlsx, is_private=calculator.family == "savings")
        if as_json or brief:
            click.echo(json.dumps(calculator.as_asked({"brief": True} if brief else inputs, result), indent=2))
        elif as_csv or table:
            write([result_csv(calculator, result, table).encode()])
        elif xlsx:
            click.echo(f"{printable(result['message'])}\nWrote {click.format_filename(xlsx)}.")
        else:
            show_result(calculator, result, in_full=full)
        if (xlsx or table) and not (as_json or brief):  # a bare message or table would look settled
            show_warnings(result)

    help_text = f"{calculator.summary}\n\n{calculator.formula}\n\n{calculator.use_when} {calculator.not_when}"
    return click.Command(calculator.name, callback=callback, params=_options(calculator, fields), help=help_text)


def _check_outputs(xlsx: Path | None, rules: Path | None, inputs: Sequence[BinaryIO | None]) -> None:
    if xlsx and rules and xlsx.resolve() == rules.resolve():
        raise click.UsageError("Give --xlsx and --save-rules a file each.")
    check_replaceable(xlsx, WORKBOOK, inputs)
    check_replaceable(rules, rules_file.SAVED_RULES, inputs)


def _options(calculator: Calculator, fields: dict[str, Schema]) -> list[click.Parameter]:
    required = input_schema(calculator).get("required", ())
    files = click.Option(["--file", "files"], type=click.File("rb"), multiple=True, help="May be repeated.")
    brief = click.Option(["--brief"], is_flag=True, help="Print the result as JSON, less its long parts.")
    return [
        *(_option(name, field, name in required) for name, field in fields.items()),
        *([files] if calculator.reads_files else ()),
        *(rules_file.OPTIONS if "rules" in fields else ()),
        click.Option(["--input", "source"], type=click.File("rb"), help="JSON inputs, or - for stdin. Flags win."),
        click.Option(["--example", "use_example"], is_flag=True, help="Start from the worked example."),
        click.Option(["--accept-suggestions"], is_flag=True, help="Apply every suggested fix, and list them."),
        click.Option(["--full"], is_flag=True, help="Print every table, fix, step and note."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print the result as JSON."),
        *([brief] if calculator.brief else ()),
        click.Option(["--csv", "as_csv"], is_flag=True, help="Print the main table as CSV."),
        click.Option(["--table"], metavar="NAME", help="Print this table alone as CSV, such as summary."),
        click.Option(["--xlsx"], type=click.Path(dir_okay=False, path_type=Path), help="Write a live workbook here."),
    ]


def _option(name: str, field: Schema, required: bool) -> click.Option:
    item = field.get("items", field)
    remarks = [
        field.get("x-unit"),
        "required" if required else None,
        f"default: {field['default']}" if field.get("default") not in (None, [], {}) else None,
        "may be repeated" if "items" in field else None,
    ]
    help_text = field.get("description") or f"{field.get('title', name)}."
    if any(remarks):
        help_text += f"  [{'; '.join(filter(None, remarks))}]"
    placeholder = "|".join(item["enum"]) if "enum" in item else _PLACEHOLDERS.get(item.get("type"), "JSON")
    return click.Option([f"--{name.replace('_', '-')}", name], multiple=True, metavar=placeholder, help=help_text)


def _uploads(files: Sequence[BinaryIO]) -> list[dict[str, str]]:
    room, names = FileRoom(), [click.format_filename(Path(file.name).name) for file in files]
    return [as_upload(name, room.read(file, name)) for name, file in zip(names, files, strict=True)]


def _read_inputs(source: BinaryIO | None) -> dict[str, Any]:
    inputs = strict_json.loads(FileRoom().read(source, "--input"), "The input") if source else {}
    if not isinstance(inputs, dict):
        raise InvalidInput("The input must be one JSON object.")
    return inputs
