"""A caller that sends `seenRevision` and times `awaitedSince` needs to know no game."""

import random

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from tests.conformance.random_play import TABLES, attempt, telling_turns, turns_of

pytestmark = pytest.mark.parametrize(("name", "seats"), TABLES)


def waits(match):
    seats = engine.view(match, terms=False).seats
    return {seat.seat: seat.awaited_since for seat in seats if seat.awaited_since is not None}


def moves_made(name, seats, each):
    return [turn for turn in telling_turns(name, seats, each) if turn.before]


def test_a_wait_begins_when_a_seat_is_awaited_and_no_move_buys_time(name, seats):
    for turn in moves_made(name, seats, each=25):
        before, after, game = waits(turn.before), waits(turn.after), turn.after.game
        assert tuple(after) == engine.awaiting(turn.after)
        cards_moved = game.places(turn.before.state) != game.places(turn.after.state)
        for seat, since in after.items():
            if seat not in before:
                assert since == turn.after.revision
            elif since != before[seat]:
                assert (since, cards_moved) == (turn.after.revision, True)


def test_a_doubled_move_counts_once(name, seats):
    for turn in turns_of(name, seats):
        if turn.before:
            again = attempt(turn.after, turn.seat, turn.move, seen_revision=turn.before.revision)
            assert isinstance(again, engine.Illegal) or again.match.state == turn.after.state


def test_a_clock_that_runs_out_late_moves_only_in_the_wait_that_it_timed(name, seats):
    for turn in moves_made(name, seats, each=10):
        now = waits(turn.after)
        for seat, since in waits(turn.before).items():
            outcome = attempt(turn.after, seat, engine.Timeout(), seen_revision=since)
            if now.get(seat) == since:
                assert isinstance(outcome, engine.Step)
            else:
                late = "STALE_MOVE" if seat in now else "NOT_YOUR_TURN" if now else "MATCH_OVER"
                assert outcome.reason == late


def test_all_the_clocks_may_run_out_together_in_any_order(name, seats):
    luck = random.Random(seats)
    for turn in telling_turns(name, seats, each=10):
        match, due = turn.after, list(waits(turn.after).items())
        for seat, since in luck.sample(due, len(due)):
            match, _ = engine.play(match, seat, engine.Timeout(), seen_revision=since)
        assert match.revision == turn.after.revision + len(due)


def test_moves_made_at_the_same_time_all_count_unless_the_rules_refuse_them(name, seats):
    for turn in moves_made(name, seats, each=5):
        for seat in set(range(seats)) - {turn.seat}:
            for move in engine.legal_moves(turn.before, seat):
                if isinstance(attempt(turn.after, seat, move), engine.Step):
                    engine.play(turn.after, seat, move, seen_revision=turn.before.revision)


def test_no_good_move_is_refused_after_an_older_release_has_dropped_the_waits(name, seats):
    for turn in moves_made(name, seats, each=5):
        forgetful = replace(turn.before, wait_began=0, leg_began=0)
        seen = waits(turn.before).get(turn.seat, turn.before.revision)
        match, _ = engine.play(forgetful, turn.seat, turn.move, seen_revision=seen)
        assert match.state == turn.after.state
