"""Who may call. A deployment holds only the SHA-256 digests of its keys."""

import hashlib
import os
from collections.abc import Mapping

from workings.core.errors import Unauthorized


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def admit(headers: Mapping[str, str]) -> bool:
    """Refuse a caller who lacks a key that is needed. Returns whether they showed a YNAB key."""
    api_digests, ynab_digests = os.getenv("WORKINGS_API_KEY_HASHES", ""), os.getenv("WORKINGS_YNAB_KEY_HASHES", "")
    if not api_digests and not ynab_digests:
        return False
    shown = _digests_shown(headers)
    if _any_match(shown, ynab_digests):
        return True
    # A setting that holds no valid digest still closes the API: a typing slip must not open it.
    if api_digests.strip() and not _any_match(shown, api_digests):
        lack = "This key is not known here." if shown else "This deployment needs a key."
        raise Unauthorized(f"{lack} Send one as 'Authorization: Bearer KEY' or 'X-API-Key: KEY'.")
    return False


def _digests_shown(headers: Mapping[str, str]) -> list[str]:
    scheme, _, bearer = headers.get("authorization", "").strip().partition(" ")
    keys = (bearer.strip() if scheme.lower() == "bearer" else "", headers.get("x-api-key", "").strip())
    return [digest(key) for key in keys if key]


def _any_match(shown: list[str], configured: str) -> bool:
    """Digests, not keys, are compared, so the time that it takes gives nothing away."""
    return any(known.strip().lower() in shown for known in configured.split(","))
