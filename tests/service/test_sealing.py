import base64
import re

import pytest

import ronda_engine as engine
from ronda_service import sealing
from ronda_service.sealing import Keyring

OLD, NEW = bytes(32), bytes(range(32))
MATCH = engine.start("ronda-classic", seed="a seed that must stay hidden").match
STATE = Keyring([OLD]).seal(MATCH)


def reason(state, keys=(OLD,)):
    with pytest.raises(engine.Refusal) as refused:
        Keyring(keys).open(state)
    return refused.value.reason


def test_a_state_is_url_safe_and_unreadable():
    assert re.fullmatch(r"[\w-]+", STATE, re.ASCII)
    sealed = base64.urlsafe_b64decode(STATE + "==")
    assert not any(part in sealed for part in (b"hidden", b"ronda", MATCH.state.stock[:6]))


def test_the_first_key_seals_and_all_open():
    rotated = Keyring([NEW, OLD])
    opened = rotated.open(STATE)
    assert (opened.match, opened.key_id) == (MATCH, rotated.key_ids[1])
    assert Keyring([NEW]).open(rotated.seal(MATCH)).match == MATCH
    assert reason(STATE, [NEW]) == "STATE_KEY_UNKNOWN"


def test_any_damage_past_the_key_id_is_invalid():
    for place in range(8, len(STATE)):
        assert reason(STATE[:place]) == "STATE_INVALID"
        for character in set("AB-_+/= \né") - {STATE[place]}:
            assert reason(STATE[:place] + character + STATE[place + 1 :]) == "STATE_INVALID"
            assert reason(STATE[:place] + character + STATE[place:]) == "STATE_INVALID"
    for ending in ("A", "=", "\n", "A" * 600):
        assert reason(STATE + ending) == "STATE_INVALID"


def test_a_later_format_is_too_new_only_if_its_seal_verifies(monkeypatch):
    monkeypatch.setattr(sealing, "state_format", lambda _match: sealing.FORMAT + 1)
    later = Keyring([OLD]).seal(MATCH)
    assert reason(later) == "STATE_TOO_NEW"
    assert reason(later[:40] + later[41] + later[40] + later[42:]) == "STATE_INVALID"
    assert reason(later, [NEW]) == "STATE_INVALID"
    assert reason("B" + STATE[1:]) == "STATE_INVALID"


def test_a_match_takes_a_later_format_only_when_it_must():
    keyring = Keyring([OLD])
    four = engine.start("ronda-classic", seed="tea", seat_count=4).match
    left = engine.play(four, 2, engine.Leave()).match
    assert [keyring.open(keyring.seal(match)).format for match in (four, left)] == [1, 2]
