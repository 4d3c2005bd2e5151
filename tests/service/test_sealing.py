import base64
import re

import pytest

import ronda_engine as engine
from ronda_service.api.sealing import Keyring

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


def test_an_unknown_format_is_invalid():
    assert reason("B" + STATE[1:]) == "STATE_INVALID"
