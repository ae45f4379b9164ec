"""Lists the stack's HTTP functions and routes, as `template.yaml` has them."""

import uuid
from collections.abc import Callable
from importlib import import_module
from types import SimpleNamespace
from typing import Any

Handler = Callable[[object, object], dict[str, Any]]

MODULES = {
    "BudgetFunction": "budget",
    "EfficiencyFunction": "efficiency",
    "SavingsFunction": "savings",
    "McpFunction": "mcp",
    "SiteFunction": "site",
}
ROUTES = {
    "/v1/budget/{proxy+}": "BudgetFunction",
    "/v1/efficiency/{proxy+}": "EfficiencyFunction",
    "/v1/savings/{proxy+}": "SavingsFunction",
    "/mcp": "McpFunction",
    "$default": "SiteFunction",
}


def route_for(path: str) -> str:
    for route in ROUTES:
        prefix, greedy, _ = route.partition("{proxy+}")
        if (path.startswith(prefix) and path != prefix) if greedy else path == route:
            return route
    return "$default"


def load(function: str) -> Handler:
    handler: Handler = import_module(f"workings_functions.{MODULES[function]}").handler
    return handler


def invoke(function: str, event: object) -> dict[str, Any]:
    return load(function)(event, SimpleNamespace(function_name=function, aws_request_id=str(uuid.uuid4())))
