"""What holds after every move of every ruleset, at every seat count."""

import random

import msgspec
import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.catalog import MOVES
from ronda_engine.core.events import MatchEnded, Scored, TimedOut
from ronda_service.sealing import Keyring
from tests.conformance.random_play import (
    TABLES,
    accepts,
    any_move,
    attempt,
    matches,
    rebuilt,
    telling_turns,
    turns_of,
)

pytestmark = pytest.mark.parametrize(("name", "seats"), TABLES)

RING = Keyring([bytes(32)])
MOST_CHARACTERS = 512
INT32_MAX = 2**31 - 1
UNLISTED = (engine.Timeout, engine.Resign, engine.Leave)


def test_every_card_is_in_exactly_one_place(name, seats):
    for turn in turns_of(name, seats):
        game, state = turn.after.game, turn.after.state
        everywhere = b"".join(place.cards for place in game.places(state))
        assert sorted(everywhere) == sorted(game.pack(state.rules).cards)


def test_every_listed_move_is_accepted_and_an_awaited_seat_has_one(name, seats):
    for turn in telling_turns(name, seats, each=15):
        view = engine.view(turn.after)
        for seat in view.seats:
            assert seat.legal_moves == engine.legal_moves(turn.after, seat.seat)
            assert seat.legal_moves or seat.seat not in view.public.awaiting
            for move in seat.legal_moves:
                assert type(move) in turn.after.game.moves
                engine.play(turn.after, seat.seat, move)


def test_any_other_move_is_of_a_listed_kind_or_is_refused_and_changes_nothing(name, seats):
    luck, refusals = random.Random(seats), set()
    for turn in telling_turns(name, seats, each=4):
        match, before = turn.after, engine.pack(turn.after)
        for seat in range(seats):
            listed = {*map(type, engine.legal_moves(match, seat)), *UNLISTED}
            for kind in (*match.game.moves, *luck.sample(MOVES, 3)):
                outcome = attempt(match, seat, any_move(kind, match, seat, luck))
                if isinstance(outcome, engine.Refusal):
                    refusals.add(engine.Reason(outcome.reason))
                    assert outcome.detail.startswith(("move.", "seat ", "state "))
                else:
                    assert kind in listed
        assert engine.pack(match) == before
    assert {"MOVE_NOT_IN_GAME", "MATCH_OVER"} <= refusals


def test_the_state_survives_sealing_after_every_move_and_stays_short(name, seats):
    for turn in turns_of(name, seats):
        sealed = RING.seal(turn.after)
        assert len(sealed) <= MOST_CHARACTERS
        # Equality alone would take a plain number for an enum's member.
        assert repr(RING.open(sealed).match.state) == repr(turn.after.state)
        assert RING.open(sealed).match == turn.after


def test_the_state_stays_short_with_the_longest_seed_and_huge_counters(name, seats):
    def swollen(field):
        """A counter fills 32 bits. Scores, seats, ranks and options fill 16."""
        if type(field) is int:
            return INT32_MAX
        return rebuilt(field, lambda one: 2**16 - 1 if type(one) is int else one)

    largest = sorted(turns_of(name, seats), key=lambda turn: len(engine.pack(turn.after)))[-50:]
    for turn in largest:
        state = turn.after.state
        state = type(state)(*map(swollen, msgspec.structs.astuple(state)))
        counters = dict.fromkeys(("revision", "wait_began", "leg_began"), INT32_MAX)
        everyone = tuple(range(seats))
        worst = replace(
            turn.after, seed="s" * 64, state=state, resigned=0, left=everyone, **counters
        )
        assert len(RING.seal(worst)) <= MOST_CHARACTERS


def test_scored_events_add_up_to_the_scores(name, seats):
    for request, turns in matches(name, seats):
        start = request.get("setup", engine.Setup()).scores
        totals = list(start or [0] * len(engine.scores(turns[0].after)))
        for turn in turns:
            for event in turn.events.public:
                if isinstance(event, Scored):
                    assert event.points != 0
                    assert event.seat is None or event.seat % len(totals) == event.side
                    totals[event.side] += event.points
            assert tuple(totals) == engine.scores(turn.after)
            assert min(totals) >= 0


def test_the_same_requests_give_the_same_bytes_through_a_sealed_state(name, seats):
    def reply(match, events):
        return RING.seal(match), msgspec.json.encode(engine.view(match, events))

    for request, (first, *turns) in matches(name, seats):
        sealed, view = reply(*engine.start(name, **request))
        assert (sealed, view) == reply(first.after, first.events)
        for turn in turns:
            sealed, view = reply(*engine.play(RING.open(sealed).match, turn.seat, turn.move))
            assert (sealed, view) == reply(turn.after, turn.events)


def test_revisions_count_moves_and_the_end_is_announced_once_and_last(name, seats):
    for request, turns in matches(name, seats):
        assert [turn.after.revision for turn in turns] == list(range(len(turns)))
        events = [event for turn in turns for event in turn.events.public]
        (ended,) = [event for event in events if isinstance(event, MatchEnded)]
        assert events[-1] is ended

        view = engine.view(turns[-1].after)
        result, sides = view.public.result, range(len(view.public.scores))
        assert (result.winners, result.losers) == (ended.winners, ended.losers)
        assert result.seed == request["seed"]
        assert result.winners
        assert sorted(result.winners + result.losers) == [
            side for side in sides if side in result.winners + result.losers
        ]
        assert not view.public.awaiting
        assert not any(seat.legal_moves for seat in view.seats)


def test_private_events_follow_a_public_one_and_reach_their_own_seat_only(name, seats):
    for turn in telling_turns(name, seats, each=4):
        view = engine.view(turn.after, turn.events)
        assert sum(len(seat.events) for seat in view.seats) == len(turn.events.private)
        for seat in view.seats:
            for event in seat.events:
                assert event.seat == seat.seat
                assert 0 <= event.follows < len(view.public.events)


def test_a_timeout_moves_for_exactly_the_awaited_seats(name, seats):
    for turn in telling_turns(name, seats, each=4):
        for seat in range(seats):
            awaited = seat in engine.awaiting(turn.after)
            assert accepts(turn.after, seat, engine.Timeout()) == awaited
            if awaited:
                first, *rest = engine.play(turn.after, seat, engine.Timeout()).events.public
                assert (first, bool(rest)) == (TimedOut(seat), True)
