"""The shedder's probe: a call that a worker makes to itself, and that waits as the others do.

It needs a way in that reaches this worker and no other, and that has no file to lose. Other
users of the machine can see that socket, so it demands a certificate that only this process has.
"""

import contextlib
import secrets
import sys
from datetime import UTC, datetime

import grpc
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from ronda_service.transport.shedding import Probe

_NAME = "ronda-probe"


def attach(server: grpc.aio.Server) -> Probe:
    key, certificate = _identity()
    guard = grpc.ssl_server_credentials([(key, certificate)], certificate, require_client_auth=True)
    if sys.platform == "linux":
        address = f"unix-abstract:{_NAME}-{secrets.token_hex(8)}"
        server.add_secure_port(address, guard)
    else:
        address = f"127.0.0.1:{server.add_secure_port('127.0.0.1:0', guard)}"
    options = [("grpc.ssl_target_name_override", _NAME), ("grpc.enable_http_proxy", 0)]
    credentials = grpc.ssl_channel_credentials(certificate, key, certificate)
    # An unknown method waits in the queue of RefereeService. Health has a queue of its own.
    call: grpc.aio.UnaryUnaryMultiCallable[bytes, bytes]
    call = grpc.aio.secure_channel(address, credentials, options).unary_unary(f"/{_NAME}/Wait")

    async def probe() -> None:
        with contextlib.suppress(grpc.RpcError):
            await call(b"")

    return probe


def _identity() -> tuple[bytes, bytes]:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, _NAME)])
    since, until = (datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 9999))
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, since, until)
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        draft.sign(key, hashes.SHA256()).public_bytes(Encoding.PEM),
    )
