"""Turns a match into text that a caller can keep but neither read nor forge.

A state is unpadded URL-safe base64 of: a byte for its format, a five-byte key id, and the
packed match under AES-256-SIV with those six bytes as associated data. Every format keeps this
envelope, so that a release can tell a later release's state from a damaged one.
"""

from collections.abc import Sequence

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from ronda_api import states
from ronda_api.states import DEVICE_PREFIX, FORMAT, Opened
from ronda_engine import Malformed, Match, Reason, Refusal, pack, unpack
from ronda_engine.match import state_format

_HEADER_BYTES = 6


class _Key:
    def __init__(self, secret: bytes) -> None:
        self.id = _derive(secret, b"ronda/v1/key-id", _HEADER_BYTES - 1)
        self.cipher = AESSIV(_derive(secret, b"ronda/v1/state", 64))


class Keyring:
    """The first key seals and all open, which is how keys rotate."""

    def __init__(self, secrets: Sequence[bytes]) -> None:
        keys = [_Key(secret) for secret in secrets]
        self._sealer = keys[0]
        self._by_id = {key.id: key for key in keys}
        self.key_ids = [key_id.hex() for key_id in self._by_id]

    def seal(self, match: Match) -> str:
        """Deterministic, so that a retried call gives the same bytes."""
        key = self._sealer
        header = state_format(match).to_bytes() + key.id
        return states.encode(header + key.cipher.encrypt(pack(match), [header]))

    def open(self, state: str) -> Opened:
        if state.startswith(DEVICE_PREFIX):
            raise states.foreign("device", "server")
        sealed = states.decode(state)
        header = sealed[:_HEADER_BYTES]
        key = self._by_id.get(header[1:])
        if key is None:
            if not 1 <= header[0] <= FORMAT:
                raise states.damaged()
            raise Malformed(
                Reason.STATE_KEY_UNKNOWN,
                "state was sealed with a key that is not in this server's RONDA_STATE_KEYS",
            )
        try:
            packed = key.cipher.decrypt(sealed[_HEADER_BYTES:], [header])
        except InvalidTag:
            raise states.damaged() from None
        if header[0] > FORMAT:
            raise Refusal(
                Reason.STATE_TOO_NEW,
                "state was sealed by a later release; retry on another replica",
            )
        return Opened(unpack(packed), key.id.hex(), header[0])


def _derive(secret: bytes, purpose: bytes, length: int) -> bytes:
    return HKDF(SHA256(), length, salt=None, info=purpose).derive(secret)
