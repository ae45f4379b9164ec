"""API keys. A deployment holds only their SHA-256 digests."""

import hashlib
from collections.abc import Iterable


def digest(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def any_is_listed(keys: Iterable[str], digests: str) -> bool:
    """Digests, not keys, are compared, so the time that it takes gives nothing away."""
    shown = [digest(key) for key in keys if key]
    return any(known.strip().lower() in shown for known in digests.split(","))
