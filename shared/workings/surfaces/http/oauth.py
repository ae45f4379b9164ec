"""This deployment as an OAuth resource server: its settings, and how a client finds its provider (RFC 9728)."""

import os
from typing import NamedTuple
from urllib.parse import urlsplit

from workings.core.errors import NotFound
from workings.surfaces.http.reply import Reply, json_reply
from workings.surfaces.http.request import Request

METADATA_PATH = "/.well-known/oauth-protected-resource"
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class OAuthSettings(NamedTuple):
    issuer: str
    audience: str
    ynab_subjects: str

    @property
    def is_complete(self) -> bool:
        return bool(self.audience) and is_secure(self.issuer)


def settings() -> OAuthSettings | None:
    """Any one of them closes the deployment, so that a half-made configuration cannot leave it open."""
    names = ("WORKINGS_OAUTH_ISSUER", "WORKINGS_OAUTH_AUDIENCE", "WORKINGS_YNAB_SUBJECTS")
    values = [os.getenv(name, "").strip() for name in names]
    return OAuthSettings(*values) if any(values) else None


def is_secure(url: str) -> bool:
    return url.startswith("https://") or (url.startswith("http://") and urlsplit(url).hostname in _LOOPBACK)


def metadata(request: Request) -> Reply:
    oauth = settings()
    if not oauth or not oauth.is_complete:
        raise NotFound("This deployment does not take OAuth tokens.")
    return json_reply(
        {
            "resource": _resource(oauth, request),
            "resource_name": "Workings",
            "authorization_servers": [oauth.issuer],
            "bearer_methods_supported": ["header"],
        }
    )


def challenge(request: Request, code: str) -> str:
    """The WWW-Authenticate header of a 401."""
    oauth = settings()
    if not oauth or not oauth.is_complete:
        return "Bearer"
    resource = urlsplit(_resource(oauth, request))
    url = f"{resource.scheme}://{resource.netloc}{METADATA_PATH}{'/mcp' if resource.path == '/mcp' else ''}"
    return f'Bearer resource_metadata="{url}"' + (', error="invalid_token"' if code == "invalid_token" else "")


def _resource(oauth: OAuthSettings, request: Request) -> str:
    """A client needs our address here. The audience is that, unless the provider names its APIs in some other way."""
    if oauth.audience.startswith(("https://", "http://")):
        return oauth.audience
    domain = request.event["requestContext"].get("domainName", "")
    scheme = "http" if is_secure(f"http://{domain}") else "https"
    return f"{scheme}://{domain}{'/mcp' if request.path.endswith('/mcp') else ''}"
