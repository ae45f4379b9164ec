"""Makes a calculator's JSON Schemas. They have no references, which many MCP clients and forms cannot follow."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from workings.core.brief import BRIEF_SCHEMA
from workings.core.calculator import Calculator
from workings.core.exact import as_json
from workings.core.result import Checked, Explanation

Schema = dict[str, Any]


@cache
def input_schema(calculator: Calculator) -> Schema:
    return _standalone(calculator.inputs.model_json_schema(schema_generator=_InputSchemas))


def request_schema(calculator: Calculator) -> Schema:
    """Return the schema of the inputs, with `brief` where it applies."""
    schema = input_schema(calculator)
    return schema | {"properties": schema["properties"] | {"brief": BRIEF_SCHEMA}} if calculator.brief else schema


@cache
def figures_schema(calculator: Calculator) -> Schema:
    return schema_of(calculator.figures)


@cache
def explanation_schema(with_checks: bool = False) -> Schema:
    return _joined(schema_of(Checked), explanation_schema()) if with_checks else schema_of(Explanation)


@cache
def output_schema(calculator: Calculator) -> Schema:
    return _joined(figures_schema(calculator), explanation_schema(calculator.reads_files))


def _joined(first: Schema, second: Schema) -> Schema:
    properties, required = first["properties"] | second["properties"], first["required"] + second["required"]
    return {"type": "object", "properties": properties, "required": required}


def has_batch(calculator: Calculator) -> bool:
    """Return true if its required inputs are all numbers, so that a row can hold them. No batch may reach YNAB."""
    schema = input_schema(calculator)
    kinds = {schema["properties"][name].get("type") for name in schema.get("required", ())}
    return bool(kinds) and kinds <= {"number", "integer"} and not calculator.reads_ynab


def rewritten(schema: Schema, change: Callable[[Schema, str], Schema], name: str = "") -> Schema:
    """Return a schema with a change made to it and to each schema within it. `change` is also given a field's name."""
    result = dict(change(schema, name))
    for key, part in result.items():
        if key == "properties":
            result[key] = {field: rewritten(each, change, field) for field, each in part.items()}
        elif key in ("anyOf", "prefixItems"):
            result[key] = [rewritten(each, change) for each in part]
        elif key in ("items", "additionalProperties", "propertyNames") and isinstance(part, dict):
            result[key] = rewritten(part, change)
    return result


def _standalone(schema: Schema) -> Schema:
    definitions = schema.pop("$defs", {})

    def unnamed(definition: Schema) -> Schema:  # a class's name and docstring are not the caller's business
        return {key: value for key, value in definition.items() if key not in ("title", "description")}

    def inlined(node: Schema, _name: str) -> Schema:
        target = unnamed(definitions[node["$ref"].rpartition("/")[2]]) if "$ref" in node else {}
        return {key: value for key, value in (target | node).items() if key != "$ref"}

    return rewritten(unnamed(schema), inlined)


def schema_of(typed_dict: type) -> Schema:
    return _standalone(TypeAdapter(typed_dict).json_schema(schema_generator=_Plain))


class _Plain(GenerateJsonSchema):
    """Keeps the order in which fields were written, and adds no titles of its own."""

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        inner = self.generate_inner(schema["schema"])
        if isinstance(inner.get("type"), str) and "enum" not in inner:
            return inner | {"type": [inner["type"], "null"]}
        return super().nullable_schema(schema)


class _InputSchemas(_Plain):
    """An optional input is shown as one to leave out, not as one to set to null."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return (
            self.generate_inner(schema["schema"]) if schema.get("default") is None else super().default_schema(schema)
        )

    def encode_default(self, dft: Any) -> Any:
        return as_json(dft) if isinstance(dft, Fraction) else super().encode_default(dft)
