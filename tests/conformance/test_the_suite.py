"""The suite reaches every phase, and its secrecy check catches planted leaks."""

import dataclasses
import inspect
import random
from functools import partial

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import views
from ronda_engine.core.cards import NAMES, RANK_NAMES, RANK_OF, names
from ronda_engine.core.events import CardsReceived, Event, Secret, WentOut
from ronda_engine.core.options import Choice
from ronda_engine.games.kent.records import KentNotes
from tests.conformance.random_play import TABLES, matches, play_out, turns_of
from tests.conformance.secrecy import check_secrecy


def test_random_play_meets_every_kind_of_event_and_move():
    turns = [turn for table in TABLES for turn in turns_of(*table)]
    met = {type(turn.move) for turn in turns}
    met |= {type(event) for turn in turns for event in turn.events.public}
    met |= {type(event.secret) for turn in turns for event in turn.events.private}
    kinds = [kind for base in (Event, Secret, engine.Move) for kind in base.__subclasses__()]
    ours = {kind for kind in kinds if kind.__module__.startswith("ronda_engine.")}
    assert ours - met == set()


@pytest.mark.parametrize("ruleset", engine.RULESETS.values(), ids=engine.RULESETS)
def test_random_play_meets_every_choice_and_a_natural_end(ruleset):
    played = [one for seats in ruleset.seat_counts for one in matches(ruleset.name, seats)]
    used = [ruleset.describe(one.turns[0].after.state.rules) for one in played]
    for option in ruleset.options:
        if isinstance(option, Choice):
            assert {options[option.name] for options in used} == set(option.values)
    assert any(one.turns[-1].after.resigned is None for one in played)


def top_of_the_stock(game):
    def board(state):
        return replace(game.board(state), darba_card=NAMES[state.stock[0]] if state.stock else None)

    return {"board": board}


def chain_only_if_it_can_be_countered(game):
    def board(state):
        seen = game.board(state)
        held = {RANK_NAMES[RANK_OF[card]] for card in state.hands[state.turn]}
        return seen if seen.chain and seen.chain.rank in held else replace(seen, chain=None)

    return {"board": board}


def declared_ranks(game):
    return {"board": lambda state: game.board(replace(state, ranks_shown=True))}


def another_teams_gesture(_game):
    return {"notes": lambda state, _seat: KentNotes(state.suggested[0])}


def a_call_listed_only_when_it_is_promising(game):
    def legal_moves(state, seat):
        promising = len({RANK_OF[card] for card in state.hands[state.partner_of(seat)]}) < 4
        return game.legal_moves(state, seat)[: None if promising else 3]

    return {"legal_moves": legal_moves}


def a_refusal_that_says_who_has_the_card(game):
    def play(state, seat, move, chance, events):
        if getattr(move, "card", None) in names(state.hands[state.after(seat)]):
            raise engine.Illegal(engine.Reason.CARD_NOT_IN_HAND, "the next seat has it")
        return game.play(state, seat, move, chance, events)

    return {"play": play}


def a_draw_told_to_a_third_seat(game):
    def play(state, seat, move, chance, events):
        after = game.play(state, seat, move, chance, events)
        events.tell_seat(
            (seat - 1) % len(state.hands), CardsReceived(events.private[0].secret.cards)
        )
        return after

    return {"play": play}


def an_event_only_for_a_lie(game):
    def play(state, seat, move, chance, events):
        after = game.play(state, seat, move, chance, events)
        if after.last and RANK_OF[after.laid[seat][-1]] != after.last.rank:
            events.tell_all(WentOut(seat))
        return after

    return {"play": play}


def a_timeout_that_tells_the_truth(game):
    def timeout_move(state, seat, _chance):
        return game.legal_moves(state, seat)[-1]

    return {"timeout_move": timeout_move}


def a_stack_shown_to_its_owner(_game):
    return {"hand": lambda state, seat: state.stacks[seat]}


def holds_a_pair(state, seat):
    return len({RANK_OF[card] for card in state.hands[seat]}) < len(state.hands[seat])


def a_catch_that_looks_in_the_hand(game):
    def play(state, seat, move, chance, events):
        after = game.play(state, seat, move, chance, events)
        if isinstance(move, engine.CatchSet) and holds_a_pair(state, move.seat):
            events.public[0] = replace(events.public[0], worth=events.public[0].worth + 1)
        return after

    return {"play": play}


def a_catch_refused_by_the_hand(game):
    def play(state, seat, move, chance, events):
        after = game.play(state, seat, move, chance, events)
        if isinstance(move, engine.CatchSet) and not holds_a_pair(state, move.seat):
            raise engine.Illegal(engine.Reason.NOTHING_TO_CATCH, "move.catchSet: there is no set")
        return after

    return {"play": play}


LEAKS = [
    ("ronda-classic", top_of_the_stock, "a view names a hidden card"),
    ("ronda-classic", chain_only_if_it_can_be_countered, "a view depends on a secret"),
    ("ronda-family", declared_ranks, "a view depends on a secret"),
    ("ronda-classic", a_refusal_that_says_who_has_the_card, "a refusal depends on a secret"),
    ("ronda-morocco-play", a_catch_that_looks_in_the_hand, "an event depends on a secret"),
    ("ronda-morocco-play", a_catch_refused_by_the_hand, "(depends on|betrays) a secret"),
    ("kent", another_teams_gesture, "a view depends on a secret"),
    ("kent", a_call_listed_only_when_it_is_promising, "a view depends on a secret"),
    ("sotta", a_draw_told_to_a_third_seat, "an event names a hidden card"),
    ("kdoub", an_event_only_for_a_lie, "an event depends on a secret"),
    ("kdoub", a_timeout_that_tells_the_truth, "an event depends on a secret"),
    ("battle", a_stack_shown_to_its_owner, "a view names a hidden card"),
]


@pytest.mark.parametrize(("name", "leak", "caught"), LEAKS, ids=[one[1].__name__ for one in LEAKS])
def test_a_planted_leak_is_caught(monkeypatch, name, leak, caught):
    ruleset = engine.RULESETS[name]
    leaky = dataclasses.replace(ruleset.game, **leak(ruleset.game))
    monkeypatch.setitem(engine.RULESETS, name, dataclasses.replace(ruleset, game=leaky))
    luck, seats = random.Random(0), ruleset.seat_counts[-1]
    terms = {"seat_count": seats, "options": {"catching": True} if "morocco" in name else {}}
    requests = ({"seed": luck.randbytes(32).hex(), **terms} for _ in range(10))
    turns = (turn for request in requests for turn in play_out(name, request, luck))
    with pytest.raises(AssertionError, match=caught):
        check_secrecy(turns, luck)


@pytest.mark.parametrize(
    ("sound", "leaky", "caught"),
    [
        ("if event.seat == seat", "if event.seat <= seat", "an event names a hidden card"),
        ("game.hand(state, seat)", "game.hand(state, 0)", "a view names a hidden card"),
        ("game.notes(state, seat)", "game.notes(state, 0)", "a view names a hidden card"),
        ("commitment(match.seed)", "match.seed", "a view holds the seed"),
    ],
)
def test_a_leak_planted_in_the_source_of_the_views_is_caught(sound, leaky, caught):
    source, module = inspect.getsource(views), {"__name__": __name__}
    assert source.count(sound) == 1
    exec(source.replace(sound, leaky), module)
    with pytest.raises(AssertionError, match=caught):
        check_secrecy(turns_of("kdoub", 3), random.Random(0), partial(module["view"], terms=False))
