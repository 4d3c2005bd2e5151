"""`advance` in games with turns: control, bots, the clock, outages and absence."""

from math import inf, nan

import pytest
from msgspec.structs import asdict

import ronda_engine as engine
from ronda_engine import Control, Leave, Resign, Timeout
from ronda_engine.core.cards import SPANISH, names
from tests.support.matches import Box
from tests.support.running import Running

RONDA = "ronda-classic"
LONG = {"target": 1000}
DAY = 86_400


def with_seat_0_away(seats=2, **control):
    """The other people play as soon as they are awaited. Seat 0 has just timed out a third time."""
    run = Running(RONDA, seats, options=LONG, **control)
    while not run.clock.away:
        [seat] = run.awaiting
        run.move(run.now, seat) if seat else run.wake()
    return run


# Control


def test_without_control_every_seat_is_a_person_with_thirty_seconds():
    _, [deal], wake_at, clock = engine.advance(engine.start(RONDA, seed="tea"), 100)
    assert deal == (None, None, engine.view(*engine.start(RONDA, seed="tea")))
    assert (wake_at, clock) == (130, engine.Clock(130, (), ()))


def test_an_equal_control_changes_nothing_however_it_is_spelled():
    run = Running(RONDA, 4, bots={1: "medium", 3: "hard"})
    assert run.is_idle(9, control=Control({3: "10", 1: 5}, 30.0001, 1, 180))
    assert Running(RONDA, turn_seconds=0).is_idle(9, control=Control({}, 0, leave_seconds=DAY))


@pytest.mark.parametrize(
    "change", [{"bots": {1: 4}}, {"bots": {}}, {"bot_seconds": 2}, {"leave_seconds": 181}]
)
def test_another_control_restarts_the_deadline(change):
    run = Running(RONDA, bots={1: 5})
    assert run.call(9, control=Control({1: 5})._replace(**change)).clock.deadline == 39


def test_control_is_kept_and_is_replaced_whole():
    run = Running(RONDA, bots={1: 5}, turn_seconds=20).move(5, 0)
    assert (run.clock.bots, run.wake_at) == ((1,), 26)
    run.call(6, control=Control(leave_seconds=9))
    assert (run.clock.bots, run.wake_at) == ((), 36)


def test_another_control_keeps_timeouts():
    run = Running(RONDA, bots={1: 5}).wake(2)
    assert run.call(run.now, control=Control({1: 5}, 7)).wake().clock.away == (0,)


def test_another_control_keeps_an_absence_and_its_time_to_leave():
    run = with_seat_0_away()
    leaves_at = run.now + 180
    run.call(run.now + 1, control=Control(turn_seconds=999, leave_seconds=5))
    assert (run.clock.away, run.wake_at) == ((0,), leaves_at)


def test_a_seat_that_becomes_a_bot_loses_its_absence_and_its_timeouts():
    run = with_seat_0_away()
    assert run.call(run.now, control=Control({0: 5})).clock.away == ()
    run.call(run.now, control=Control({1: 5}))
    assert run.wake(2).clock.away == ()
    assert run.wake().clock.away == (0,)


def test_control_comes_before_the_person_and_the_person_before_what_is_due():
    run = Running(RONDA)
    move = {"seat": 0, "move": engine.legal_moves(run.match, 0)[0], "seen_revision": 0}
    assert run.refusal(1, control=Control({0: 5}), **move).reason == "NOT_YOUR_TURN"
    assert run.call(31, control=Control({1: 5}), **move).moves == "0 play, 1 play"


@pytest.mark.parametrize(
    ("field", "least", "most"),
    [("turn_seconds", 0, 604_800), ("bot_seconds", 0, 60), ("leave_seconds", 1, 2_592_000)],
)
def test_each_length_has_its_range(field, least, most):
    for good in (least, most):
        assert Running(RONDA, **{field: good}).wake_at > 0
    for bad in (least - 0.001, most + 0.001, nan, inf):
        refusal = Running(RONDA).refusal(0, control=Control(**{field: bad}))
        assert refusal.reason == "MALFORMED_REQUEST"
        assert field.replace("_s", "S") in refusal.detail


