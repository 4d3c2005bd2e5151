"""The moves of Hez2, and Ronda's catch, over both transports."""

import pytest


def started(caller, ruleset, *hands, options=None, **position):
    position["hands"] = [{"cards": hand.split()} for hand in hands]
    return caller.start(ruleset, options=options or {}, setup={"position": position})["state"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ({"discard": {}}, "MALFORMED_REQUEST"),
        ({"discard": {"card": "7-cups"}}, "INVALID_MOVE"),
        ({"discard": {"card": "7-cups", "suit": "hearts"}}, "INVALID_MOVE"),
        ({"discard": {"card": "4-clubs"}}, "CARD_DOES_NOT_MATCH"),
        ({"catchSet": {"seat": 1}}, "MOVE_NOT_IN_GAME"),
    ],
)
def test_a_bad_move_of_hez2_is_refused(caller, move, reason):
    state = started(caller, "hez2", "7-cups 4-clubs", "6-coins", table=["5-cups"])
    assert caller.refusal("ApplyMove", {"state": state, "seat": 0, "move": move}).reason == reason


def test_a_bot_catches_an_exposed_set_but_no_hint_points_it_out(caller):
    hands = "1-cups 2-cups 10-cups 12-cups", "4-coins 4-cups 6-cups 7-cups"
    state = started(caller, "ronda-morocco-play", *hands, options={"catching": "true"})
    for turn, card in enumerate(["1-cups", "4-coins", "10-cups", "4-cups"]):
        move = {"seat": turn % 2, "move": {"play": {"card": card}}}
        state = caller.call("ApplyMove", {"state": state, **move})["state"]
    asked = {"state": state, "seat": 0}
    for more in ({}, {"level": "hard"}):
        assert "catch" not in str(caller.call("SuggestMove", asked | more | {"explain": True}))
    assert (
        caller.refusal("ApplyMove", asked | {"move": {"catchSet": {}}}).reason
        == "MALFORMED_REQUEST"
    )
    catch = {"move": {"catchSet": {"seat": 1}}}
    assert caller.call("SuggestMove", asked | {"level": "hard"})["move"] == catch["move"]
    again = asked | catch | {"state": caller.call("ApplyMove", asked | catch)["state"]}
    assert caller.refusal("ApplyMove", again).reason == "NOTHING_TO_CATCH"
