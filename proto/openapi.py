"""Derives the gateway's OpenAPI document from the commented .proto files."""

import re
from collections.abc import Callable
from typing import Any

from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FieldDescriptorProto,
    FileDescriptorProto,
    FileDescriptorSet,
    ServiceDescriptorProto,
)

Json = dict[str, Any]
Comment = Callable[..., str]
"""The comment at a path of field numbers and indexes below one element of a file."""

_FILE, _FIELD = FileDescriptorProto, FieldDescriptorProto
_CHILDREN = 2  # A message's fields, an enum's values and a service's methods share this number.
_REQUIRED, _OPTIONAL = "Required. ", "Optional. "
_SCALARS: dict[int, Json] = {
    _FIELD.TYPE_STRING: {"type": "string"},
    _FIELD.TYPE_BOOL: {"type": "boolean"},
    _FIELD.TYPE_INT32: {"type": "integer", "format": "int32"},
    _FIELD.TYPE_DOUBLE: {"type": "number", "format": "double"},
}
_MESSAGE = "For a refused move with `narrate`: a sentence for the player, in its language."
_PASTE = "paste the state of an earlier reply"
_EXAMPLES: Json = {
    "AdvanceMatch": {
        "start": {"ruleset": "kdoub", "seatCount": 3},
        "control": {"bots": [{"seat": 2}], "turnSeconds": 20},
    },
    # The seed deals seat 0 the card that the next example plays.
    "StartMatch": {"ruleset": "ronda-classic", "options": {"target": "21"}, "seed": "tea"},
    "ApplyMove": {"state": _PASTE, "seat": 0, "move": {"play": {"card": "10-coins"}}},
    "BatchApplyMoves": {"requests": [{"state": _PASTE, "seat": 0, "move": {"timeout": {}}}]},
    "PlayBots": {"state": _PASTE, "bots": [{"seat": 1, "level": "medium"}]},
    "ViewMatch": {"state": _PASTE},
    "SuggestMove": {"state": _PASTE, "seat": 0, "level": "medium"},
    "InspectMatch": {"state": _PASTE},
    "ReplayMatch": {
        "start": {"ruleset": "battle", "seed": "tea"},
        "moves": [{"seat": 0, "move": {"flip": {}}}],
    },
    "ReviewMatch": {
        "start": {"ruleset": "ronda-classic", "seed": "tea"},
        "moves": [{"seat": 0, "move": {"play": {"card": "10-coins"}}}],
        "seat": 0,
    },
}


def document(files: FileDescriptorSet) -> Json:
    messages: dict[str, tuple[DescriptorProto, Comment]] = {}
    enums: dict[str, tuple[EnumDescriptorProto, Comment]] = {}
    services: list[tuple[ServiceDescriptorProto, Comment]] = []
    for file in files.file:
        for index, message in enumerate(file.message_type):
            messages[message.name] = (
                message,
                _comments(file, _FILE.MESSAGE_TYPE_FIELD_NUMBER, index),
            )
        for index, enum in enumerate(file.enum_type):
            enums[enum.name] = enum, _comments(file, _FILE.ENUM_TYPE_FIELD_NUMBER, index)
        for index, service in enumerate(file.service):
            services.append((service, _comments(file, _FILE.SERVICE_FIELD_NUMBER, index)))
    [(service, comment)] = services
    problem, errors = _errors(*enums.pop("ErrorReason"))

    def reachable(names: set[str]) -> set[str]:
        fields = [field for name in names if name in messages for field in messages[name][0].field]
        more = names | {_short(field.type_name) for field in fields} & {*messages, *enums}
        return names if more == names else reachable(more)

    paths: Json = {}
    inputs, outputs = set(), set()
    for index, method in enumerate(service.method):
        summary, _, route = comment(_CHILDREN, index).partition(" JSON: ")
        if route:
            verb, path = route.split()
            request, reply = _short(method.input_type), _short(method.output_type)
            inputs.add(request)
            outputs.add(reply)
            body = None if verb == "GET" else request
            operation = _operation(method.name, summary, body, reply, errors)
            if body is None:
                operation["parameters"] = _query(*messages[request])
            paths[path] = {verb.lower(): operation}
    inputs = reachable(inputs)
    schemas = {
        name: _enum(*enums[name]) if name in enums else _message(*messages[name], name in inputs)
        for name in sorted(inputs | reachable(outputs))
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "Ronda referee", "version": "1", "description": comment()},
        "security": [{}, {"apiKey": []}],
        "paths": paths,
        "components": {
            "schemas": schemas | {"Problem": problem},
            "responses": errors,
            "securitySchemes": {"apiKey": {"type": "http", "scheme": "bearer"}},
        },
    }


def _comments(file: FileDescriptorProto, *base: int) -> Comment:
    found = {tuple(place.path): place.leading_comments for place in file.source_code_info.location}
    return lambda *path: " ".join(found.get((*base, *path), "").split())


