"""Empty calls on the service's own stack: the floor under a move's cost."""

import sys

from flask import Flask, request

REPLY_BYTES = 600

app = Flask(__name__)


@app.post("/echo")
def echo():
    return request.get_json()


async def serve_grpc(port):
    import grpc

    reply = bytes(REPLY_BYTES)

    async def answer(_request, _context):
        return reply

    server = grpc.aio.server()
    methods = {"Echo": grpc.unary_unary_rpc_method_handler(answer)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler("bench.Echo", methods)])
    server.add_insecure_port(f"127.0.0.1:{port}")
    await server.start()
    await server.wait_for_termination()


if __name__ == "__main__":
    import uvloop

    uvloop.run(serve_grpc(int(sys.argv[1])))
