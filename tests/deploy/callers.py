"""Sends anything to either transport, and fails on an answer that blames the server."""

import contextlib
import http.client
import json
from pathlib import Path

import grpc
from google.protobuf import json_format, message_factory
from google.rpc import error_details_pb2, status_pb2

from ronda.v1 import service_pb2 as pb
from ronda_api.errors import CODES
from ronda_client import to_dict
from tests.support.programs import program
from tests.support.server import RONDA, Server

MEMORY_CAP = 400 << 20
"""For each process. It counts thread stacks that are reserved and never touched."""
PATIENCE_SECONDS = 30
VERBS = {
    "StartMatch": "start",
    "ApplyMove": "applyMove",
    "ViewMatch": "view",
    "SuggestMove": "suggestMove",
    "ReplayMatch": "replay",
    "InspectMatch": "inspect",
    "PlayBots": "playBots",
    "ReviewMatch": "review",
    "BatchApplyMoves": "batchApplyMoves",
    "AdvanceMatch": "advance",
}
CALLERS_FAULTS = {reason for reason, codes in CODES.items() if codes.http in (400, 409, 413, 422)}


class Callers:
    """Each call gives `OK` and the reply, or a reason that blames the caller and its detail."""

    def __init__(self, server, channel):
        self.server, self._channel = server, channel

    def by_json(self, call, request):
        body = request if isinstance(request, bytes) else json.dumps(request).encode()
        link = http.client.HTTPConnection(
            "127.0.0.1", self.server.http_port, timeout=PATIENCE_SECONDS
        )
        with contextlib.closing(link):
            link.request("POST", f"/v1/matches:{VERBS[call]}", body)
            answer = link.getresponse()
            reply = json.loads(answer.read())
        if answer.status == 200:
            return "OK", reply
        assert answer.status == CODES[reply["reason"]].http
        return self._refused(reply["reason"], reply["detail"], body)

    def by_grpc(self, call, body, **settings):
        method = self._channel.unary_unary(f"/ronda.v1.RefereeService/{call}")
        try:
            return "OK", method(body, PATIENCE_SECONDS, **settings)
        except grpc.RpcError as error:
            failure = error
        details = dict(failure.trailing_metadata()).get("grpc-status-details-bin")
        assert details, (failure, body[:600])
        info = error_details_pb2.ErrorInfo()
        status_pb2.Status.FromString(details).details[0].Unpack(info)
        assert failure.code().name == CODES[info.reason].grpc
        return self._refused(info.reason, failure.details(), body)

    def by_stream(self, bodies):
        method = self._channel.stream_stream("/ronda.v1.RefereeService/StreamMoves")
        replies = map(
            pb.StreamMovesResponse.FromString, method(iter(bodies), 10 * PATIENCE_SECONDS)
        )
        return [
            self._refused(reply.error.reason, reply.error.detail, body)
            if reply.HasField("error")
            else ("OK", reply.update)
            for body, reply in zip(bodies, replies, strict=True)
        ]

    def by_both(self, call, request):
        """The two transports must say the same."""
        reason, reply = self.by_json(call, request)
        grpc_reason, grpc_reply = self.by_grpc(call, encoded(call, request))
        if grpc_reason == "OK":
            grpc_reply = to_dict(message_class(call, "output_type").FromString(grpc_reply))
            reply, grpc_reply = _comparable(reply), _comparable(grpc_reply)
        assert (grpc_reason, grpc_reply) == (reason, reply), request
        return reason, reply

    def _refused(self, reason, detail, body):
        assert reason in CALLERS_FAULTS, (reason, body[:600], self.server.log("fault"))
        assert 0 < len(detail) < 1000, body[:600]
        return reason, detail


def _comparable(reply):
    """Without a batch's request ids, or the empty `candidates` that the gateway leaves out."""
    for result in reply.get("results", ()):
        if "error" in result:
            assert result["error"]["reason"] in CALLERS_FAULTS
            del result["error"]["requestId"]
    return {"candidates": []} | reply


def message_class(call, side):
    method = pb.DESCRIPTOR.services_by_name["RefereeService"].methods_by_name[call]
    return message_factory.GetMessageClass(getattr(method, side))


def encoded(call, request):
    return json_format.ParseDict(request, message_class(call, "input_type")()).SerializeToString()


def capped_server(**variables):
    command = (program("prlimit"), f"--data={MEMORY_CAP}", RONDA)
    # No shedding: a busy test machine must not turn an answer into OVERLOADED.
    return Server("--inspect", "--max-wait-ms=10000", command=command, **variables)


@contextlib.contextmanager
def checked_callers(server):
    assert str(MEMORY_CAP) in Path(f"/proc/{server.pids('http')[0]}/limits").read_text()
    with grpc.insecure_channel(server.target) as channel:
        yield Callers(server, channel)
    assert server.log("fault") + server.log("worker died") + server.log("library fault") == []
    assert server.fetch("/readyz")[0] == 200