def test_a_match_is_taken_over_with_everyone_present_a_fresh_clock_and_no_counts():
    step = engine.start(RONDA, seed="tea")
    for _ in range(8):
        step = engine.play(step.match, *engine.awaiting(step.match), Timeout())
    # What `play` gave is no deal, though it has the type of what `start` gives.
    for given in (step.match, step):
        match, steps, _, clock = engine.advance(given, 50)
        assert (steps, clock) == ([], engine.Clock(80, (), ()))
        assert engine.advance(match, 80).clock.away == ()
        [ended] = engine.advance(match, 51, seat=0, move=Resign()).steps
        assert [one.counts for one in ended.update.public.result.standings] == [{}, {}]


def test_play_keeps_the_control_and_runs_no_clock():
    run = Running(RONDA, 3, bots={2: 5}, turn_seconds=20)
    run.match, _ = engine.play(run.match, 0, Timeout())
    # The deadline was seat 0's, so seat 1 gets its whole time.
    assert run.call(20).moves == ""
    assert run.clock == engine.Clock(40, (), (2,))


# The person


def test_a_bots_seat_and_one_that_has_left_are_refused():
    run = Running(RONDA, 4, bots={1: 5}).call(1, seat=2, move=Leave())
    for seat in (1, 2):
        for move in (None, Resign(), Leave(), engine.Declare()):
            refusal = run.refusal(2, seat=seat, move=move, seen_revision=1)
            assert refusal.reason == "NOT_YOUR_TURN"
    assert run.refusal(2, seat=4).reason == "INVALID_SEAT"
    assert run.refusal(2, control=Control({4: 5})).reason == "INVALID_SEAT"


def test_a_move_needs_a_seat_and_a_revision_and_is_never_a_timeout():
    run = Running(RONDA, 3)
    move = engine.legal_moves(run.match, 0)[0]
    assert "seat is required" in run.refusal(1, move=move, seen_revision=0).detail
    assert "seenRevision is required" in run.refusal(1, seat=0, move=move).detail
    assert run.refusal(1, seat=0, move=Timeout(), seen_revision=0).reason == "INVALID_MOVE"
    assert run.refusal(1, seat=0, move=move, seen_revision=1).reason == "STALE_REVISION"
    assert run.call(1, seat=1, move=Leave()).call(2, seat=2, move=Resign()).wake_at is None


def test_a_double_tap_counts_once_though_the_bots_have_answered():
    run = Running("battle", bots={1: 5})
    tap = {"seat": 0, "move": engine.Flip(), "seen_revision": run.match.revision}
    assert run.call(1, **tap).refusal(1, **tap).reason == "STALE_MOVE"


def test_a_finished_match_has_no_time_and_nothing_to_do():
    run = Running(RONDA).call(1, seat=1, move=Resign())
    assert (run.wake_at, run.clock.deadline) == (None, None)
    assert run.is_idle(2)
    assert run.is_idle(DAY, seat=0)
    assert run.refusal(2, seat=0, move=Resign()).reason == "MATCH_OVER"


@pytest.mark.parametrize("now", [-0.001, 10**11 + 1, 1_800_000_000_000, nan, inf])
def test_a_time_that_is_not_in_seconds_is_refused(now):
    refusal = Running(RONDA).refusal(now)
    assert (refusal.reason, refusal.detail[:8]) == ("MALFORMED_REQUEST", "now must")


def test_times_are_kept_to_the_millisecond():
    run = Running(RONDA, turn_seconds=0.1234).move(1_800_000_000.0071, 0)
    assert run.wake_at == 1_800_000_000.13
    assert run.is_idle(run.wake_at - 0.001)
    assert run.wake().moves == "1 timeout"


# Bots


def test_bots_move_in_the_reply_and_the_deadline_allows_for_each():
    run = Running(RONDA, 4, bots={0: 1, 2: 5, 3: 7}, turn_seconds=20, bot_seconds=1.5)
    assert (run.moves, run.clock) == ("0 play", engine.Clock(21.5, (), (0, 2, 3)))
    run.move(10, 1)
    assert run.moves.startswith("1 play, 2 ")
    assert run.wake_at == run.clock.deadline == 30 + 1.5 * (len(run.steps) - 1) >= 34.5


@pytest.mark.parametrize("level", ["easy", 7])
def test_bots_play_at_their_level_with_the_matchs_own_luck(level):
    levels = dict.fromkeys(range(3), level)
    steps = Running("kdoub", 3, bots=levels).steps[1:40]
    alone = engine.play_bots(engine.start("kdoub", seed="tea", seat_count=3).match, levels)
    assert [step[:2] for step in steps] == [next(alone)[:2] for _ in range(39)]


