"""What generated clients need of the OpenAPI document."""

import jsonschema_rs
import pytest

from ronda.v1 import service_pb2
from tests.support.callers import OPENAPI

SCHEMAS = OPENAPI["components"]["schemas"]
MESSAGES = [name for name in SCHEMAS if "properties" in SCHEMAS[name] and name != "Problem"]


def takes(schema, value):
    return jsonschema_rs.is_valid(schema | {"components": {"schemas": SCHEMAS}}, value)


@pytest.mark.parametrize("name", MESSAGES)
def test_a_field_is_nullable_exactly_if_its_absence_means_something(name):
    schema = SCHEMAS[name]
    for field in service_pb2.DESCRIPTOR.pool.FindMessageTypeByName(f"ronda.v1.{name}").fields:
        # The arms of a choice are not nullable, or it could not say that it holds exactly one.
        arm = field.containing_oneof and not field.containing_oneof.name.startswith("_")
        may_lack = field.json_name not in schema.get("required", [])
        nullable = takes(schema["properties"][field.json_name], None)
        assert nullable == (field.has_presence and may_lack and not arm), field.name


def test_a_nullable_field_keeps_its_type():
    start = {"$ref": "#/components/schemas/StartMatchRequest"}
    assert takes(start, {"ruleset": "kent", "setup": {"dealer": 0, "position": None}})
    assert not takes(start, {"ruleset": "kent", "setup": {"dealer": "first"}})
