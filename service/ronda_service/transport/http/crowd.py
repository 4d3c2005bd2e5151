"""Keeps silent and half-sent connections from taking every place.

granian has one time limit for an idle connection and for unfinished headers, and it must be long
enough to outlast a load balancer. It shows a connection only once a request is whole, so the
others are found among the process's files, and Linux tells what has passed on each.
"""

import asyncio
import contextlib
import os
import resource
import socket
import struct
import sys
from collections.abc import Collection
from typing import NamedTuple

_MOST_CONNECTIONS = 20_000
_MOST_UNANSWERED = 500
_SECONDS_BETWEEN_LOOKS = 1
_FILES_A_TURN = 32
_TCP_INFO = struct.Struct("=44xI4xI64xQ")
"""Of `struct tcp_info`: last_data_sent, last_data_recv and bytes_acked."""


class _Connection(NamedTuple):
    file: int
    peer: tuple[str, int]
    bytes_sent: int
    """With the peer, it tells one request from the next."""


def most_connections() -> int:
    """Some files are kept back, since a queued call needs two and so does a look at the crowd."""
    files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return min(_MOST_CONNECTIONS, files * 3 // 4) if files > 0 else _MOST_CONNECTIONS


async def thin(port: int, being_served: Collection[str]) -> None:
    """Closes the oldest of too many unanswered connections, and of too many idle ones."""
    most_idle = most_connections() // 2
    most_unanswered = min(_MOST_UNANSWERED, most_idle // 2)
    earlier: Collection[_Connection] = ()
    while sys.platform == "linux":
        await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
        files = sorted(map(int, os.listdir("/proc/self/fd")), reverse=True)  # noqa: PTH208
        idle: dict[_Connection, int] = {}
        unanswered: dict[_Connection, int] = {}
        for count, file in enumerate(files if len(files) > most_unanswered else ()):
            with contextlib.suppress(OSError), _copy(file) as link:
                found, quiet_ms, answered = _look_at(file, link)
                if link.getsockname()[1] == port:
                    (idle if answered else unanswered)[found] = quiet_ms
            if count % _FILES_A_TURN == 0:
                await asyncio.sleep(0)
        # One that is seen only once may hold a request that is about to be served.
        surplus = _oldest(idle, most_idle) + _oldest(unanswered, most_unanswered)
        _close([one for one in surplus if one in earlier], being_served)
        earlier = idle.keys() | unanswered.keys()


def _copy(file: int) -> socket.socket:
    """granian may close a file at any moment, and its number then passes to another."""
    return socket.fromfd(file, socket.AF_INET, socket.SOCK_STREAM)


def _look_at(file: int, link: socket.socket) -> tuple[_Connection, int, bool]:
    """Also the milliseconds since its last reply, and whether nothing has come since."""
    info = link.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
    since_sent, since_received, sent = _TCP_INFO.unpack(info.ljust(_TCP_INFO.size, b"\0"))
    connection = _Connection(file, link.getpeername()[:2], sent)
    return connection, since_sent, sent > 0 and since_sent <= since_received


def _oldest(ages: dict[_Connection, int], kept: int) -> list[_Connection]:
    return sorted(ages, key=ages.__getitem__)[kept:]


def _close(connections: list[_Connection], being_served: Collection[str]) -> None:
    spared_ports = {int(peer.rpartition(":")[2]) for peer in being_served}
    for one in connections:
        with contextlib.suppress(OSError), _copy(one.file) as link:
            if one.peer[1] not in spared_ports and _look_at(one.file, link)[0] == one:
                link.shutdown(socket.SHUT_RDWR)
