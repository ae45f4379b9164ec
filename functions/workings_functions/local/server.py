"""The local server turns HTTP into API Gateway's event, and calls the handlers that are deployed."""

import json
import logging
import os
import signal
import socket
import sys
from base64 import b64decode
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ErrorTask

from workings.core import access, limits, problems
from workings.core.errors import UpstreamSlow, WorkingsError
from workings.surfaces.http.reply import problem_reply
from workings.surfaces.http.request import payload_too_large
from workings_functions.local.event import gateway_event
from workings_functions.local.functions import ROUTES, invoke, route_for

THREADS = 64
TIMEOUT_SECONDS = 30  # API Gateway's
BODY_BYTES = 10 * limits.MEGABYTE  # likewise
_PROXY_HEADERS = {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}


class LocalGateway:
    def __init__(self, address: str, port: int) -> None:
        self._functions = ThreadPoolExecutor(THREADS)
        self.authority = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
        self._loopback = ip_address(address).is_loopback
        names = (self.authority, f"localhost:{port}", f"127.0.0.1:{port}", f"[::1]:{port}")
        self._own_hosts = {*names, *(name.removesuffix(":80") for name in names)}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        try:
            answer = self._answer(environ)
        except WorkingsError as error:
            answer = problem_reply(error).for_gateway()
        body = b64decode(answer["body"]) if answer.get("isBase64Encoded") else (answer["body"] or "").encode()
        status = HTTPStatus(answer["statusCode"])
        start_response(
            f"{status.value} {status.phrase}", [*answer["headers"].items(), ("Content-Length", str(len(body)))]
        )
        return [] if environ["REQUEST_METHOD"] == "HEAD" else [body]

    def _answer(self, environ: WSGIEnvironment) -> dict[str, Any]:
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if length > limits.PAYLOAD_BYTES:
            raise payload_too_large()
        headers = {
            name.removeprefix("HTTP_").replace("_", "-").lower(): value
            for name, value in environ.items()
            if name.startswith(("HTTP_", "CONTENT_"))
        }
        host = headers.get("host", "").lower()
        # On loopback a foreign Host is a rebound DNS name, so it must not pass for this API's own domain.
        domain = host if host in self._own_hosts or not self._loopback else self.authority
        event = gateway_event(
            environ["REQUEST_METHOD"],
            environ["PATH_INFO"],
            environ["wsgi.input"].read(length),
            headers,
            query=environ.get("QUERY_STRING", ""),
            domain=domain,
        )
        if (
            length > limits.PAYLOAD_BYTES // 8
            and len(json.dumps(event, ensure_ascii=False).encode()) > limits.PAYLOAD_BYTES
        ):
            raise payload_too_large()
        try:
            return self._functions.submit(_invoke, event, self.is_owner(headers)).result(TIMEOUT_SECONDS)
        except TimeoutError:
            reason = f"The function took more than {TIMEOUT_SECONDS} seconds."
            raise UpstreamSlow(reason, code="function_timeout") from None

    def is_owner(self, headers: dict[str, str]) -> bool:
        """Return true for a caller on loopback, unless it is another site's page or came through a proxy."""
        host = headers.get("host", "").lower()
        own_origin = headers.get("origin", f"http://{host}").lower() == f"http://{host}"
        return self._loopback and host in self._own_hosts and own_origin and _PROXY_HEADERS.isdisjoint(headers)


def _invoke(event: dict[str, Any], is_owner: bool) -> dict[str, Any]:
    with access.as_owner(is_owner):
        return invoke(ROUTES[route_for(event["rawPath"])], event)


class _Refusal(ErrorTask):
    """Waitress refuses a huge body from its headers alone. This says so as the API does."""

    def execute(self) -> None:
        if self.request.error.code != 413:  # type: ignore[attr-defined]
            return super().execute()
        body = json.dumps(problems.problem(payload_too_large())).encode()
        self.status, self.content_length = "413 Content Too Large", len(body)
        self.response_headers = [("Content-Type", problems.CONTENT_TYPE)]
        self.set_close_on_finish()
        return self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _Refusal


def listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def serve(listener: socket.socket, announce: Callable[[str], object]) -> None:
    """Answer until Ctrl-C or SIGTERM."""
    os.environ.setdefault("POWERTOOLS_METRICS_DISABLED", "true")
    gateway = LocalGateway(*listener.getsockname()[:2])
    server = create_server(
        gateway,
        sockets=[listener],
        threads=THREADS,
        connection_limit=500,
        max_request_body_size=BODY_BYTES,
        asyncore_use_poll=True,
        clear_untrusted_proxy_headers=False,  # they are how a proxied caller is told from the owner
        ident="workings",
    )
    server.channel_class = _Channel  # type: ignore[union-attr]
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit(0))
    announce(f"http://{gateway.authority}")
    server.run()
