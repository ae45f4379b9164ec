"""Sends GET requests to YNAB side by side, under one deadline. Every failure becomes advice for the caller."""

import json
import os
import time
from concurrent.futures import FIRST_EXCEPTION, Future, wait
from threading import Thread

import urllib3
from urllib3.exceptions import HTTPError, ReadTimeoutError

from workings.core import access, limits
from workings.core.errors import Forbidden, NotFound, RateLimited, TooLarge, UpstreamFailed, UpstreamSlow, WorkingsError
from workings.savings.readers.ynab.token import owners_token

DEADLINE_SECONDS = 20  # with Secrets Manager's few, inside the gateway's 30
RETRY_PAUSE_SECONDS = 0.3

_HTTP = urllib3.PoolManager(maxsize=3, retries=False)
_HEADERS = {"Accept-Encoding": "gzip", "User-Agent": "workings"}
_NONE_FOUND = b'{"data": {"transactions": []}}'
_ADVICE = {
    "403.1": "The YNAB subscription has lapsed. Renew it, or send an export in files.",
    "403.2": "The YNAB trial has ended. Subscribe, or send an export in files.",
    "403.3": "The YNAB token may not read this plan. The owner must make a new one.",
    "403.4": "YNAB reports that the plan is over its data limit. Ask YNAB's support, or send an export in files.",
}


class _Retryable(UpstreamFailed):
    """A second try may not meet this failure."""


class _TokenRefused(UpstreamFailed):
    code = "ynab_unauthorized"


class Client:
    def __init__(self, plan_id: str) -> None:
        if not access.is_owner():
            raise Forbidden.at(
                "plan_id",
                "This reads the owner's finances, so it needs a YNAB key or a sign-in that the owner has listed. "
                "Without one, send an export in files.",
                code="ynab_key_required",
            )
        self._deadline = time.monotonic() + DEADLINE_SECONDS
        self._plan_url = f"{(os.getenv('YNAB_API_URL') or 'https://api.ynab.com/v1').rstrip('/')}/plans/{plan_id}"
        self._token = owners_token()

    def get(self, *paths: str) -> list[bytearray]:
        try:
            return self._side_by_side(paths)
        except _TokenRefused:
            refused, self._token = self._token, owners_token(fresh=True)
            if self._token == refused:
                raise
            return self._side_by_side(paths)  # it was rotated while the old one was cached

    def _side_by_side(self, paths: tuple[str, ...]) -> list[bytearray]:
        futures = [Future[bytearray]() for _ in paths]
        for path, future in zip(paths, futures, strict=True):
            # A daemon, so that a request that outlasts the deadline cannot keep the process alive.
            Thread(target=self._fetch, args=(path, self._token, future), daemon=True).start()
        done, pending = wait(futures, self._time_left(), FIRST_EXCEPTION)
        bodies = [future.result() for future in futures if future in done]
        if pending:
            raise _too_slow()
        return bodies

    def _fetch(self, path: str, token: str, future: Future[bytearray]) -> None:
        try:
            try:
                future.set_result(self._get(path, token))
            except _Retryable:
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
            raise _too_slow() from None
        except (HTTPError, OSError):
            raise _Retryable(
                "YNAB could not be reached, or its reply was cut off. Try again.", code="ynab_unreachable"
            ) from None
        if reply.status == 404 and _error_id(body) == "404.2" and path != "accounts":
            return bytearray(_NONE_FOUND)  # only the accounts show whether the plan exists
        if reply.status != 200:
            raise _refusal(reply.status, body)
        return body

    def _read(self, reply: urllib3.BaseHTTPResponse) -> bytearray:
        body = bytearray()
        while chunk := reply.read1(1 << 20, decode_content=True):
            body += chunk
            self._time_left()
            if len(body) > limits.YNAB_BYTES:
                megabytes = limits.YNAB_BYTES // limits.MEGABYTE
                raise TooLarge.at("months_count", f"YNAB's reply is over {megabytes} MB. Ask for fewer months.")
        return body

    def _time_left(self) -> float:
        if (seconds := self._deadline - time.monotonic()) <= 0:
            raise _too_slow()
        return seconds


def _too_slow() -> UpstreamSlow:
    return UpstreamSlow(
        f"YNAB did not answer within {DEADLINE_SECONDS} seconds. Try again, ask for fewer months, or send an export.",
    )


def _refusal(status: int, body: bytearray) -> WorkingsError:
    """Return our own error for YNAB's. Its text is not passed on, since it may quote the request and its token."""
    error_id = _error_id(body)
    if status == 401:
        return _TokenRefused(
            "YNAB refused the token. The owner must make a new one under Developer Settings and store it."
        )
    if status == 403:
        return UpstreamFailed(_ADVICE.get(error_id, _ADVICE["403.3"]), code="ynab_forbidden")
    if status == 404 and error_id == "404.2":
        advice = "YNAB has no such plan. Use last-used, or the id in the plan's address in YNAB."
        return NotFound.at("plan_id", advice, code="ynab_plan_not_found")
    if status == 429:
        return RateLimited("YNAB allows a token 200 requests an hour. Wait, or send an export in files.")
    if status >= 500:
        return _Retryable(f"YNAB is failing (status {status}). Try again in a few minutes.")
    return UpstreamFailed(
        f"YNAB answered with status {status}. The owner should check YNAB_API_URL.", code="ynab_bad_reply"
    )


def _error_id(body: bytearray) -> str:
    try:
        return str(json.loads(body[:10_000])["error"]["id"])
    except (ValueError, LookupError, TypeError, RecursionError):
        return ""
