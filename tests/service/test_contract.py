"""The .proto files, the engine's records and the error catalogue say the same."""

import re
import subprocess
import sys
from enum import Enum
from pathlib import Path

import pytest
from msgspec.structs import fields
from packaging.version import Version

from ronda.v1 import service_pb2
from ronda_api.errors import CODES
from ronda_engine import Reason
from ronda_engine.core.events import EndReason, Event, ScoreReason, Secret
from ronda_engine.core.game import Board, Notes
from ronda_engine.core.moves import Move
from ronda_engine.core.records import Record
from ronda_engine.games.ronda.events import SetKind
from ronda_engine.views import HiddenSeat, View

ROOT = Path(__file__).parents[2]
POOL = service_pb2.DESCRIPTOR.pool
ONEOFS = {Move: "Move", Event: "Event", Secret: "PrivateEvent", Board: "Board", Notes: "Notes"}
KEYWORDS = """
    abstract any as assert associatedtype await boolean break byte case catch char class const
    continue default defer deinit do double else enum extends extension fallthrough false
    fileprivate final finally float for fun func goto guard if implements import in init inout
    instanceof int interface internal is let long native new nil null object open operator package
    precedencegroup private protected protocol repeat rethrows return self short static strictfp
    struct subscript super switch synchronized this throw throws transient true try typealias
    typeof val var void volatile when where while
"""


def descendants(kind):
    found = [one for one in kind.__subclasses__() if one.__module__.startswith("ronda_engine.")]
    return found + [deeper for one in found for deeper in descendants(one)]


def message(name):
    return POOL.FindMessageTypeByName(f"ronda.v1.{name}")


def files(file=service_pb2.DESCRIPTOR):
    return {file}.union(*map(files, file.dependencies))


RECORDS = [
    record
    for record in descendants(Record)
    if record not in (*ONEOFS, View, HiddenSeat)
    and not re.search(r"\.(bots|hints)", record.__module__)
]


@pytest.mark.parametrize("record", RECORDS, ids=lambda record: record.__name__)
def test_a_record_has_the_fields_of_its_message(record):
    expected = {field.json_name for field in message(record.__name__).fields}
    assert {field.encode_name for field in fields(record)} == expected


@pytest.mark.parametrize("kind", ONEOFS, ids=ONEOFS.values())
def test_a_oneof_has_an_arm_for_each_record(kind):
    arms = {field.message_type.name for field in message(ONEOFS[kind]).oneofs[0].fields}
    assert arms == {record.__name__ for record in descendants(kind)}


@pytest.mark.parametrize("enum", [EndReason, ScoreReason, SetKind])
def test_an_enum_has_the_values_of_the_contract(enum: type[Enum]):
    values = POOL.FindEnumTypeByName(f"ronda.v1.{enum.__name__}").values
    assert {member.value for member in enum} == {value.name for value in values if value.number}


def test_the_catalogue_and_the_docs_give_each_reason_the_codes_it_is_sent_with():
    text = (ROOT / "proto/ronda/v1/errors.proto").read_text()
    listed = re.findall(r"// (\w+), (\d+)\.\n.*\n  ERROR_REASON_(\w+)", text)
    assert {reason: (code, int(status)) for code, status, reason in listed} == CODES
    rows = re.findall(r"^\| ([A-Z_]+) \| (\d+) \|(.*)", (ROOT / "docs/api.md").read_text(), re.M)
    assert {
        reason: (code, int(status))
        for code, status, reasons in rows
        for reason in re.findall("`([A-Z_]+)`", reasons)
    } == CODES
    assert set(Reason) <= set(CODES)


def test_the_contract_suits_json_and_mobile_languages():
    for file in files():
        options = file.GetOptions()
        assert all((options.java_package, options.java_multiple_files))
        assert all((options.go_package, options.swift_prefix))
        for one in file.message_types_by_name.values():
            for field in one.fields:
                assert field.cpp_type not in (field.CPPTYPE_INT64, field.CPPTYPE_UINT64)
                assert field.json_name not in KEYWORDS.split()


def test_the_clients_floors_are_enough_for_the_generated_code():
    generated = ROOT / "proto/ronda/v1"
    protobuf = re.search(r"Python Version: (\S+)", (generated / "match_pb2.py").read_text())[1]
    grpcio = re.search(r"VERSION = '(.+)'", (generated / "service_pb2_grpc.py").read_text())[1]
    floors = dict(
        re.findall(r'"([\w-]+)>=([\d.]+)', (ROOT / "clients/python/pyproject.toml").read_text())
    )
    assert Version(floors["protobuf"]) >= Version(protobuf)
    assert Version(floors["grpcio"]) >= Version(grpcio)


def breaking(proto):
    buf, baseline = Path(sys.executable).with_name("buf"), ROOT / "proto/baseline.binpb"
    command = [buf, "breaking", proto, "--against", baseline]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_contract_has_only_grown_since_the_baseline():
    checked = breaking(ROOT / "proto")
    assert checked.returncode == 0, checked.stdout + checked.stderr


def test_the_baseline_would_catch_a_renamed_field(tmp_path):
    for source in [*ROOT.glob("proto/ronda/v1/*.proto"), ROOT / "proto/buf.yaml"]:
        copy = tmp_path / source.relative_to(ROOT / "proto")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(source.read_text().replace("seed_commitment", "commitment"))
    assert "seed_commitment" in breaking(tmp_path).stdout
