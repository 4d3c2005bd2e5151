"""Two replicas behind nginx, with the shipped configuration."""

import contextlib
import http.client
import json
import os
import signal

from tests.deploy.parts import DEPLOY, is_open, listening, substituted
from tests.support.processes import free_port
from tests.support.programs import program
from tests.support.server import KEY, Server
from tests.support.waiting import wait_until

API_KEY = "key-of-the-backend"

_MAIN = """
daemon off;
pid nginx.pid;
error_log stderr warn;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include ronda.conf;
}
"""


class Replica:
    """A server that comes back on the same ports."""

    def __init__(self):
        self.grpc_port, self.http_port = free_port(), free_port()
        self.server = None
        self.faults = []

    def start(self, *keys):
        self.server = Server(
            RONDA_GRPC_PORT=self.grpc_port,
            RONDA_HTTP_PORT=self.http_port,
            RONDA_STATE_KEYS=",".join(keys),
            RONDA_API_KEYS=API_KEY,
        )

    def signal_all(self, how):
        children = [entry["child"] for entry in self.server.log("worker started")]
        for pid in (self.server.process.pid, *children):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, how)

    def kill(self):
        """Every process at once, as when a machine fails."""
        self.signal_all(signal.SIGKILL)
        self.stop()
        # A worker may outlast its parent for a moment, and take a call with it.
        wait_until(lambda: not any(map(is_open, (self.grpc_port, self.http_port))), "it is dead")

    def stop(self):
        """Gives the exit status, or None if it was not running."""
        if self.server is None:
            return None
        with self.server as server:
            self.server = None
            status = server.stop()
            self.faults += server.log("fault") + server.log("worker died")
        return status


class Cluster:
    def __init__(self):
        self.replicas = [Replica(), Replica()]
        self.grpc_port, self.http_port = free_port(), free_port()
        self.target = f"127.0.0.1:{self.grpc_port}"

    def fetch(self, path, body=None, headers=None, method=None):
        """The status, headers and JSON of one request through nginx."""
        headers = {"Authorization": f"Bearer {API_KEY}"} if headers is None else headers
        body = json.dumps(body) if isinstance(body, dict) else body
        link = http.client.HTTPConnection("127.0.0.1", self.http_port, timeout=60)
        with contextlib.closing(link):
            link.request(method or ("GET" if body is None else "POST"), path, body, headers)
            reply = link.getresponse()
            return reply.status, reply.headers, json.loads(reply.read() or "null")


@contextlib.contextmanager
def behind_nginx(folder):
    nginx, cluster = program("nginx"), Cluster()
    first, second = cluster.replicas
    ports = {50051: cluster.grpc_port, 50061: first.grpc_port, 50062: second.grpc_port}
    ports |= {8080: cluster.http_port, 8081: first.http_port, 8082: second.http_port}
    addresses = {f"127.0.0.1:{old}": f"127.0.0.1:{new}" for old, new in ports.items()}
    (folder / "ronda.conf").write_text(substituted(DEPLOY / "nginx/ronda.conf", addresses))
    (folder / "nginx.conf").write_text(_MAIN)
    command = [nginx, "-e", "stderr", "-p", folder, "-c", folder / "nginx.conf"]
    with contextlib.ExitStack() as running:
        for replica in cluster.replicas:
            running.callback(replica.stop)
            replica.start(KEY)
        running.enter_context(listening(command, cluster.http_port, folder / "nginx.log"))
        yield cluster
