"""Verifies an OAuth access token against the keys that its issuer publishes. The token goes nowhere else."""

from functools import cache
from typing import Any
from urllib.parse import urlsplit

import jwt
import urllib3

from workings.core.errors import Unauthorized, UpstreamFailed
from workings.surfaces.http.oauth import OAuthSettings, is_secure

TIMEOUT_SECONDS = 3
KEYS_KEPT_SECONDS = 300  # so a withdrawn key stops working within this time
REFRESH_PAUSE_SECONDS = 5  # made-up key ids cannot have the keys fetched more often than this
CLOCK_SKEW_SECONDS = 30

# With a shared-secret algorithm, anyone could sign with the published key.
_ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
_REASONS: dict[type[Exception], str] = {
    jwt.ExpiredSignatureError: "has expired",
    jwt.InvalidAudienceError: "is for another audience",
    jwt.InvalidIssuerError: "is from another issuer",
    jwt.MissingRequiredClaimError: "lacks one of iss, aud, exp and sub",
}


def subject_of(token: str, oauth: OAuthSettings) -> str:
    try:
        claims = jwt.decode(
            token,
            _signing_key(jwt.get_unverified_header(token), oauth.issuer),
            _ALGORITHMS,
            {"require": ["iss", "aud", "exp", "sub"]},
            audience=oauth.audiences,
            issuer=oauth.issuer,
            leeway=CLOCK_SKEW_SECONDS,
        )
    except jwt.PyJWTError as error:
        raise Unauthorized(f"The token {_REASONS.get(type(error), 'is not valid')}.", code="invalid_token") from None
    return str(claims["sub"])


def _signing_key(header: dict[str, Any], issuer: str) -> jwt.PyJWK:
    if header.get("alg") not in _ALGORITHMS or "kid" not in header:
        raise jwt.InvalidTokenError
    try:
        keys = _published_keys(issuer)
        keys.get_signing_keys()  # apart from the lookup, whose failure is the token's fault
    except (jwt.PyJWTError, urllib3.exceptions.HTTPError, OSError, ValueError):
        raise _provider_failed() from None
    try:
        published = keys.get_signing_key(header["kid"])._jwk_data
    except (jwt.PyJWKClientConnectionError, OSError, ValueError):
        raise _provider_failed() from None
    # A key need not name its algorithm (RFC 7517). PyJWT would then take every RSA key for RS256.
    return jwt.PyJWK(published, published.get("alg", header["alg"]))


@cache
def _published_keys(issuer: str) -> jwt.PyJWKClient:
    for url in _metadata_urls(issuer):
        reply = urllib3.request("GET", url, timeout=TIMEOUT_SECONDS, retries=False, redirect=False)
        document = reply.json() if reply.status == 200 and "json" in reply.headers.get("content-type", "") else None
        if isinstance(document, dict) and document.get("issuer") == issuer and is_secure(str(document.get("jwks_uri"))):
            return jwt.PyJWKClient(
                document["jwks_uri"],
                lifespan=KEYS_KEPT_SECONDS,
                headers={"User-Agent": "workings"},
                timeout=TIMEOUT_SECONDS,
                cooldown_duration=REFRESH_PAUSE_SECONDS,
            )
    raise UpstreamFailed(
        "The identity provider has no metadata with this exact issuer and a jwks_uri. "
        "The owner should check WORKINGS_OAUTH_ISSUER.",
        code="oauth_unavailable",
    )


def _metadata_urls(issuer: str) -> list[str]:
    """Return where the provider's metadata may be, in MCP's order: RFC 8414's place, then OpenID Connect's two."""
    parts = urlsplit(issuer)
    origin, path = f"{parts.scheme}://{parts.netloc}", parts.path.rstrip("/")
    inserted = [f"{origin}/.well-known/{name}{path}" for name in ("oauth-authorization-server", "openid-configuration")]
    return [*inserted, f"{origin}{path}/.well-known/openid-configuration"] if path else inserted


def _provider_failed() -> UpstreamFailed:
    """Return a 502. On a 401, a client would discard a token that may be good."""
    return UpstreamFailed("The identity provider's keys could not be fetched. Try again.", code="oauth_unavailable")
