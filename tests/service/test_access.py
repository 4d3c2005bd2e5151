"""API keys, TLS, client certificates and CORS."""

import re
import socket
import ssl
import subprocess
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import grpc
import pytest
from cryptography import x509
from grpc_health.v1 import health_pb2, health_pb2_grpc

from ronda.v1 import service_pb2, service_pb2_grpc
from tests.support.callers import ROUTES, Grpc, Refused
from tests.support.certificates import make_certificates
from tests.support.programs import program
from tests.support.server import KEY, RONDA, Server, clean_environment

ORIGIN = "https://play.example.com"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("secrets")
    (folder / "api").write_text("first-key\r\nsecond-key\n")
    (folder / "state").write_text(KEY + "\n")
    with Server(
        "--cors-origins",
        f"{ORIGIN}/, http://localhost:3000",
        RONDA_STATE_KEYS=None,
        RONDA_STATE_KEYS_FILE=folder / "state",
        RONDA_API_KEYS_FILE=folder / "api",
    ) as server:
        yield server


def test_every_call_demands_a_key(guarded, caller_kind, caller):
    with caller_kind(guarded) as locked:
        for name in ROUTES:
            # A large request may take another way, through a queue.
            for body in [{}] if name == "ListRulesets" else [b"no request", b"no request" * 1000]:
                assert locked.refusal(name, body).reason == "UNAUTHENTICATED", name
        for wrong in (
            "Bearer",
            "Bearer first",
            "Bearer first-key2",
            "Basic first-key",
            "first-key",
        ):
            refused = locked.refusal("ListRulesets", {}, {"authorization": wrong})
            assert refused.reason == "UNAUTHENTICATED"
        for right in ("Bearer first-key", "bearer second-key"):
            view = {"state": caller.start()["state"]}
            assert (
                locked.call("ViewMatch", view, {"authorization": right})["state"] == view["state"]
            )


def test_a_stream_demands_a_key(guarded):
    with Grpc(guarded) as rpc:
        with pytest.raises(Refused, match="UNAUTHENTICATED"):
            next(rpc.stream([{}]))
        assert len(list(rpc.stream([{}], {"authorization": "Bearer first-key"}))) == 1


def test_probes_stay_open(guarded):
    for path in ("/healthz", "/readyz", "/metrics", "/openapi.json"):
        assert guarded.fetch(path)[0] == 200
    assert guarded.fetch("/v1/rulesets")[1]["WWW-Authenticate"] == "Bearer"
    with grpc.insecure_channel(guarded.target) as channel:
        reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), 30)
    assert reply.status == reply.SERVING


def test_cors_is_for_listed_origins_only(guarded, server):
    def allowed(where, origin, method):
        headers = where.fetch("/v1/matches:start", None, {"Origin": origin}, method)[1]
        return headers["Access-Control-Allow-Origin"]

    for method in ("OPTIONS", "POST"):
        assert allowed(guarded, ORIGIN, method) == ORIGIN
        assert allowed(guarded, ORIGIN + ".example.org", method) is None
        assert allowed(server, ORIGIN, method) is None
    status, headers, _ = guarded.fetch("/v1/matches:start", None, {"Origin": ORIGIN}, "OPTIONS")
    assert (status, headers["Vary"]) == (200, "Origin")
    allowed_headers = set(headers["Access-Control-Allow-Headers"].lower().split(", "))
    assert {"authorization", "content-type", "baggage", "sentry-trace"} <= allowed_headers


def test_keys_written_as_in_a_dotenv_file_work_as_they_stand_with_a_warning(tmp_path):
    keys = ['"alpha"', "RONDA_API_KEYS=beta", "Z2FtbWE=", "delta"]
    (tmp_path / "api").write_text("\n".join(keys))
    with Server(RONDA_API_KEYS_FILE=tmp_path / "api") as server:
        for key in keys:
            assert server.fetch("/v1/rulesets", None, {"Authorization": f"Bearer {key}"})[0] == 200
        quotes, name = (line["message"] for line in server.log("suspect key"))
        assert "key 1 has quotes" in quotes
        assert "key 2 begins with a variable's name" in name
        assert not any(secret in server.log_text() for secret in ("alpha", "beta"))


@pytest.mark.parametrize("variable", ["RONDA_API_KEYS_FILE", "RONDA_STATE_KEYS_FILE"])
def test_a_key_file_from_notepad_is_refused_as_not_utf8(tmp_path, variable):
    (tmp_path / "keys").write_text(KEY, encoding="utf-16")
    environment = clean_environment(**{variable: tmp_path / "keys"})
    ended = subprocess.run([RONDA, "serve"], env=environment, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)
    assert b"is not UTF-8" in ended.stderr


