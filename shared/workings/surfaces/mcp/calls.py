"""Runs one tool. Whatever the API would refuse is a tool error, which clients show to the model."""

from typing import Any

from pydantic_core import to_json

from workings import catalog
from workings.core import errors, limits
from workings.core.calculator import Calculator
from workings.core.validation import validated
from workings.core.wording import did_you_mean, quoted
from workings.surfaces.mcp.folders import Folders
from workings.surfaces.mcp.messages import INVALID_PARAMS, Outcome, RpcError

WORKBOOK_TOOL = "write_workbook"
_NEXT_STEPS: dict[type[Exception], str] = {
    errors.InvalidInput: "Correct the arguments and call again. Ask the user for any figure you lack; do not guess it.",
    errors.Forbidden: "The same call will be refused again. Tell the user.",
    errors.RateLimited: "Do not call again now. Tell the user.",
}


def call_tool(params: dict[str, Any], outcome: Outcome, folders: Folders | None) -> dict[str, Any]:
    name, arguments = params.get("name"), params.get("arguments")
    if not isinstance(name, str) or not isinstance(arguments, dict | None):
        raise RpcError(INVALID_PARAMS, "tools/call takes one name, as text, and one object of arguments.")
    try:
        result = _run(name, arguments or {}, outcome, folders)
        text = _as_text(result)
    except errors.WorkingsError as refusal:
        outcome.error = refusal
        return {"content": [{"type": "text", "text": _how_to_fix(refusal)}], "isError": True}
    return {"content": [{"type": "text", "text": text}], "structuredContent": result, "isError": False}


def _run(tool: str, arguments: dict[str, Any], outcome: Outcome, folders: Folders | None) -> dict[str, Any]:
    if folders and tool == WORKBOOK_TOOL:
        from workings.surfaces.mcp.workbook_tool import WorkbookRequest, write_workbook

        request = validated(WorkbookRequest, arguments)
        try:
            return write_workbook(_calculator_for(request.tool), request, folders)
        except RpcError as unknown:  # as an argument, it is the model's to correct
            raise errors.InvalidInput.at("tool", str(unknown)) from None
    calculator = _calculator_for(tool)
    outcome.calculator = calculator.name
    if calculator.brief and arguments.get("brief") is None:  # clients cut a long result off
        arguments = arguments | {"brief": True}
    return calculator.run(folders.with_contents(arguments) if folders else arguments)


def _calculator_for(tool: str) -> Calculator:
    """Return a tool's calculator. Its name is tried first, so that the others need not be imported."""
    names = (part.replace("_", "-") for part in (tool.partition("_")[2], tool))
    likely = next((catalog.find(name) for name in names if name in catalog.families_by_name()), None)
    if likely and likely.tool == tool:
        return likely
    by_tool = {calculator.tool: calculator for calculator in catalog.everything()}
    if tool not in by_tool:
        hint = f" Did you mean {quoted(likely.tool)}?" if likely else did_you_mean(tool, by_tool)
        raise RpcError(INVALID_PARAMS, f"There is no tool named {quoted(tool)}.{hint}")
    return by_tool[tool]


def _as_text(result: dict[str, Any]) -> str:
    data = to_json(result)
    if len(data) > limits.MCP_RESULT_BYTES:
        raise errors.TooLarge(
            f"The result is over {limits.MCP_RESULT_BYTES:,} bytes. Ask for less at a time, or for a brief result.",
            code="reply_too_large",
        )
    return data.decode()


def _how_to_fix(refusal: errors.WorkingsError) -> str:
    faults = [
        f"- {fault}" + "".join(f"\n  Fix: {to_json(fix.offered()).decode()}" for fix in fault.fixes)
        for fault in refusal.faults
    ]
    lines = [f"Nothing was calculated ({refusal.code}).", *(faults or [refusal.detail]), _NEXT_STEPS.get(type(refusal))]
    return "\n".join(filter(None, lines))
