"""Decides who may call. That is anyone, or on a closed deployment those with a key or an OAuth token."""

import hashlib
import os
from collections.abc import Iterable, Mapping

from workings.core import access
from workings.core.errors import Unauthorized
from workings.surfaces.http import oauth

_SEND_A_KEY = "Send one as 'Authorization: Bearer KEY' or 'X-API-Key: KEY'."


def is_closed() -> bool:
    """Return true if callers need a key or a token. A mistyped setting counts, so that a slip cannot open the API."""
    return bool(os.getenv("WORKINGS_API_KEY_HASHES", "").strip() or oauth.settings())


def admit(headers: Mapping[str, str]) -> bool:
    """Refuse a caller who may not call, and return whether the caller may read the owner's YNAB plans."""
    scheme, _, credential = headers.get("authorization", "").strip().partition(" ")
    bearer = credential.strip() if scheme.lower() == "bearer" else ""
    shown = (bearer, headers.get("x-api-key", "").strip())
    ynab_digests = os.getenv("WORKINGS_YNAB_KEY_HASHES", "").strip()
    if any(shown) and _any_is_listed(shown, ynab_digests):
        return True
    if not is_closed():
        return access.is_owner() and not ynab_digests  # the local server takes a caller on loopback for the owner
    provider = oauth.settings()
    if _any_is_listed(shown, os.getenv("WORKINGS_API_KEY_HASHES", "")):
        return access.is_owner() and not (ynab_digests or (provider and provider.ynab_subjects))
    if provider and bearer.isascii() and bearer.count(".") == 2:  # the form of a JWT, which no key has
        return _admit_token(bearer, provider)
    if any(shown):
        raise Unauthorized(f"This key is not known here{', and is no JWT' if provider else ''}. {_SEND_A_KEY}")
    raise Unauthorized(f"This deployment needs a key{' or an OAuth token' if provider else ''}. {_SEND_A_KEY}")


def _admit_token(token: str, provider: oauth.OAuthSettings) -> bool:
    if not provider.is_complete:
        raise Unauthorized(
            "No token is accepted until the owner sets both WORKINGS_OAUTH_ISSUER, an https URL, "
            "and WORKINGS_OAUTH_AUDIENCE."
        )
    from workings.surfaces.http.tokens import subject_of

    return subject_of(token, provider) in provider.ynab_subjects


def digest(key: str) -> str:
    """Return a key's SHA-256 digest, which is all that a deployment holds of it."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def _any_is_listed(keys: Iterable[str], digests: str) -> bool:
    """Return true if any key's digest is listed. The time that comparing digests takes tells nothing of a key."""
    shown = [digest(key) for key in keys if key]
    return any(known.strip().lower() in shown for known in digests.split(","))
