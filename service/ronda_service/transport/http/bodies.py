"""Reads request bodies on the event loop, within a time limit and a budget of memory."""

import asyncio

from granian.rsgi import HTTPProtocol, ProtocolClosed

from ronda_api import errors
from ronda_api.limits import MAX_REQUEST_BYTES
from ronda_engine import Refusal

_SMALL_BYTES = 2048
"""A move always fits, so moves are served even when the budget is spent."""
_BUDGET_BYTES = 12 * MAX_REQUEST_BYTES
_MOST_DISCARDED_BYTES = 32 * MAX_REQUEST_BYTES


class Bodies:
    def __init__(self, read_timeout: float) -> None:
        self._read_timeout = read_timeout
        self._held = 0

    async def read(self, protocol: HTTPProtocol, length: str | None) -> bytes | Refusal:
        try:
            if length and int(length) > _MOST_DISCARDED_BYTES:
                return errors.too_large()
            small = length and int(length) <= _SMALL_BYTES
            async with asyncio.timeout(self._read_timeout):
                return await (protocol() if small else self._read_in_parts(protocol))
        except TimeoutError:
            return errors.too_slow(self._read_timeout)
        except (ProtocolClosed, ValueError):
            return errors.malformed("the body must be as long as its headers say")

    async def _read_in_parts(self, protocol: HTTPProtocol) -> bytes | Refusal:
        """Reads on past a limit, keeping nothing: a caller still sending would miss the refusal."""
        kept, size = bytearray(), 0
        try:
            async for part in protocol:
                whole, size = len(kept) == size, size + len(part)
                room = size <= _SMALL_BYTES or self._held < _BUDGET_BYTES
                if whole and room and size <= MAX_REQUEST_BYTES:
                    kept += part
                    self._held += len(part)
                    continue
                self._held -= len(kept)
                kept.clear()
                if size > _MOST_DISCARDED_BYTES:
                    break
        finally:
            self._held -= len(kept)
        if size > MAX_REQUEST_BYTES:
            return errors.too_large()
        if len(kept) < size:
            return errors.overloaded("too many large requests are arriving")
        return bytes(kept)
