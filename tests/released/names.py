"""Lists the public names of whatever is installed, from the outside.

The same functions write a release's pins and read today's product, so each name is one line
of text, and the test is that no line has gone.
"""

import contextlib
import importlib
import inspect
import io
import json
import os
import re
import signal
import subprocess
import tempfile
from importlib.metadata import entry_points
from pathlib import Path
from unittest import mock

from prometheus_client.parser import text_string_to_metric_families

import ronda_engine
from tests.support.callers import Grpc, Http, next_move
from tests.support.programs import program
from tests.support.server import Server, clean_environment

ROOT = Path(ronda_engine.__file__).parents[2]
PACKAGES = (
    "ronda_client",
    "ronda_client.moves",
    "ronda_engine",
    "ronda_engine.fairness",
    "ronda_table",
)
SECRETS = [f"RONDA_{kind}_KEYS{file}" for kind in ("STATE", "API") for file in ("", "_FILE")]
PAGES = ("/", "/assets/ronda.js", "/docs", "/healthz", "/metrics", "/openapi.json", "/readyz")
API_KEY = "pinned-" * 6
_VARYING_LABELS = {"le", "version", "state_format", "key_id", "sealing_key_id"}
_JS = """
const client = await import(process.argv[1]);
for (const [name, value] of Object.entries(client)) {
  console.log(name);
  const members = Object.getOwnPropertyNames(value.prototype ?? {});
  for (const key of members) console.log(`${name}.${key}`);
}
"""


def python():
    """Each public object, by its dotted name."""
    found = {}
    for package in map(importlib.import_module, PACKAGES):
        for name in package.__all__:
            value = found[f"{package.__name__}.{name}"] = getattr(package, name)
            for base in value.__mro__ if inspect.isclass(value) else ():
                if base.__module__.startswith("ronda_"):
                    members = [one for one in vars(base) if re.match("[^_]|__a?e(nter|xit)", one)]
                    found |= {
                        f"{package.__name__}.{name}.{one}": getattr(value, one) for one in members
                    }
    return found


