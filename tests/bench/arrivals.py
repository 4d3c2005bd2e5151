"""Sends calls at a fixed rate, whatever the server does, and times each from when it was due.

h2load sends a fixed rate in bursts, and a gRPC library would add its own delays, so these
are the few frames of HTTP/2 and HTTP/1.1 that the job needs.
"""

import select
import socket
import struct
import time
from itertools import cycle

DATA, HEADERS, SETTINGS, PING, WINDOW_UPDATE = 0, 1, 4, 6, 8
END_STREAM = ACK = 1
END_HEADERS = 4


def connect(port):
    connection = socket.create_connection(("127.0.0.1", port))
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return connection


def frame(kind, flags, stream, payload=b""):
    return len(payload).to_bytes(3) + struct.pack(">BBI", kind, flags, stream) + payload


class GrpcCaller:
    def __init__(self, port, path):
        headers = {":method": "POST", ":scheme": "http", ":path": path, ":authority": "bench"}
        headers |= {"content-type": "application/grpc", "te": "trailers"}
        self.headers = b"".join(
            bytes((0, len(name))) + name.encode() + bytes((len(value),)) + value.encode()
            for name, value in headers.items()
        )
        self.connections, self.due, self.unread, self.stream = [connect(port)], {}, b"", -1
        self.connections[0].sendall(
            b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
            + frame(SETTINGS, 0, 0)
            + frame(WINDOW_UPDATE, 0, 0, (2**30).to_bytes(4))
        )

    def send(self, body, due):
        self.stream += 2
        self.due[self.stream] = due
        head = frame(HEADERS, END_HEADERS, self.stream, self.headers)
        self.connections[0].sendall(head + frame(DATA, END_STREAM, self.stream, body))

    def finished(self, connection):
        self.unread += connection.recv(1 << 16)
        while len(self.unread) >= (end := 9 + int.from_bytes(self.unread[:3])):
            kind, flags, stream = struct.unpack(">BBI", self.unread[3:9])
            payload, self.unread = self.unread[9:end], self.unread[end:]
            if kind in (SETTINGS, PING) and not flags & ACK:
                connection.sendall(frame(kind, ACK, 0, payload if kind == PING else b""))
            elif kind == HEADERS and flags & END_STREAM:
                yield self.due.pop(stream)


class JsonCaller:
    def __init__(self, port, path):
        self.port, self.path = port, path
        self.connections = [connect(port) for _ in range(8)]
        self.idle, self.due, self.unread = list(self.connections), {}, {}

    def send(self, body, due):
        if not self.idle:
            self.connections.append(connect(self.port))
            self.idle.append(self.connections[-1])
        connection = self.idle.pop()
        self.due[connection], self.unread[connection] = due, b""
        head = f"POST {self.path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\n\r\n"
        connection.sendall(head.encode() + body)

    def finished(self, connection):
        self.unread[connection] += connection.recv(1 << 16)
        head, parted, body = self.unread[connection].partition(b"\r\n\r\n")
        if parted and len(body) == int(head.lower().split(b"content-length:")[1].split()[0]):
            if b"connection: close" in head.lower():
                self.connections.remove(connection)
                connection.close()
            else:
                self.idle.append(connection)
            yield self.due.pop(connection)


def latencies(caller, bodies, rate, calls):
    """Milliseconds for each call, sorted."""
    began, sent, taken, bodies = time.perf_counter() + 0.05, 0, [], cycle(bodies)
    while len(taken) < calls:
        now = time.perf_counter()
        assert now < began + calls / rate + 30, "the server stopped answering"
        if sent < calls and now >= began + sent / rate:
            caller.send(next(bodies), began + sent / rate)
            sent += 1
        for connection in select.select(caller.connections, [], [], 0)[0]:
            taken += [(time.perf_counter() - due) * 1000 for due in caller.finished(connection)]
    for connection in caller.connections:
        connection.close()
    return sorted(taken)
