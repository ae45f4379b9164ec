"""Sends GET requests to YNAB side by side, under one deadline. Every failure becomes advice for the caller."""

import json
import os
import time
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from threading import Thread

import urllib3
from urllib3.exceptions import HTTPError, ReadTimeoutError

from workings.core import access, limits
from workings.core.errors import WorkingsError
from workings.savings.readers.ynab.refusals import refusal
from workings.savings.readers.ynab.token import owners_token

DEADLINE_SECONDS = 20  # with Secrets Manager's few, inside the gateway's 30
RETRY_PAUSE_SECONDS = 0.3

_HTTP = urllib3.PoolManager(maxsize=3, retries=False)
_HEADERS = {"Accept-Encoding": "gzip", "User-Agent": "workings"}
_NONE_FOUND = b'{"data": {"transactions": []}}'
_WORTH_A_SECOND_TRY = ("ynab_unavailable", "ynab_unreachable")


class Client:
    def __init__(self, plan_id: str) -> None:
        if not access.is_owner():
            raise refusal("not_owner")
        self._deadline = time.monotonic() + DEADLINE_SECONDS
        self._plan_url = f"{(os.getenv('YNAB_API_URL') or 'https://api.ynab.com/v1').rstrip('/')}/plans/{plan_id}"
        self._token = owners_token()

    def get(self, *paths: str) -> list[bytearray]:
        try:
            return self._side_by_side(paths)
        except WorkingsError as error:
            if error.code != "ynab_unauthorized" or (fresh := owners_token(fresh=True)) == self._token:
                raise
            self._token = fresh
            return self._side_by_side(paths)  # it was rotated while the old one was cached

    def _side_by_side(self, paths: tuple[str, ...]) -> list[bytearray]:
        futures = [Future[bytearray]() for _ in paths]
        for path, future in zip(paths, futures, strict=True):
            # A daemon, so that a request that outlasts the deadline cannot keep the process alive.
            Thread(target=self._fetch, args=(path, self._token, future), daemon=True).start()
        done, pending = wait(futures, self._time_left(), FIRST_EXCEPTION)
        bodies = [future.result() for future in futures if future in done]
        if pending:
            raise refusal("too_slow", seconds=DEADLINE_SECONDS)
        return bodies

    def _fetch(self, path: str, token: str, future: Future[bytearray]) -> None:
        try:
            try:
                future.set_result(self._get(path, token))
            except WorkingsError as error:
                if error.code not in _WORTH_A_SECOND_TRY:
                    raise
                time.sleep(RETRY_PAUSE_SECONDS)
                future.set_result(self._get(path, token))
        except Exception as error:
            future.set_exception(error)

    def _get(self, path: str, token: str) -> bytearray:
        url, headers = f"{self._plan_url}/{path}", _HEADERS | {"Authorization": f"Bearer {token}"}
        timeout = urllib3.Timeout(connect=min(4, self._time_left()), read=self._time_left())
        try:
            reply = _HTTP.request("GET", url, headers=headers, timeout=timeout, redirect=False, preload_content=False)
            with reply:
                body = self._read(reply)
        except ReadTimeoutError:
            raise refusal("too_slow", seconds=DEADLINE_SECONDS) from None
        except (HTTPError, OSError):
            raise refusal("unreachable") from None
        if reply.status == 404 and _error_id(body) == "404.2" and path != "accounts":
            return bytearray(_NONE_FOUND)  # only the accounts show whether the plan exists
        if reply.status != 200:
            causes = f"{reply.status} {_error_id(body)}", str(reply.status), f"{reply.status // 100}xx", "other_status"
            raise refusal(*causes, status=reply.status)
        return body

    def _read(self, reply: urllib3.BaseHTTPResponse) -> bytearray:
        body = bytearray()
        while chunk := reply.read1(1 << 20, decode_content=True):
            body += chunk
            self._time_left()
            if len(body) > limits.YNAB_BYTES:
                raise refusal("too_large", megabytes=limits.YNAB_BYTES // limits.MEGABYTE)
        return body

    def _time_left(self) -> float:
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise refusal("too_slow", seconds=DEADLINE_SECONDS)
        return seconds


def _error_id(body: bytearray) -> str:
    try:
        return str(json.loads(body[:10_000])["error"]["id"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
