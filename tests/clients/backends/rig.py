"""Runs the backend guide's own code, or backend.ts, as processes on a real PostgreSQL."""

import asyncio
import json
import os
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import asyncpg
import pytest

from tests.clients.js.running import API_KEY, CLIENT, ROOT, TSC, blocks, need_packages, node
from tests.support import processes
from tests.support.programs import program
from tests.support.waiting import eventually

HERE = Path(__file__).parent
GUIDE = ROOT / "docs/guides/mobile-backend.md"
TYPESCRIPT = ROOT / "clients/examples/backend.ts"
# The guide's SQL finds this now() first, so that a test need not wait out a turn.
CLOCK = """
    CREATE TABLE ahead AS SELECT interval '0' AS by;
    CREATE FUNCTION public.now() RETURNS timestamptz STABLE
        RETURN pg_catalog.now() + (SELECT by FROM ahead);
    SET search_path = public, pg_catalog;
"""


def build_python(folder):
    (folder / "backend.py").write_text("".join(blocks(GUIDE, "python")))
    return sys.executable, shutil.copy(HERE / "serve.py", folder)


def build_typescript(folder):
    need_packages()
    pytest.importorskip("grpc_tools", reason="the protobuf compiler needs Python 3.11 to 3.13")
    shutil.copy(TYPESCRIPT, folder)
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "node_modules").symlink_to(CLIENT / "node_modules")
    [protoc] = re.findall(r"//   (protoc .*?)\n\n", TYPESCRIPT.read_text(), re.DOTALL)
    command = f"OUT={folder}; {sys.executable} -m grpc_tools.{protoc.replace('//', '')}"
    subprocess.run(command, shell=True, cwd=ROOT, check=True)
    flags = "--strict --skipLibCheck --module nodenext --types node --lib es2022"
    done = node(TSC, *flags.split(), TYPESCRIPT.name, cwd=folder)
    assert done.returncode == 0, done.stdout
    return program("node"), shutil.copy(HERE / "serve.mjs", folder)


class Database:
    def __init__(self, url):
        self.url, self._runner = url, asyncio.Runner()
        self._connection = self._runner.run(asyncpg.connect(url))
        self.run(CLOCK + "".join(blocks(GUIDE, "sql")))

    def close(self):
        self._runner.run(self._connection.close())
        self._runner.close()

    def run(self, script):
        self._runner.run(self._connection.execute(script))

    def column(self, query, *values):
        return [row[0] for row in self._runner.run(self._connection.fetch(query, *values))]

    def steps(self, match):
        query = "SELECT step FROM steps WHERE id = $1 ORDER BY revision"
        return [json.loads(step) for step in self.column(query, match)]

    def skip(self, seconds):
        self.run(f"UPDATE ahead SET by = by + make_interval(secs => {seconds})")


class Refused(Exception):
    pass


class Instance:
    """One process of a backend. Its methods are the backend's functions."""

    def __init__(self, command, folder, database, referee, *, sweeping=False, failing_nudges=0):
        self._command, self._port = command, processes.free_port()
        self._nudges, self.errors = (folder / f"{self._port}.{kind}" for kind in ("out", "err"))
        self._variables = {
            "PORT": str(self._port),
            "DATABASE_URL": database.url,
            "REFEREE_TARGET": referee.target,
            "REFEREE_API_KEY": API_KEY,
            "SWEEPING": "yes" * sweeping,
            "FAILING_NUDGES": str(failing_nudges),
        }
        self.revive()

    def revive(self):
        with self._nudges.open("a") as out, self.errors.open("a") as err:
            env = os.environ | self._variables
            self._process = subprocess.Popen(self._command, env=env, stdout=out, stderr=err)

    def ready(self):
        def answers():
            assert self._process.poll() is None, self.errors.read_text()
            return self._call("sweep", 0) is None

        eventually(answers)
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def nudges(self, match):
        return self._nudges.read_text().split().count(match)

    def start(self, match, ruleset, users, narrate=None, **control):
        self._call("start", match, ruleset, users, narrate, control)

    def advance(self, match, *arguments):
        self._call("advance", match, *arguments)

    def feed(self, match, user, after=-1):
        return self._call("feed", match, user, after)

    def sweep(self, seconds):
        self._call("sweep", seconds)

    def _call(self, *call):
        with socket.create_connection(("127.0.0.1", self._port), timeout=90) as connection:
            connection.sendall(json.dumps(call).encode() + b"\n")
            answer = connection.makefile("rb").read()
        if not answer.endswith(b"}"):
            raise ConnectionError("killed")
        outcome = json.loads(answer)
        if "reason" in outcome:
            raise Refused(outcome["reason"])
        return outcome["reply"]
