"""The pages for people: the table at `/` and the API reference at `/docs`."""

from importlib.util import find_spec
from pathlib import Path

import flask

from ronda_table import asset, serving

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

_SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png")

# Every URL is relative, so that the pages also work under a proxy's path prefix.
_REFERENCE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Ronda API reference</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<main id="reference"></main>
<noscript>This page needs JavaScript. The contract is <a href="openapi.json">here</a>.</noscript>
<script src="docs/swagger-ui-bundle.js"></script>
<script src="docs/start.js"></script>
</html>
"""

_START_REFERENCE = """fetch("openapi.json").then((reply) => reply.json()).then((contract) => {
  SwaggerUIBundle({
    spec: { ...contract, servers: [{ url: new URL(".", location).href.slice(0, -1) }] },
    dom_id: "#reference",
    validatorUrl: null,
    deepLinking: true,
    tryItOutEnabled: true,
    defaultModelsExpandDepth: 0,
  });
}).catch(() => {
  document.getElementById("reference").textContent = "openapi.json could not be loaded.";
});
"""


def blueprint(*, table: bool) -> flask.Blueprint:
    """The reference, and the table too if `table`."""
    pages = flask.Blueprint("pages", __name__)
    pages.after_request(_guard)
    pages.add_url_rule("/docs", view_func=_reference)
    pages.add_url_rule("/docs/", "slashed", lambda: flask.redirect("../docs", 308))
    pages.add_url_rule("/docs/<name>", view_func=_reference_file)
    if table:
        pages.add_url_rule("/", view_func=_table)
        pages.add_url_rule("/assets/<path:name>", view_func=_table_file)
    return pages


def compressed(reply: flask.Response) -> flask.Response:
    """For a view that has only a few answers, such as the list of rulesets."""
    headers, body = serving.encode(reply.get_data(), flask.request.headers.get("Accept-Encoding"))
    packed = flask.Response(body, headers=reply.headers)
    packed.headers.update(headers)
    return packed


def _guard(reply: flask.Response) -> flask.Response:
    reply.headers["Content-Security-Policy"] = _POLICY
    reply.headers["X-Content-Type-Options"] = "nosniff"
    reply.headers["Referrer-Policy"] = "no-referrer"
    reply.headers["Cache-Control"] = "no-cache"
    return reply


def _reference() -> flask.Response:
    return flask.Response(_REFERENCE, mimetype="text/html")


def _reference_file(name: str) -> flask.Response:
    if name == "start.js":
        return flask.Response(_START_REFERENCE, mimetype="text/javascript")
    if name not in _SWAGGER_FILES:
        flask.abort(404)
    # Found, not imported: only the package's files are wanted.
    package = find_spec("swagger_ui")
    assert package is not None, "swagger-ui-py is a dependency"
    return _send(Path(str(package.origin)).with_name("static") / name)


def _table() -> flask.Response:
    return _table_file("index.html")


def _table_file(name: str) -> flask.Response:
    return _send(asset(name) or flask.abort(404))


def _send(path: Path) -> flask.Response:
    asked = flask.request.headers.get
    status, headers, body = serving.reply(path, asked("Accept-Encoding"), asked("If-None-Match"))
    return flask.Response(body, status, headers)
