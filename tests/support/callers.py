"""Both transports behind one interface, with requests and replies as ProtoJSON dicts."""

import http.client
import json
import random
from importlib.resources import files
from urllib.parse import urlencode

import grpc
from google.protobuf import json_format, message_factory
from google.rpc import error_details_pb2, status_pb2
from prometheus_client.parser import text_string_to_metric_families

from ronda.v1 import service_pb2

OPENAPI = json.loads(files("ronda.v1").joinpath("openapi.json").read_text())
ROUTES = {
    operation["operationId"]: (verb.upper(), path)
    for path, operations in OPENAPI["paths"].items()
    for verb, operation in operations.items()
}
METHODS = service_pb2.DESCRIPTOR.services_by_name["RefereeService"].methods_by_name


class Refused(Exception):
    def __init__(self, code, reason, detail, request_id, message=None):
        super().__init__(code, reason, detail)
        self.code, self.reason, self.detail, self.request_id = code, reason, detail, request_id
        self.message = message


def request_class(name):
    return message_factory.GetMessageClass(METHODS[name].input_type)


def reply_class(name):
    return message_factory.GetMessageClass(METHODS[name].output_type)


def as_dict(message):
    return json_format.MessageToDict(message, always_print_fields_with_no_presence=True)


def refusal_of(error):
    trailers = dict(error.trailing_metadata() or ())
    if "grpc-status-details-bin" not in trailers:
        raise error
    status = status_pb2.Status.FromString(trailers["grpc-status-details-bin"])
    info = error_details_pb2.ErrorInfo()
    assert status.details[0].Unpack(info)
    assert (status.code, status.message) == (error.code().value[0], error.details())
    assert trailers.get("ronda-reason", info.reason) == info.reason
    words = error_details_pb2.LocalizedMessage()
    message = words.message if status.details[-1].Unpack(words) else None
    request_id = info.metadata["requestId"]
    return Refused(error.code().name, info.reason, status.message, request_id, message)


class Caller:
    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def refusal(self, name, request, headers=None):
        try:
            reply = self.call(name, request, headers)
        except Refused as refused:
            return refused
        raise AssertionError(f"accepted: {reply}")

    def start(self, ruleset="ronda-classic", **more):
        return self.call("StartMatch", {"ruleset": ruleset, "seed": "doors", **more})


class Http(Caller):
    def __init__(self, server):
        self.port = server.http_port

    @property
    def connection(self):
        if "_connection" not in vars(self):
            self._connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        return self._connection

    def raw(self, name, body, headers=None):
        verb, path = ROUTES[name]
        if verb == "GET":
            path, body = f"{path}?{urlencode(json.loads(body))}".rstrip("?"), None
        self.connection.request(verb, path, body, headers or {})
        with self.connection.getresponse() as response:
            self.headers, reply = response.headers, response.read()
        if response.status == 200:
            assert self.headers.get_content_type() == "application/json"
            return reply
        assert self.headers.get_content_type() == "application/problem+json"
        problem = json.loads(reply)
        assert problem["status"] == response.status
        parts = problem["reason"], problem["detail"], problem["requestId"], problem.get("message")
        raise Refused(response.status, *parts)

    def encode(self, _name, request):
        return json.dumps(request).encode()

    def call(self, name, request, headers=None):
        body = request if isinstance(request, bytes) else self.encode(name, request)
        return json.loads(self.raw(name, body, headers))


class Grpc(Caller):
    def __init__(self, server, options=()):
        options = [
            *options,
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_receive_message_length", -1),
        ]
        self.connection = grpc.insecure_channel(server.target, options)

    def raw(self, name, body, headers=None):
        method = self.connection.unary_unary(f"/ronda.v1.RefereeService/{name}")
        try:
            return method(body, timeout=60, metadata=tuple((headers or {}).items()))
        except grpc.RpcError as error:
            raise refusal_of(error) from None

    def encode(self, name, request):
        return json_format.ParseDict(request, request_class(name)()).SerializeToString()

    def call(self, name, request, headers=None):
        body = request if isinstance(request, bytes) else self.encode(name, request)
        return as_dict(reply_class(name).FromString(self.raw(name, body, headers)))

    def stream(self, messages, headers=None):
        """The replies to an iterable of StreamMoves messages, as they come."""
        name = "StreamMoves"
        method = self.connection.stream_stream(f"/ronda.v1.RefereeService/{name}")
        bodies = (one if isinstance(one, bytes) else self.encode(name, one) for one in messages)
        try:
            for reply in method(bodies, timeout=60, metadata=tuple((headers or {}).items())):
                yield as_dict(reply_class(name).FromString(reply))
        except grpc.RpcError as error:
            raise refusal_of(error) from None


def next_move(update, luck=None):
    """An ApplyMove request for a listed move of an awaited seat."""
    luck = luck or random.Random(0)
    seat = luck.choice(update["public"]["awaiting"])
    move = luck.choice(update["seats"][seat]["legalMoves"])
    return {"state": update["state"], "seat": seat, "move": move}


def metric(server, name, **labels):
    """The sum of a metric's samples that have these labels."""
    families = text_string_to_metric_families(server.fetch("/metrics")[2].decode())
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())