def test_a_medium_stand_in_plays_at_once_for_one_who_has_left_and_is_allowed_for():
    run = Running(RONDA, 3, options=LONG).call(0, seat=1, move=Leave())
    stood_in = 0
    while run.match.revision < 60:
        before = run.match
        run.move(run.now + 1, *run.awaiting)
        after, _ = engine.play(before, *run.steps[0][:2])
        expected = [step[:2] for step in engine.play_bots(after, {1: "medium"})]
        assert [step[:2] for step in run.steps[1:]] == expected
        assert (run.wake_at, run.clock.bots) == (run.now + 30 + len(expected), ())
        stood_in += len(expected)
    assert stood_in > 10


def test_bots_alone_play_to_the_end_a_hundred_steps_at_a_time():
    run = Running(RONDA, bots={0: 5, 1: 5}, options={"target": 101})
    assert (len(run.steps), run.wake_at, run.clock.deadline) == (100, 0, None)
    assert run.call(7.0004).wake_at == 7.0004
    assert run.wake_until(lambda: run.result).wake_at is None


def test_no_one_is_sent_the_hand_of_a_bot_or_of_a_seat_that_has_left():
    run = Running(RONDA, 4, bots={0: 5}).call(1, seat=2, move=Leave())
    deal, leaving = run.record[0].update, run.steps[0].update

    def filled(entry):
        return {name for name, value in asdict(entry).items() if value not in (None, ())}

    assert filled(deal.seats[0]) == {"seat", "side", "awaited_since"}
    assert {"hand", "events"} <= filled(deal.seats[2])
    for view in (leaving, engine.view(run.match)):
        assert [filled(entry) for entry in view.seats[::2]] == [{"seat", "side"}] * 2
        assert all(entry.hand for entry in view.seats[1::2])


def test_a_person_who_is_away_keeps_their_entry():
    run = with_seat_0_away()
    assert run.move(run.now, 1).steps[0].update.seats[0].hand


# The clock


def test_at_the_deadline_and_not_before_the_person_is_timed_out():
    run = Running(RONDA)
    assert run.is_idle(29.999)
    assert (run.call(30).moves, run.wake_at) == ("0 timeout", 60)


def test_all_who_are_awaited_share_one_deadline():
    run = Running("kent").move(29, 2, engine.PassTable())
    assert run.wake_at == 30
    assert (run.wake().moves, run.wake_at) == ("0 timeout, 1 timeout, 3 timeout", 60)


@pytest.mark.parametrize("now", [30, 32, 500])
def test_a_late_move_counts_until_the_timeout_is_made(now):
    run = Running(RONDA).move(now, 0)
    assert (run.moves, run.wake_at) == ("0 play", now + 30)


def test_a_late_move_does_not_spare_the_others():
    assert Running("battle").move(31, 1).moves == "1 flip, 0 timeout"


def test_coming_back_declaring_and_anothers_leaving_buy_no_time():
    box = Box(SPANISH)
    deck = names(box.take("5 5 7 1 2 3 1 2 3 4 6 10 12") + box.any())
    run = Running(RONDA, 3, setup=engine.Setup(deck=deck), options={"declarations": "called"})
    assert run.is_idle(10, seat=0)
    assert run.move(20, 0, engine.Declare()).wake_at == 30
    assert run.call(25, seat=1, move=Leave()).wake_at == 30


# Outages


def test_a_deadline_found_two_seconds_late_still_holds():
    assert Running(RONDA).call(32).moves == "0 timeout"


def test_a_deadline_found_later_is_put_off_once():
    run = Running(RONDA).call(32.001)
    assert (run.moves, run.wake_at, run.clock.deadline) == ("", 42.001, 42.001)
    assert run.call(500).moves == "0 timeout"
    assert (run.call(900).moves, run.wake_at) == ("", 910)


def test_a_time_to_leave_that_is_found_late_is_put_off_once():
    run = with_seat_0_away(bots={1: 5}).wake(late=3)
    assert (run.moves, run.wake_at) == ("", run.now + 10)
    assert run.wake(late=3).moves == "0 leave"


# Absence


