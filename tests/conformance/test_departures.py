"""Resigning and leaving, in every ruleset and at every seat count."""

import random

import pytest

import ronda_engine as engine
from ronda_engine.core.events import EndReason, SeatLeft
from tests.conformance.random_play import TABLES, accepts, attempt, matches, telling_turns

pytestmark = pytest.mark.parametrize(("name", "seats"), TABLES)


def present(match):
    """The seats that are still in and have not left."""
    gone = (*match.game.seats_out(match.state), *engine.seats_left(match))
    return [] if engine.ending(match) else [s for s in range(match.seat_count) if s not in gone]


def deserters(match):
    sides, left = len(engine.scores(match)), set(engine.seats_left(match))
    return {side for side in range(sides) if left >= set(range(side, match.seat_count, sides))}


def test_any_seat_still_in_may_resign_and_only_deserters_lose_with_it(name, seats):
    for turn in telling_turns(name, seats, each=3):
        match = turn.after
        for seat in engine.view(match).seats:
            assert accepts(match, seat.seat, engine.Resign()) == (seat.seat in present(match))
            if seat.seat in present(match):
                after = engine.view(engine.play(match, seat.seat, engine.Resign()).match)
                result = after.public.result
                assert result.reason is EndReason.RESIGNATION
                assert set(result.losers) == {seat.side, *deserters(match)}
                assert set(result.winners).isdisjoint(result.losers)
                assert after.seats[seat.seat].hand == seat.hand


def test_any_seat_still_in_may_leave_once_and_play_stays_as_it_was(name, seats):
    for turn in telling_turns(name, seats, each=3):
        match, before = turn.after, engine.view(turn.after)
        for seat in range(seats):
            assert accepts(match, seat, engine.Leave()) == (seat in present(match))
        for seat in present(match):
            step = engine.play(match, seat, engine.Leave())
            after = engine.view(*step)
            assert after.public.events[0] == SeatLeft(seat)
            assert after.public.seats_left == tuple(sorted((*before.public.seats_left, seat)))
            assert after.public.board == before.public.board
            assert engine.state_format(step.match) >= 2
            if after.public.result is None:
                assert (after.seats, after.public.awaiting) == (
                    before.seats,
                    before.public.awaiting,
                )
                for again in (engine.Leave(), engine.Resign()):
                    assert attempt(step.match, seat, again).reason == "NOT_YOUR_TURN"


def test_a_match_ends_just_when_one_side_is_left_to_play_it(name, seats):
    luck = random.Random(seats)
    for turn in telling_turns(name, seats, each=3):
        match, sides = turn.after, len(engine.scores(turn.after))
        while still_here := present(match):
            seat = luck.choice(still_here)
            match, _ = engine.play(match, seat, engine.Leave())
            playing = {other % sides for other in still_here if other != seat}
            assert (engine.ending(match) is not None) == (len(playing) == 1)
            if ended := engine.ending(match):
                assert (ended.reason, set(ended.losers)) == (EndReason.DESERTION, deserters(match))
                assert ended.winners


def test_a_side_that_has_left_loses_however_the_match_ends(name, seats):
    for _, turns in matches(name, seats):
        # The last seat's side leaves at the start, and the same moves are made for it.
        match, sides = turns[0].after, len(engine.scores(turns[0].after))
        for seat in range(sides - 1, seats, sides):
            if seat in present(match):
                match, _ = engine.play(match, seat, engine.Leave())
        for turn in turns[1:]:
            if accepts(match, turn.seat, turn.move):
                match, _ = engine.play(match, turn.seat, turn.move)
        for ending in (match, turns[-1].after):
            if ended := engine.ending(ending):
                assert deserters(ending) <= set(ended.losers)
                assert ended.winners
                assert set(ended.winners).isdisjoint(ended.losers)