def _short(type_name: str) -> str:
    return type_name.rpartition(".")[2]


def _ref(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}


def _operation(name: str, summary: str, request: str | None, reply: str, errors: Json) -> Json:
    operation: Json = {"operationId": name, "summary": name, "description": summary}
    if request:
        example = {"example": _EXAMPLES[name]} if name in _EXAMPLES else {}
        content = {"application/json": {"schema": _ref(request)} | example}
        operation["requestBody"] = {"required": True, "content": content}
    accepted = {
        "description": "Accepted.",
        "content": {"application/json": {"schema": _ref(reply)}},
    }
    refused = {status: {"$ref": f"#/components/responses/{status}"} for status in errors}
    return operation | {"responses": {"200": accepted} | refused}


def _query(message: DescriptorProto, comment: Comment) -> list[Json]:
    return [
        {
            "name": field.json_name,
            "in": "query",
            "description": comment(_CHILDREN, index),
            "schema": _field(message, field),
        }
        for index, field in enumerate(message.field)
    ]


def _message(message: DescriptorProto, comment: Comment, is_input: bool) -> Json:
    properties, required = {}, []
    for index, field in enumerate(message.field):
        text = comment(_CHILDREN, index)
        described = {"description": text.removeprefix(_REQUIRED)} if text else {}
        kind = _field(message, field)
        single_message = field.type == _FIELD.TYPE_MESSAGE and field.label != _FIELD.LABEL_REPEATED
        has_presence = field.HasField("oneof_index") or single_message or text.startswith(_OPTIONAL)
        if text.startswith(_REQUIRED) or not (is_input or has_presence):
            required.append(field.json_name)
        elif field.proto3_optional or (single_message and not field.HasField("oneof_index")):
            kind = _nullable(kind)
        properties[field.json_name] = kind | described
    schema: Json = {"type": "object", "description": comment(), "properties": properties}
    if required:
        schema["required"] = required
    if any(field.HasField("oneof_index") and not field.proto3_optional for field in message.field):
        schema["minProperties"] = schema["maxProperties"] = len(required) + 1
    if is_input:
        schema["additionalProperties"] = False
    return schema


def _field(message: DescriptorProto, field: FieldDescriptorProto) -> Json:
    for entry in message.nested_type:
        if entry.options.map_entry and entry.name == _short(field.type_name):
            return {"type": "object", "additionalProperties": _SCALARS[entry.field[1].type]}
    item = _ref(_short(field.type_name)) if field.type_name else _SCALARS[field.type]
    return {"type": "array", "items": item} if field.label == _FIELD.LABEL_REPEATED else item


def _nullable(kind: Json) -> Json:
    """Without this, generated clients cannot tell an absent field from 0 or false."""
    if "$ref" in kind:
        return {"anyOf": [kind, {"type": "null"}]}
    return kind | {"type": [kind["type"], "null"]}


def _enum(enum: EnumDescriptorProto, comment: Comment) -> Json:
    values = {one.name: comment(_CHILDREN, i) for i, one in enumerate(enum.value) if one.number}
    meanings = "".join(f"\n- `{name}`: {meaning}" for name, meaning in values.items())
    return _open_enum(f"{comment()}\n{meanings}", list(values))


def _open_enum(description: str, values: list[str]) -> Json:
    """Not `enum`, with which a generated client would crash on a value added later."""
    return {"type": "string", "description": description, "x-extensible-enum": values}


def _errors(catalogue: EnumDescriptorProto, comment: Comment) -> tuple[Json, Json]:
    """The problem document's schema, and a response for each HTTP status."""
    reasons, meanings = [], dict[str, list[str]]()
    for index, value in enumerate(catalogue.value):
        if entry := re.fullmatch(r"\w+, (\d+)\. (.*)", comment(_CHILDREN, index)):
            reasons.append(value.name.removeprefix("ERROR_REASON_"))
            meanings.setdefault(entry[1], []).append(f"- `{reasons[-1]}`: {entry[2]}")
    properties = {
        "type": {"type": "string", "description": "Always `about:blank`: act on `reason`."},
        "title": {"type": "string", "description": "The HTTP status's name."},
        "status": {"type": "integer", "description": "The HTTP status."},
        "reason": _open_enum("From the catalogue, which may grow.", reasons),
        "detail": {"type": "string", "description": "The field at fault and what would be right."},
        "requestId": {"type": "string", "description": "Finds this call in the server's log."},
    }
    problem = {
        "type": "object",
        "description": "A refusal, as in RFC 9457.",
        "properties": properties | {"message": {"type": "string", "description": _MESSAGE}},
        "required": list(properties),
    }
    content = {"application/problem+json": {"schema": _ref("Problem")}}
    return problem, {
        status: {"description": "\n".join(lines), "content": content}
        for status, lines in sorted(meanings.items())
    }
