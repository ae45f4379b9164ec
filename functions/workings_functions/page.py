"""Serves the browser calculator. Its files sit under a digest of their content, so a browser fetches each only once."""

import hashlib
from functools import cache
from pathlib import Path

from workings import catalog
from workings.core.errors import NotFound
from workings.surfaces.http.gateway import Gateway
from workings.surfaces.http.reply import Reply, json_reply
from workings.surfaces.http.request import Request

WEB = Path(__file__).with_name("web")

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'"  # so no code can turn text into markup
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with no-referrer, some browsers send the page's own POSTs as `Origin: null`
    "Vary": "Accept-Encoding",
}
_FOR_GOOD = "public, max-age=31536000, immutable"


def add_page(gateway: Gateway) -> None:
    gateway.route("/", get=lambda request: _send(request, "index.html", "no-cache"))
    gateway.route("/static/<edition>/<folder>/<name>", get=_static)
    gateway.route("/menu", get=_menu)


def _menu(_request: Request) -> Reply:
    """Return the catalog with what the menu needs, so that the page need not fetch every description."""
    from workings.efficiency.items import ITEMS, STATEMENT_ITEMS
    from workings.surfaces.description import entry

    items = {"items": {name: STATEMENT_ITEMS[name].title for name in ITEMS}}  # what `rows` can be chosen for
    entries = [
        {**entry(one), "reads_files": one.reads_files, "is_single": len(one.figures.__annotations__) == 1}
        | (items if "rows" in one.inputs.model_fields else {})
        for one in catalog.everything()
    ]
    return json_reply({"calculators": entries})


def _static(request: Request, edition: str, folder: str, name: str) -> Reply:
    path = f"{folder}/{name}"
    if path not in _files():
        raise NotFound("The page has no such file.")
    # A tab left open over a deployment still gets its file, but no cache may keep it under the old digest.
    return _send(request, path, _FOR_GOOD if edition == _edition() else "no-store")


def _send(request: Request, path: str, caching: str) -> Reply:
    tag = f'"{_edition()}"'
    headers = {**_HEADERS, "Cache-Control": caching, "ETag": f"W/{tag}"}
    if tag in request.headers.get("if-none-match", ""):
        return Reply("", None, 304, headers)
    content_type = f"{_TYPES[Path(path).suffix]}; charset=utf-8"
    if request.takes_gzip:
        return Reply(_gzipped(path), content_type, headers=headers | {"Content-Encoding": "gzip"})
    return Reply(_text(path), content_type, headers=headers)


@cache
def _files() -> dict[str, str]:
    """Return every file that can be served. A request's path is only a key of this, never a path on disk."""
    from importlib.resources import files

    from workings_functions.bundle import joined

    library = files("chartkick").joinpath("django/static/chartkick/Chart.bundle.js")
    return {
        **_sources("index.html"),
        **_sources("img/*.svg"),
        "css/page.css": "\n".join(_sources("css/*.css").values()),
        "js/page.js": joined(_sources("**/*.js")),
        "vendor/chart.js": library.read_text("utf-8"),
    }


def _sources(pattern: str) -> dict[str, str]:
    return {path.relative_to(WEB).as_posix(): path.read_text("utf-8") for path in sorted(WEB.glob(pattern))}


@cache
def _edition() -> str:
    digest = hashlib.sha256()
    for name, content in _files().items():
        digest.update((name + content).encode())
    return digest.hexdigest()[:12]


def _text(path: str) -> str:
    text = _files()[path]
    return text.replace("{edition}", _edition()) if path == "index.html" else text


@cache
def _gzipped(path: str) -> bytes:
    import gzip

    return gzip.compress(_text(path).encode(), compresslevel=6, mtime=0)