def over_https(server, trusted, identity):
    context = ssl.create_default_context(cafile=trusted.ca)
    if identity:
        context.load_cert_chain(identity.client_cert, identity.client_key)
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    try:
        with opener.open(f"https://127.0.0.1:{server.http_port}/v1/rulesets", timeout=30) as reply:
            return reply.status == 200
    except OSError:
        return False


def over_grpc(server, trusted, identity):
    pair = (identity.client_key.read_bytes(), identity.client_cert.read_bytes()) if identity else ()
    credentials = grpc.ssl_channel_credentials(trusted.ca.read_bytes(), *pair)
    with grpc.secure_channel(server.target, credentials) as channel:
        stub = service_pb2_grpc.RefereeServiceStub(channel)
        try:
            return bool(stub.ListRulesets(service_pb2.ListRulesetsRequest(), timeout=30).rulesets)
        except grpc.RpcError:
            return False


@pytest.mark.parametrize("mutual", [False, True], ids=["tls", "client certificates"])
def test_tls_on_both_ports(tmp_path, mutual):
    ours, theirs = make_certificates(tmp_path / "ours"), make_certificates(tmp_path / "theirs")
    with Server(*ours.flags(mutual=mutual)) as server:
        for served in (over_https, over_grpc):
            assert served(server, ours, ours)
            assert served(server, ours, None) is not mutual
            assert served(server, ours, theirs) is not mutual
        with Grpc(server) as plain, pytest.raises(grpc.RpcError):
            plain.start()
        assert all(line.startswith("{") for line in server.log_text().splitlines())


def self_signed(folder, kind, *, v3=True):
    """The flags for a certificate as people make one, with `openssl req`."""
    key, request, certificate = (folder / name for name in ("key", "request", "certificate"))
    (folder / "names").write_text("subjectAltName=IP:127.0.0.1")
    for step in (
        [
            "req",
            "-newkey",
            *kind.split(),
            "-nodes",
            "-subj",
            "/CN=x",
            "-keyout",
            key,
            "-out",
            request,
        ],
        ["x509", "-req", "-in", request, "-key", key, "-out", certificate]
        + ["-extfile", folder / "names"] * v3,
    ):
        subprocess.run([program("openssl"), *step], check=True, capture_output=True, timeout=60)
    return ["--tls-cert", certificate, "--tls-key", key]


@pytest.mark.parametrize(
    ("kind", "v3", "naming"),
    [
        ("rsa:2048", False, b"X.509 v3"),
        ("ec -pkeyopt ec_paramgen_curve:P-521", True, b"P-256 or P-384"),
        ("rsa:2560", True, b"2048, 3072 or 4096 bits"),
        ("ed448", True, b"Ed25519"),
    ],
)
def test_a_certificate_that_cannot_be_served_ends_it_with_one_line(tmp_path, kind, v3, naming):
    flags = self_signed(tmp_path, kind, v3=v3)
    if not v3 and x509.load_pem_x509_certificate(flags[1].read_bytes()).version.name == "v3":
        pytest.skip("this openssl no longer makes v1 certificates")
    command = [RONDA, "serve", *flags]
    ended = subprocess.run(command, env=clean_environment(), capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)
    assert naming in ended.stderr


@pytest.mark.parametrize("kind", ["rsa:2048", "ec -pkeyopt ec_paramgen_curve:P-384", "ed25519"])
def test_the_kinds_of_key_that_it_names_are_served(tmp_path, kind):
    flags = self_signed(tmp_path, kind)
    with Server(*flags) as server:
        assert over_https(server, SimpleNamespace(ca=flags[1]), None)


def test_a_workers_socket_for_its_own_probe_admits_no_one_else(server):
    held = {link.readlink().name for link in Path(f"/proc/{server.pids('grpc')[0]}/fd").iterdir()}
    named = re.findall(r"(\d+) @(ronda-probe-\w+)", Path("/proc/net/unix").read_text())
    [name] = {name for inode, name in named if f"socket:[{inode}]" in held}
    with grpc.insecure_channel(f"unix-abstract:{name}") as channel:
        stub = service_pb2_grpc.RefereeServiceStub(channel)
        with pytest.raises(grpc.RpcError, match="UNAVAILABLE"):
            stub.ListRulesets(service_pb2.ListRulesetsRequest(), timeout=30)


def test_an_unfinished_tls_handshake_blocks_no_one_and_times_out(tmp_path):
    ours = make_certificates(tmp_path)
    with Server(*ours.flags(), "--idle-timeout", "2") as server:
        for port, served in ((server.grpc_port, over_grpc), (server.http_port, over_https)):
            with socket.create_connection(("127.0.0.1", port), timeout=30) as silent:
                silent.sendall(b"\x16\x03")
                assert served(server, ours, None)
                assert silent.recv(1) == b""
