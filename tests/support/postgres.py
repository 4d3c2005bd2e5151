"""Starts a real, throwaway PostgreSQL cluster on loopback."""

import atexit
import functools
import itertools
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

from tests.support import processes
from tests.support.programs import program
from tests.support.waiting import wait_until


def _programs():
    """The folder of PostgreSQL's programs, which Debian keeps off the path."""
    debian = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    newest = max(debian, key=lambda path: float(path.parts[-3]), default=None)
    return (newest or Path(program("initdb")).resolve()).parent


class Postgres:
    """`with Postgres() as cluster:` and then `cluster.database()`, the URL of an empty database."""

    def __init__(self):
        self._programs, self._numbers = _programs(), itertools.count()
        self._folder = Path(tempfile.mkdtemp())
        self._password, self.port = secrets.token_hex(16), processes.free_port()
        # PostgreSQL refuses to run as root.
        self._as = {"cwd": self._folder, "user": "nobody" if os.geteuid() == 0 else None}
        (self._folder / "password").write_text(self._password)
        if self._as["user"]:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._as["user"])
        flags = ["-Ddata", "-Uronda", "-EUTF8", "-Ascram-sha-256", "--pwfile=password"]
        subprocess.run(
            [self._programs / "initdb", *flags, "--no-locale", "--no-sync"],
            check=True,
            stdout=subprocess.DEVNULL,
            **self._as,
        )
        self.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def start(self):
        """Starts it, the second time on the same port and data."""
        flags = ["-Ddata", "-h127.0.0.1", f"-p{self.port}", "-k", "", "-F"]
        log = self._folder / "log"
        with log.open("wb") as output:
            self.process = subprocess.Popen(
                [self._programs / "postgres", *flags],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                **self._as,
            )

        def ready():
            assert self.process.poll() is None, log.read_text()
            return "ready to accept connections" in log.read_text()

        wait_until(ready, "PostgreSQL is ready")

    def stop(self):
        """Ends it without waiting for its clients."""
        processes.stop(self.process, signal.SIGINT)

    def url(self, name="postgres"):
        return f"postgresql://ronda:{self._password}@127.0.0.1:{self.port}/{name}"

    def database(self, dump=None):
        name, psql = f"test{next(self._numbers)}", [self._programs / "psql", "-XqvON_ERROR_STOP=1"]
        subprocess.run([*psql, "-c", f"CREATE DATABASE {name}", self.url()], check=True)
        if dump:
            subprocess.run([*psql, "-f", dump, self.url(name)], check=True)
        return self.url(name)


@functools.cache
def shared_cluster():
    """One cluster for all the tests of this process that leave it running."""
    cluster = Postgres()
    atexit.register(cluster.__exit__)
    return cluster
