"""A plain static host on loopback, which knows few types and serves a folder under a prefix."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

PREFIX = "/v1/games/ronda/"
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
_TYPES |= {".svg": "image/svg+xml", ".json": "application/json"}


class _Files(BaseHTTPRequestHandler):
    def do_GET(self):
        host = self.server
        name = urlsplit(self.path).path.removeprefix(PREFIX) or "index.html"
        host.asked.append(name)
        body = host.read(name)
        if body is None:
            return self.send_error(404)
        self.send_response(200)
        self.send_header("Content-Type", _TYPES.get(Path(name).suffix, "application/octet-stream"))
        for header in (
            {"Content-Length": len(body), "Cache-Control": "max-age=600"} | host.more
        ).items():
            self.send_header(*header)
        self.end_headers()
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """`changed` holds files to serve in place of the folder's, or None for one that is missing."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.changed, self.more, self.asked = folder, {}, {}, []
        self.url = f"http://127.0.0.1:{self.server_port}{PREFIX}"

    def read(self, name):
        path = self.folder / name.lstrip("/")
        return self.changed.get(name, path.read_bytes() if path.is_file() else None)

    def handle_error(self, *_):
        """A browser may leave in the middle of a file."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def hosting(folder):
    host = Host(folder)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()
