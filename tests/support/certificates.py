"""Makes throwaway certificates for TLS on loopback."""

import datetime
import ipaddress
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

_PEM = serialization.Encoding.PEM


class Certificates(NamedTuple):
    """PEM files: an authority, and a server and a client that it has signed."""

    ca: Path
    server_cert: Path
    server_key: Path
    client_cert: Path
    client_key: Path

    def flags(self, *, mutual=False):
        """What `ronda serve` needs to use them."""
        flags = ["--tls-cert", str(self.server_cert), "--tls-key", str(self.server_key)]
        return [*flags, "--tls-client-ca", str(self.ca)] if mutual else flags


def make_certificates(folder):
    """Each call makes a new authority. The server is `localhost`, `ronda.test` and 127.0.0.1."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    ca_key = ec.generate_private_key(ec.SECP256R1())
    now = datetime.datetime.now(datetime.UTC)

    def issue(name, key, *extensions):
        builder = (
            x509.CertificateBuilder()
            .subject_name(_named(name))
            .issuer_name(_named("ca"))
            .public_key(key.public_key())
            .serial_number(x509.random_serial_number())
            .not_valid_before(now - datetime.timedelta(hours=1))
            .not_valid_after(now + datetime.timedelta(days=1))
            .add_extension(x509.BasicConstraints(key is ca_key, None), critical=True)
        )
        # Python 3.13 verifies strictly, and wants both identifiers and the authority's key usage.
        for extension in (
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(ca_key.public_key()),
            *extensions,
        ):
            builder = builder.add_extension(extension, critical=False)
        path = folder / f"{name}.pem"
        path.write_bytes(builder.sign(ca_key, hashes.SHA256()).public_bytes(_PEM))
        return path

    def leaf(name, usage, *extensions):
        key, path = ec.generate_private_key(ec.SECP256R1()), folder / f"{name}.key"
        form, plain = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        path.write_bytes(key.private_bytes(_PEM, form, plain))
        return issue(name, key, x509.ExtendedKeyUsage([usage]), *extensions), path

    signs_certificates = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
    loopback = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    hosts = [x509.DNSName("localhost"), x509.DNSName("ronda.test"), loopback]
    return Certificates(
        issue("ca", ca_key, signs_certificates),
        *leaf("server", ExtendedKeyUsageOID.SERVER_AUTH, x509.SubjectAlternativeName(hosts)),
        *leaf("client", ExtendedKeyUsageOID.CLIENT_AUTH),
    )


def _named(name):
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, f"ronda test {name}")])
