"""A name server on loopback whose answer a test can change, as a headless Service's does."""

import contextlib
import socket
import socketserver
import struct
import threading

_A = 1


class _Query(socketserver.BaseRequestHandler):
    def handle(self):
        query, sock = self.request
        end = query.index(0, 12) + 5  # The name, its type and its class.
        wanted = int.from_bytes(query[end - 4 : end - 2]) == _A
        found = list(self.server.addresses) if wanted else []
        self.server.lookups += wanted
        head = query[:2] + struct.pack("!5H", 0x8580, 1, len(found), 0, 0)
        record = struct.pack("!3HIH", 0xC00C, _A, 1, 0, 4)
        answers = b"".join(record + socket.inet_aton(address) for address in found)
        sock.sendto(head + query[12:end] + answers, self.client_address)


@contextlib.contextmanager
def resolver(*addresses):
    """Gives every name the `addresses` that it holds at the time, and counts the `lookups`."""
    with socketserver.UDPServer(("127.0.0.1", 0), _Query) as server:
        server.addresses, server.lookups = addresses, 0
        server.prefix = f"dns://127.0.0.1:{server.server_address[1]}/"
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