def test_three_timeouts_make_a_person_away_and_a_stand_in_plays():
    run = with_seat_0_away()
    assert [step.move for step in run.record if step.seat == 0] == [Timeout()] * 3
    assert run.move(run.now, 1).moves.startswith("1 play, 0 ")
    assert (run.clock.away, run.clock.bots, run.awaiting) == ((0,), (), (1,))


def test_a_move_between_timeouts_forgives_them():
    run = Running(RONDA, bots={1: 5}).wake(2)
    assert run.move(run.now, 0).wake(2).clock.away == ()
    assert run.wake().clock.away == (0,)


def test_coming_back_without_a_move_forgives_no_timeout():
    run = with_seat_0_away(bots={1: 5})
    assert run.call(run.now + 100, seat=0).clock.away == ()
    assert run.wake_at == run.clock.deadline == run.now + 30 + len(run.steps)
    assert (run.wake().clock.away, run.wake_at) == ((0,), run.now + 180)


def test_a_move_brings_a_person_back_and_forgives_them():
    run = with_seat_0_away(bots={1: 5})
    run.match, _ = engine.play(run.match, 1, Timeout())
    assert run.move(run.now + 1, 0).wake(2).clock.away == ()


def test_a_person_who_comes_back_late_but_before_the_leave_was_made_stays():
    run = with_seat_0_away(bots={1: 5})
    assert "leave" not in run.call(run.wake_at + 1, seat=0).moves
    assert run.clock.away == ()


def test_a_person_leaves_after_the_time_away_and_the_others_play_on():
    run = with_seat_0_away(3, leave_seconds=20)
    assert (run.wake_at, run.clock.deadline) == (run.now + 20, run.now + 30)
    assert (run.wake().moves, run.clock.away, run.wake_at) == ("0 leave", (), run.now + 10)
    assert engine.seats_left(run.match) == (0,)


def test_no_bot_moves_while_someone_is_away_and_no_one_is_present():
    run = with_seat_0_away(4, bots={1: 5, 2: 5, 3: 5})
    assert (run.moves, run.clock.deadline, run.wake_at) == ("0 timeout", None, run.now + 180)
    assert run.is_idle(run.now + 179)
    assert run.wake().moves.startswith("0 leave, 1 ")
    assert len(run.steps) == 100


def test_one_who_has_left_is_not_present():
    run = with_seat_0_away(4, bots={2: 5, 3: 5})
    assert run.call(run.now, seat=1, move=Leave()).moves == "1 leave"
    assert run.wake_at == run.now + 180


def test_one_who_is_out_is_present():
    played_on = 0
    for seed in map(str, range(30)):
        run = Running("sotta", 4, seed=seed, bots={2: 5, 3: 5})
        while run.awaiting and 0 not in run.match.game.seats_out(run.match.state):
            run.move(run.now, 0) if run.awaiting == (0,) else run.wake()
            played_on += bool(run.clock.away and 0 in run.match.game.seats_out(run.match.state))
        # Nothing holds the bots up for seat 1, which is away.
        assert run.result or not run.clock.away
    assert played_on


def test_a_seat_that_is_out_is_never_away():
    went_out_while_away = 0
    for seed in map(str, range(30)):
        run = Running("sotta", 4, seed=seed)
        while run.awaiting:
            [seat], away = run.awaiting, run.clock.away
            run.move(run.now, seat) if seat else run.wake()
            if 0 in run.match.game.seats_out(run.match.state):
                assert run.clock.away == ()
                went_out_while_away += len(away)
    assert went_out_while_away


def test_without_turns_on_the_clock_the_deadline_ends_in_leaving():
    assert Running(RONDA, turn_seconds=0).clock.deadline == DAY
    run = Running(RONDA, 3, turn_seconds=0, leave_seconds=50).move(49, 0)
    assert run.clock.deadline == 99
    assert run.wake().moves == "1 leave, 1 play"
    assert (run.clock.away, run.clock.deadline) == ((), 150)


@pytest.mark.parametrize("turn_seconds", [0, 30])
def test_people_who_leave_together_do_so_in_an_order_that_favours_no_seat(turn_seconds):
    def last_to_leave(seed):
        run = Running("battle", seed=seed, turn_seconds=turn_seconds)
        return run.wake_until(lambda: run.result).result.winners

    winners = [last_to_leave(str(number)) for number in range(400)]
    assert winners[:10] == [last_to_leave(str(number)) for number in range(10)]
    assert all(160 <= winners.count((seat,)) <= 240 for seat in range(2))
