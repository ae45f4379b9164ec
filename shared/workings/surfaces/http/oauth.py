"""Makes this deployment an OAuth resource server, which tells a client where its provider is (RFC 9728)."""

import os
from typing import NamedTuple

from workings.core.errors import NotFound
from workings.surfaces.http.reply import Reply, json_reply
from workings.surfaces.http.request import Request

METADATA_PATH = "/.well-known/oauth-protected-resource"
_SETTINGS = ("WORKINGS_OAUTH_ISSUER", "WORKINGS_OAUTH_AUDIENCE", "WORKINGS_OAUTH_SCOPES", "WORKINGS_YNAB_SUBJECTS")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class OAuthSettings(NamedTuple):
    issuer: str
    audiences: list[str]
    scopes: list[str]  # that a client is told to ask for; a token's are not checked
    ynab_subjects: list[str]

    @property
    def is_complete(self) -> bool:
        return bool(self.audiences) and is_secure(self.issuer)


def settings() -> OAuthSettings | None:
    """Return the settings if any is made. Any one closes the deployment, so a half-made set cannot leave it open."""
    issuer, audiences, scopes, subjects = values = [os.environ.get(name, "").strip() for name in _SETTINGS]
    if not any(values):
        return None
    return OAuthSettings(issuer, _entries(audiences), _entries(scopes.replace(" ", ",")), _entries(subjects))


def _entries(setting: str) -> list[str]:
    return [entry.strip() for entry in setting.split(",") if entry.strip()]


def is_secure(url: str) -> bool:
    from urllib.parse import urlsplit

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
        | ({"scopes_supported": oauth.scopes} if oauth.scopes else {})
    )


def challenge(request: Request, code: str) -> str:
    """Return the WWW-Authenticate header of a 401."""
    oauth = settings()
    if not oauth or not oauth.is_complete:
        return "Bearer"
    from urllib.parse import urlsplit

    resource = urlsplit(_resource(oauth, request))
    url = f"{resource.scheme}://{resource.netloc}{METADATA_PATH}{'/mcp' if resource.path == '/mcp' else ''}"
    scope = f', scope="{" ".join(oauth.scopes)}"' if oauth.scopes else ""
    return f'Bearer resource_metadata="{url}"{scope}' + (', error="invalid_token"' if code == "invalid_token" else "")


def _resource(oauth: OAuthSettings, request: Request) -> str:
    """Return our address. An audience gives it, unless the provider names its APIs in another way, as Entra does."""
    if addresses := [audience for audience in oauth.audiences if audience.startswith(("https://", "http://"))]:
        return addresses[0]
    domain = request.event["requestContext"].get("domainName", "")
    scheme = "http" if is_secure(f"http://{domain}") else "https"
    return f"{scheme}://{domain}{'/mcp' if request.path.endswith('/mcp') else ''}"
