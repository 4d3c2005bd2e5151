"""Checks the TLS files at the start, since the servers' own libraries would only crash on them."""

import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from cryptography.x509.oid import PublicKeyAlgorithmOID as Algorithm

from ronda_service.usage import UsageError


def check(certificate: Path | None, key: Path | None, client_ca: Path | None) -> None:
    if not (certificate and key):
        raise UsageError("TLS needs both --tls-cert and --tls-key")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    try:
        context.load_cert_chain(certificate, key, password="")
        leaf = x509.load_pem_x509_certificate(certificate.read_bytes())
    except (ssl.SSLError, ValueError):
        raise UsageError(
            "--tls-cert and --tls-key must be a PEM certificate and its own unencrypted key"
        ) from None
    if leaf.version is not x509.Version.v3:
        raise UsageError("--tls-cert must be an X.509 v3 certificate; give it a subjectAltName")
    if not _has_usable_key(leaf):
        raise UsageError(
            "--tls-key must be RSA of 2048, 3072 or 4096 bits, ECDSA P-256 or P-384, or Ed25519"
        )
    if client_ca:
        try:
            context.load_verify_locations(client_ca)
        except ssl.SSLError:
            raise UsageError("--tls-client-ca must hold PEM certificates") from None


def _has_usable_key(certificate: x509.Certificate) -> bool:
    """These are the kinds that granian can sign with."""
    algorithm = certificate.public_key_algorithm_oid
    if algorithm not in (Algorithm.RSAES_PKCS1_v1_5, Algorithm.EC_PUBLIC_KEY):
        return algorithm == Algorithm.ED25519
    match certificate.public_key():
        case rsa.RSAPublicKey(key_size=2048 | 3072 | 4096):
            return True
        case ec.EllipticCurvePublicKey(curve=ec.SECP256R1() | ec.SECP384R1()):
            return True
    return False