def describe(value):
    """What a caller relies on: a class's public bases, and the ways to pass the parameters."""
    facts = {}
    if inspect.isclass(value) and issubclass(value, Exception):
        facts["bases"] = [base.__name__ for base in value.__mro__[1:-3]]
    if getattr(value, "__module__", "").startswith("ronda_") and callable(value):
        with contextlib.suppress(ValueError):
            every = inspect.signature(value).parameters.values()
            named = [one for one in every if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
            facts |= {
                "positional": [one.name for one in every if one.kind <= one.VAR_POSITIONAL],
                "keywords": [one.name for one in named if one.kind != one.POSITIONAL_ONLY],
                "required": [one.name for one in named if one.default is one.empty],
            }
    return facts


def javascript():
    folder = ROOT / "clients/js"
    exports = json.loads((folder / "package.json").read_text())["exports"]
    module = (folder / exports["."]["default"]).as_uri()
    command = [program("node"), "--input-type=module", "--eval", _JS, module]
    found = set(subprocess.check_output(command, text=True, timeout=60).split())
    for entry, files in exports.items():
        owner = None
        for line in (folder / files["types"]).read_text().splitlines():
            if declared := re.match(r"export (?:\w+ )+?(\w+)(?: =| \{| extends|\()", line):
                owner = declared[1]
                found.add(f"types {entry} {owner}")
            # The contract's fields are pinned with the calls.
            elif entry == "." and (member := re.match(r" {4}(?:readonly )?(\w+)\??[:(]", line)):
                found.add(f"types {entry} {owner}.{member[1]}")
    return found


def _ronda(*arguments, **variables):
    """What the `ronda` command prints. It runs in this process, as it is asked thirty times."""
    [script] = entry_points(group="console_scripts", name="ronda")
    printed = io.StringIO()
    with (
        mock.patch.dict(os.environ, clean_environment(COLUMNS=200, **variables), clear=True),
        contextlib.redirect_stdout(printed),
        contextlib.redirect_stderr(printed),
        contextlib.suppress(SystemExit),
    ):
        script.load()(list(arguments))
    return printed.getvalue()


def flags(help_text):
    """The flags of a `--help`, each marked if it takes a value."""
    entries = re.findall(r"^  (-\S.*?)(?:  |$)", help_text, re.MULTILINE)
    found = re.findall(r"(--[\w-]+)( [^\s-])?", "\n".join(entries))
    return {f"{flag} VALUE" if value else flag for flag, value in found}


def commands():
    overview = _ronda("--help")
    found = {f"ronda {flag}" for flag in flags(overview)}
    for command in re.findall(r"^    (\w+)  ", overview, re.MULTILINE):
        found |= {f"ronda {command} {flag}" for flag in flags(_ronda(command, "--help"))}
    return found


def variables():
    """Those whose bad value `ronda serve` refuses by name."""
    serve = [flag.split()[0] for flag in flags(_ronda("serve", "--help"))]
    candidates = [f"RONDA_{flag[2:].upper().replace('-', '_')}" for flag in serve] + SECRETS
    # Two more faults, so that no server starts when the variable is not read.
    faults = {"RONDA_GRPC_PORT": 20_000, "RONDA_HTTP_PORT": 20_000, "RONDA_TLS_CERT": __file__}
    return {
        name
        for name in candidates
        if re.search(rf"\b{name}\b", _ronda("serve", **faults | {name: "not valid"}))
    }


def documented():
    """The reasons and log events in the manual's tables, which other tests hold to the code.

    Some of them, such as INTERNAL, cannot be had from a healthy server.
    """
    manual = "\n".join(page.read_text() for page in sorted((ROOT / "docs").glob("*.md")))
    reasons = [
        (reason, code, status)
        for code, status, cell in re.findall(r"^\| ([A-Z_]+) \| (\d{3}) \|(.*)", manual, re.M)
        for reason in re.findall("`([A-Z_]+)`", cell)
    ]
    levels = "notice|info|warning|error"
    rows = re.findall(rf"^\| (`[a-z `,]+`) \| `({levels})`", manual, re.MULTILINE)
    events = [(event, level) for cell, level in rows for event in re.findall("`(.+?)`", cell)]
    return {f"reason {' '.join(row)}" for row in reasons} | {
        f"log {level} {event}" for event, level in events
    }


def served():
    """The routes, refusals, metrics and log lines of one replica's life."""
    with (
        tempfile.TemporaryDirectory() as home,
        Server(
            RONDA_STATE_KEYS=None,
            XDG_STATE_HOME=home,
            RONDA_API_KEYS=API_KEY,
            RONDA_WORKER=1,
        ) as server,
    ):
        found = _refusals(server) | _routes(server)
        bots = server.pids("bots")
        started = len(server.log("worker started"))
        os.kill(bots[0], signal.SIGKILL)
        server.wait_for_log("worker started", started + 1)
        found |= _metrics(server)
        server.stop()
        return found | _logs(server)


def _routes(server):
    found = {f"route GET {path} {server.fetch(path)[0]}" for path in PAGES}
    for path, operations in json.loads(server.fetch("/openapi.json")[2])["paths"].items():
        found |= {
            f"route {verb.upper()} {path} {one['operationId']}" for verb, one in operations.items()
        }
    return found


def _refusals(server):
    """Makes every call, and gives the refusals that depend on settings or are too big to store."""
    headers = {"authorization": f"Bearer {API_KEY}", "traceparent": f"00-{'1' * 32}-{'2' * 16}-01"}
    start, found = {"ruleset": "ronda-classic", "seed": "names"}, set()
    with Http(server) as http, Grpc(server) as rpc:
        for caller in http, rpc:
            turn = next_move(caller.call("StartMatch", start, headers))
            state = {"state": turn["state"]}
            caller.call("ApplyMove", turn | {"move": {"resign": {}}}, headers)
            caller.call("ViewMatch", state, headers)
            caller.call("ListRulesets", {}, headers)
            caller.call("SuggestMove", state | {"seat": turn["seat"]}, headers)
            caller.call("ReplayMatch", {"start": start}, headers)
            caller.call("BatchApplyMoves", {"requests": [turn]}, headers)
            caller.call("PlayBots", state | {"bots": [{"seat": 0, "level": "hard"}]}, headers)
            caller.call("ReviewMatch", {"start": start, "seat": 0}, headers)
            long = {"start": start, "moves": [{"seat": 0, "move": {"timeout": {}}}] * 10_001}
            for refused in (
                caller.refusal("ViewMatch", state),
                caller.refusal("InspectMatch", state, headers),
                caller.refusal("ReplayMatch", long, headers),
                caller.refusal("ViewMatch", {"state": "A" * 2**20}, headers),
            ):
                found.add(f"refusal {refused.reason} {refused.code}")
        list(rpc.stream([{"id": "1", "request": turn}], headers))
    for path in "/v1/nothing", "/v1/matches:start":
        status, _, body = server.fetch(path, headers=headers)
        problem = json.loads(body)
        found |= {f"refusal {problem['reason']} {status}", *(f"problem {key}" for key in problem)}
    return found


def _metrics(server):
    found = set()
    for family in text_string_to_metric_families(server.fetch("/metrics")[2].decode()):
        for sample in family.samples:
            found.add(f"metric {family.type} {sample.name}{{{','.join(sorted(sample.labels))}}}")
            for label in sample.labels.keys() - _VARYING_LABELS:
                found.add(f"label {family.name} {label}={sample.labels[label]}")
    return found


def _logs(server):
    found = set()
    for entry in map(json.loads, server.log_text().splitlines()):
        for field, value in entry.items():
            shown = f"={value}" if field in ("level", "door", "call", "role") else ""
            found.add(f"log {entry['event']}: {field}{shown}")
    return found


LISTS = {one.__name__: one for one in (javascript, commands, variables, documented, served)}
