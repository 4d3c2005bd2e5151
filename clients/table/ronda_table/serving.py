"""Serves a page's files compressed, under any web framework."""

import gzip
import hashlib
from functools import lru_cache
from pathlib import Path

from werkzeug.http import parse_accept_header, parse_etags

from ronda_table import MEDIA_TYPES


@lru_cache(maxsize=256)
def _gzipped(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


def encode(body: bytes, accept_encoding: str | None) -> tuple[dict[str, str], bytes]:
    """The headers and bytes of `body`, gzipped if the browser takes that.

    The result is cached, so this is for the few bodies that every visitor asks for.
    """
    headers = {"Vary": "Accept-Encoding"}
    if parse_accept_header(accept_encoding)["gzip"]:
        return headers | {"Content-Encoding": "gzip"}, _gzipped(body)
    return headers, body


def reply(
    path: Path, accept_encoding: str | None, if_none_match: str | None
) -> tuple[int, dict[str, str], bytes]:
    """The status, headers and body that serve a file, given those two headers of the request."""
    content = path.read_bytes()
    tag = hashlib.sha256(content).hexdigest()[:16]
    # File names carry no version, so a browser must ask whether its copy is current.
    headers = {"Cache-Control": "no-cache", "ETag": f'W/"{tag}"', "Vary": "Accept-Encoding"}
    if parse_etags(if_none_match).contains_weak(tag):
        return 304, headers, b""
    encoding, body = encode(content, accept_encoding)
    charset = "" if path.suffix == ".png" else "; charset=utf-8"
    return 200, headers | encoding | {"Content-Type": MEDIA_TYPES[path.suffix] + charset}, body
