"""The clients at their default settings, when real replicas freeze, move, restart or are busy."""

import asyncio
import contextlib
import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ronda_client import AsyncClient, Client, RondaError, UnavailableError, moves
from ronda_engine import RULESETS
from tests.clients.js.running import CLIENT, node
from tests.clients.resolver import resolver
from tests.support import processes
from tests.support.programs import program
from tests.support.server import Server
from tests.support.waiting import eventually, wait_until

FLIP = moves.flip()
COUNT = f"{len(RULESETS)}\n"
KINDS = ["blocking", "lone", "batch", "stream"]
IDLER = """
import sys
from ronda_client import Client
with Client(sys.argv[1]) as client:
    for _ in sys.stdin:
        print(len(client.list_rulesets().rulesets), flush=True)
"""


def replica(**variables):
    return Server("--drain-seconds", "0", **variables)


def connections(port):
    """The local addresses of the open connections to a port."""
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [row.split() for one in tables if one.exists() for row in one.read_text().splitlines()]
    return {row[1] for row in rows if row[2].endswith(f":{port:04X}") and row[3] == "01"}


@pytest.fixture(scope="module", autouse=True)
def idler(server):
    """A client that made one call. It idles while this file's other tests run."""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    before = connections(server.grpc_port)
    with subprocess.Popen(
        [sys.executable, "-c", IDLER, server.target], text=True, **pipes
    ) as child:
        print(file=child.stdin, flush=True)
        assert child.stdout.readline() == COUNT
        child.connections = connections(server.grpc_port) - before
        yield child
        child.kill()


@pytest.fixture(scope="module")
def state(server):
    return server.post("start", {"ruleset": "battle"})[1]["state"]


@contextlib.contextmanager
def frozen(server):
    """Stops the parent too, which would otherwise replace the worker."""
    pids = [server.process.pid, *server.pids("grpc")]
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        yield
    finally:
        for pid in reversed(pids):
            os.kill(pid, signal.SIGCONT)


def test_no_call_is_lost_to_a_frozen_replica(server, state):
    traces = {kind: f"00-{'1' * 32}-{kind.encode().hex()[:8] * 2}-01" for kind in KINDS}

    def reached(one, kind):
        return any(entry.get("traceparent") == traces[kind] for entry in one.log("call"))

    async def main(victim):
        target = f"ipv4:{victim.target},{server.target}"
        async with contextlib.AsyncExitStack() as stack, asyncio.timeout(90):
            senders = []
            for kind in KINDS:
                # Until the victim serves this client. A stream stays with the replica it found.
                while not reached(victim, kind):
                    send = await sender(stack, kind, target, state, traceparent=traces[kind])
                    for _ in range(10):
                        await send()
                senders.append(send)

            async def play(send):
                return [await send() for _ in range(6)]

            with frozen(victim):
                return await asyncio.gather(*map(play, senders), return_exceptions=True)

    with replica() as victim:
        assert asyncio.run(main(victim)) == [[{1}] * 6] * len(KINDS)


async def sender(stack, kind, target, state, **settings):
    """A function that moves in one of the clients' ways, and gives the revisions reached."""
    if kind == "blocking":
        blocking = stack.enter_context(Client(target, **settings))

        def move():
            return asyncio.to_thread(blocking.apply_move, state, 0, FLIP)
    else:
        client = AsyncClient(target, stream=kind == "stream", **settings)
        await stack.enter_async_context(client)

        def move():
            return client.apply_move(state, 0, FLIP)

    async def send():
        updates = await asyncio.gather(*(move() for _ in range(3 if kind == "batch" else 1)))
        return {update.public.revision for update in updates}

    return send


def test_a_rolling_update_behind_a_headless_service_loses_no_call(state):
    port = processes.free_port()
    with (
        replica(RONDA_HOST="127.0.0.2", RONDA_GRPC_PORT=port) as old,
        replica(RONDA_HOST="127.0.0.3", RONDA_GRPC_PORT=port),
        resolver("127.0.0.2") as names,
        Client(f"{names.prefix}ronda.test.:{port}") as client,
        ThreadPoolExecutor() as pool,
    ):
        client.view_match(state)
        stopping = pool.submit(old.stop)

        def calls():
            while not stopping.done():
                client.view_match(state)
            return client.view_match(state).state

        calling = pool.submit(calls)
        # The name lags behind: the first answer after the old pod has gone is still that pod.
        wait_until(lambda: names.lookups > 1 or calling.done(), "the name is looked up again")
        names.addresses = ["127.0.0.3"]
        assert calling.result(60) == state


RATE_LIMITED = """
daemon off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    limit_req_zone $server_port zone=calls:64k rate=1r/s;
    server {
        listen 127.0.0.1:PORT http2;
        client_max_body_size 10k;
        location / { limit_req zone=calls; limit_req_status 429; grpc_pass TARGET; REFUSAL }
        location = /limited {
            default_type application/grpc;
            add_header grpc-status 8;
            add_header grpc-message "too many requests";
            add_header content-length 0;
            return 204;
        }
    }
}
"""


@pytest.mark.parametrize("refusal", ["", "error_page 429 = /limited;"], ids=["HTTP", "gRPC"])
def test_a_proxys_rate_limit_is_overload_and_is_waited_out(server, state, tmp_path, refusal):
    port = processes.free_port()
    config = RATE_LIMITED.replace("PORT", str(port)).replace("TARGET", server.target)
    (tmp_path / "nginx.conf").write_text(config.replace("REFUSAL", refusal))
    nginx = subprocess.Popen([program("nginx"), "-p", tmp_path, "-c", "nginx.conf", "-e", "log"])

    def refused(client, state):
        with pytest.raises(RondaError) as raised:
            [client.view_match(state) for _ in range(20)]
        return raised.value

    try:
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        with Client(f"127.0.0.1:{port}", retries=0) as hasty, Client(f"127.0.0.1:{port}") as usual:
            error = refused(hasty, state)
            assert (type(error), error.reason) == (UnavailableError, "OVERLOADED")
            assert usual.view_match(state).state == state
            assert refused(usual, "A" * 20_000).reason == "REQUEST_TOO_LARGE"
    finally:
        processes.stop(nginx)


def test_the_javascript_client_outlasts_a_workers_restart():
    script = f"""
        import {{ RondaClient }} from "{(CLIENT / "ronda.js").as_uri()}";
        const client = new RondaClient({{ baseUrl: process.env.URL }});
        await client.listRulesets();
        process.kill(Number(process.env.WORKER), "SIGKILL");
        console.log((await client.listRulesets()).rulesets.length);
    """
    with replica() as one:
        worker = str(one.pids("http")[-1])
        done = node("--input-type=module", "-e", script, URL=one.url, WORKER=worker)
        assert (done.stdout, len(one.pids("http"))) == (COUNT, 2), done.stderr


def test_an_idle_client_hangs_up_first_and_prints_nothing(server, idler):
    assert idler.connections
    wait_until(lambda: not idler.connections & connections(server.grpc_port), "it is closed")
    assert idler.communicate("\n", timeout=60) == (COUNT, "")
