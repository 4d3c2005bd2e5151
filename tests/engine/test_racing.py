"""`advance` in Kent, where bots race people."""

from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import Control, PassTable, Signal
from ronda_engine.core.cards import SPANISH, names
from ronda_service.sealing import Keyring
from tests.bench.kent_pace import wins
from tests.support.matches import Box
from tests.support.running import Running, widest

BOTS = {1: 5, 2: 5, 3: 5}


def kent(**control):
    """Seat 0 holds four, and no card on the table helps anyone."""
    box = Box(SPANISH)
    hands = ["1 1 1 1", "2 2 3 3", "4 4 5 5", "6 6 7 7"]
    held = [engine.Holding(names(box.take(hand))) for hand in hands]
    position = engine.Position(held, table=names(box.take("10 11 12 10")))
    return Running("kent", setup=engine.Setup(position=position), **{"bots": BOTS} | control)


def resting(**control):
    """All the bots have passed."""
    run = kent(**control)
    return run.wake_until(lambda: run.awaiting == (0,))


def signal(run):
    return Signal(engine.view(run.match).seats[0].notes.suggested_gesture)


def test_one_bot_moves_in_each_call_at_or_after_their_time():
    run = kent(bot_seconds=2)
    assert (run.moves, run.wake_at) == ("", 2)
    assert run.is_idle(1.999)
    assert (len(run.call(2).steps), run.wake_at) == (1, 4)
    assert (len(run.call(20).steps), run.wake_at) == (1, 22)


def test_a_persons_move_never_puts_them_off():
    run = kent().move(0.9, 0, PassTable())
    assert (run.moves, run.wake_at) == ("0 passTable", 1)
    assert [step.seat == 0 for step in run.move(1, 0, Signal(1)).steps] == [True, False]


def test_no_time_is_set_while_no_bot_has_a_move_and_the_next_move_sets_one():
    run = resting()
    assert run.wake_at == run.clock.deadline == 30
    assert run.is_idle(29)
    assert run.move(10, 0, PassTable()).wake_at == 11


def test_they_notice_a_gesture_after_twice_their_time():
    run = resting(bot_seconds=1.5)
    assert run.move(10, 0, signal(run)).wake_at == 13
    assert run.is_idle(12.999)
    assert run.wake().moves == "2 callKent"


def test_showing_the_same_gesture_again_does_not_hide_it_for_longer():
    run = resting()
    assert run.move(10, 0, signal(run)).move(11.5, 0, signal(run)).wake_at == 12


def test_they_play_on_until_they_notice():
    run = kent()
    run.move(0.5, 0, signal(run))
    assert [run.wake().moves[2:] for _ in range(2)] == ["passTable"] * 2
    assert run.wake_until(lambda: run.result).moves == "2 callKent"


def test_a_gesture_buys_no_time():
    run = resting()
    unagreed = Signal(signal(run).gesture % 16 + 1)
    assert run.move(29, 0, unagreed).wake_at == run.clock.deadline == 30
    assert run.wake().moves == "0 timeout"


def test_a_person_who_has_passed_is_off_the_clock():
    assert kent().move(0.5, 0, PassTable()).clock.deadline is None


def test_a_stand_in_races_as_a_bot_does():
    run = kent(bots={}).call(5, seat=1, move=engine.Leave())
    assert (run.moves, run.wake_at) == ("1 leave", 6)
    assert run.wake().moves == "1 passTable"


def test_they_wait_for_the_only_person_to_come_back():
    run = Running("kent", bots=BOTS, options={"race": 99})
    run.wake_until(lambda: run.clock.away)
    assert run.wake_at == run.now + 180
    assert run.call(run.now + 50, seat=0).wake_at == run.now + 1


def test_a_quicker_control_brings_their_time_forward():
    assert kent(bot_seconds=20).call(3, control=Control(BOTS)).wake_at == 4


def test_with_no_time_to_watch_each_call_still_makes_one_move():
    run = Running("kent", bots=BOTS | {0: 5}, bot_seconds=0)
    while run.wake_at is not None:
        assert (run.wake_at, len(run.wake().steps)) == (0, 1)


def test_the_fullest_table_with_the_longest_times_seals_within_768_characters():
    match = widest(Running("kent", 8, seed="x" * 64, options={"deck": "french", "race": 99}).match)
    held, most = b"".join(match.state.hands), 2**31
    state = replace(
        match.state, leg=most, table_version=most, taken_openly=held, passed=(*range(7),)
    )
    # A call ends a leg, so there are about a hundred at most.
    counts = (*match.counts[:2], (99,) * 8, (99,) * 8)
    assert len(Keyring([bytes(32)]).seal(replace(match, state=state, counts=counts))) <= 768


def test_a_person_who_plays_as_medium_does_wins_about_half():
    assert 0.44 <= sum(map(wins, range(300))) / 300 <= 0.56
