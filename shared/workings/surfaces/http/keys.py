"""Checks API keys. A deployment holds only their SHA-256 digests."""

import hashlib
from collections.abc import Iterable


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def any_is_listed(keys: Iterable[str], digests: str) -> bool:
    """Return true if any key's digest is listed. The time that comparing digests takes tells nothing of a key."""
    shown = [digest(key) for key in keys if key]
    return any(known.strip().lower() in shown for known in digests.split(","))
