"""Adds the open routes from which a client learns what is here. /health imports no calculator."""

from functools import cache

from pydantic_core import to_json

from workings import __version__, catalog
from workings.surfaces.http import oauth
from workings.surfaces.http.gateway import Gateway
from workings.surfaces.http.reply import Reply, json_reply
from workings.surfaces.http.request import Request


def add_discovery(gateway: Gateway) -> None:
    gateway.route("/health", get=lambda _request: json_reply({"status": "ok", "version": __version__}))
    gateway.route("/v1", get=_catalog)
    gateway.route("/openapi.json", get=lambda _request: Reply(_openapi_text(), "application/json"))
    gateway.route(oauth.METADATA_PATH, get=oauth.metadata)
    gateway.route(f"{oauth.METADATA_PATH}/mcp", get=oauth.metadata)


def _catalog(_request: Request) -> Reply:
    from workings.surfaces.description import entry

    return json_reply({"calculators": [entry(calculator) for calculator in catalog.everything()]})


@cache
def _openapi_text() -> str:
    from workings.surfaces.openapi.document import document

    return to_json(document()).decode()
