"""Starts a real `ronda serve` on loopback."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support import processes
from tests.support.waiting import wait_until

KEY = "11" * 32
RONDA = str(Path(sys.executable).with_name("ronda"))
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def clean_environment(**variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RONDA_")}
    return inherited | {name: str(value) for name, value in variables.items() if value is not None}


class Server:
    """`with Server("--workers", "2", RONDA_INSPECT="true") as server:` serves on free ports."""

    def __init__(self, *flags, command=(RONDA,), **variables):
        defaults = {"RONDA_STATE_KEYS": KEY, "RONDA_GRPC_PORT": 0, "RONDA_HTTP_PORT": 0}
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [*command, "serve", *flags],
                env=clean_environment(**defaults | variables),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            ready = self.wait_for_log("ready")
        except BaseException:
            self.stop()
            raise
        self._find(ready)

    @classmethod
    def at(cls, ready):
        """For calls to a server that the test has started itself, given its `ready` line."""
        server = cls.__new__(cls)
        server._find(ready)
        return server

    def _find(self, ready):
        self.grpc_port, self.http_port = ready["grpcPort"], ready["httpPort"]
        self.target = f"127.0.0.1:{self.grpc_port}"
        self.url = f"http://127.0.0.1:{self.http_port}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self._folder.cleanup()

    def stop(self, how=signal.SIGTERM):
        """Ends the server and gives its exit status."""
        return processes.stop(self.process, how)

    def log_text(self):
        return self._log.read_text()

    def log(self, event):
        lines = self.log_text().split("\n")[:-1]
        entries = [json.loads(line) for line in lines if line.startswith("{")]
        return [entry for entry in entries if entry["event"] == event]

    def wait_for_log(self, event, count=1):
        deadline = time.monotonic() + 60
        while len(entries := self.log(event)) < count:
            assert self.process.poll() is None, self.log_text()
            assert time.monotonic() < deadline, self.log_text()
            time.sleep(0.02)
        return entries[count - 1]

    def wait_for_request(self, request_id):
        """The log line of one call."""

        def found():
            return [line for line in self.log_text().split("\n")[:-1] if request_id in line]

        return json.loads(wait_until(found, f"request {request_id} is logged")[0])

    def pids(self, role):
        """Every process started for `grpc`, `http` or a queue, oldest first."""
        return [entry["child"] for entry in self.log("worker started") if entry["role"] == role]

    @contextmanager
    def frozen(self, role):
        """Stops the newest process of a role, as a debugger would. It is replaced after 8 s."""
        pid = self.pids(role)[-1]
        os.kill(pid, signal.SIGSTOP)
        try:
            yield pid
        finally:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGCONT)

    @contextmanager
    def held(self, role):
        """Stops it for as long as the test needs, since the parent is stopped too."""
        self.process.send_signal(signal.SIGSTOP)
        try:
            with self.frozen(role):
                yield
        finally:
            self.process.send_signal(signal.SIGCONT)

    def fetch(self, path, body=None, headers=None, method=None):
        """The status, headers and bytes of one HTTP request."""
        request = urllib.request.Request(self.url + path, body, headers or {}, method=method)
        try:
            reply = _DIRECT.open(request, timeout=60)
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            return reply.status, reply.headers, reply.read()

    def post(self, verb, request, headers=None):
        """The status and JSON of `POST /v1/matches:<verb>`."""
        body = request if isinstance(request, bytes) else json.dumps(request).encode()
        status, _, reply = self.fetch(f"/v1/matches:{verb}", body, headers)
        return status, json.loads(reply)
