"""The files of the web table, for any server that wants to offer it."""

from pathlib import Path

__all__ = ["MEDIA_TYPES", "asset"]

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}
"""By suffix. The system's own table is wrong about `.js` on some machines."""

_PACKAGE = Path(__file__).resolve().parent
_PAGE = _PACKAGE / "static"
# A wheel carries a copy of the JavaScript client; a checkout has the original.
_CLIENT = _PACKAGE / "js" if (_PACKAGE / "js").is_dir() else _PACKAGE.parents[1] / "js"


def _listing() -> dict[str, Path]:
    page = {path.relative_to(_PAGE).as_posix(): path for path in _PAGE.rglob("*.*")}
    files = {path.name: path for path in _CLIENT.glob("*.js")} | page
    return {name: path for name, path in files.items() if path.suffix in MEDIA_TYPES}


_FILES = _listing()


def asset(name: str) -> Path | None:
    """The file called `name`, such as `index.html`, `games/kent.js` or `ronda.js`, if any.

    The name is only looked up, never joined to a path, so it may come straight from a URL.
    """
    return _FILES.get(name)
