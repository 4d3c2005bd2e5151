import json
import re

import jsonschema_rs
import pytest
from google.protobuf import json_format

from ronda_api.errors import CODES
from tests.support.callers import OPENAPI, ROUTES, Grpc, Http, reply_class

CARD = re.compile(r"\w+-(coins|cups|swords|clubs|hearts|diamonds|spades)")


@pytest.fixture(params=[Http, Grpc], ids=["http", "grpc"])
def caller_kind(request):
    return request.param


@pytest.fixture
def caller(caller_kind, server):
    with caller_kind(server) as opened:
        yield opened


@pytest.fixture
def http(server):
    with Http(server) as opened:
        yield opened


@pytest.fixture
def rpc(server):
    with Grpc(server) as opened:
        yield opened


def validator(name):
    verb, path = ROUTES[name]
    content = OPENAPI["paths"][path][verb.lower()]["responses"]["200"]["content"]
    schema = content["application/json"]["schema"] | {"components": OPENAPI["components"]}
    return jsonschema_rs.Draft202012Validator(schema)


VALIDATORS = {name: validator(name) for name in ROUTES}


@pytest.fixture
def both(http, rpc):
    """Makes a call through each transport, and gives the reply they agree on."""

    def call(name, request):
        text = http.raw(name, http.encode(name, request))
        assert http.headers.get_content_charset() == "utf-8"
        json_format.Parse(text, reply_class(name)())
        reply = json.loads(text)
        VALIDATORS[name].validate(reply)
        left_out = {"candidates": []} if name == "SuggestMove" else {}
        assert left_out | reply == rpc.call(name, request)
        return reply

    return call


@pytest.fixture
def refusal(http, rpc):
    def check(name, request, reason, naming):
        by_json, by_grpc = http.refusal(name, request), rpc.refusal(name, request)
        assert (by_json.reason, by_json.detail) == (by_grpc.reason, by_grpc.detail)
        assert (by_json.reason, (by_grpc.code, by_json.code)) == (reason, CODES[reason])
        assert http.headers.get_content_charset() == "utf-8"
        assert naming in by_json.detail
        assert not CARD.search(by_json.detail)
        assert by_json.message == by_grpc.message
        return by_json

    return check
