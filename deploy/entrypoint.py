"""The image's entry point: runs `ronda` with its arguments, or checks the server's health."""

import http.client
import os
import sys


def setting(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def http_port() -> str:
    """Hosts such as Cloud Run name their one port in PORT. It may be meant for gRPC."""
    hosts_port = setting("PORT")
    is_free = hosts_port and hosts_port != setting("RONDA_GRPC_PORT", "50051")
    return setting("RONDA_HTTP_PORT", hosts_port if is_free else "8080")


def is_ready() -> bool:
    link = http.client.HTTPConnection("127.0.0.1", int(http_port()))
    link.connect()
    if setting("RONDA_TLS_CERT"):
        return True  # The server may demand a certificate, so an open port must do.
    link.request("GET", "/ready")
    return link.getresponse().status == 200


if sys.argv[1:] == ["healthcheck"]:
    sys.exit(not is_ready())
os.execvpe("ronda", ["ronda", *sys.argv[1:]], os.environ | {"RONDA_HTTP_PORT": http_port()})
