"""The Ronda players: their simulator against the referee, their reading, and their choices."""

import random

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.advice import LEVELS, knowledge_of
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import search
from ronda_engine.bots.ronda.reading import Reading, positions_faced, ranks_of
from ronda_engine.bots.ronda.simulator import Simulator, rank_of
from ronda_engine.core.cards import RANK_OF, SPANISH
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda import chain, declarations
from ronda_engine.games.ronda.capture import play_card
from ronda_engine.games.ronda.state import DeclaredSet
from tests.conformance.random_play import TABLES, any_options

RONDA_TABLES = [(name, seats) for name, seats in TABLES if name.startswith("ronda")]
POINTS_TABLES = [(name, seats) for name, seats in RONDA_TABLES if name != "ronda-family"]


def turns(name, seats, matches, moves=80):
    """Matches under random rules, mostly played greedily so that chains occur."""
    luck = random.Random(f"{name} {seats}")
    for number in range(matches):
        options = any_options(engine.RULESETS[name], seats, luck)
        if name != "ronda-family":
            options["target"] = 1000
        match = engine.start(name, seed=str(number), seat_count=seats, options=options).match
        while match.revision < moves and (awaited := engine.awaiting(match)):
            move = luck.choice(engine.legal_moves(match, awaited[0]))
            if luck.random() < 0.8:
                move = engine.suggest(match, awaited[0])
            yield match, awaited[0], move
            match = engine.play(match, awaited[0], move).match


def position(hands, table="", *, name="ronda-classic", options=None, stock=12, **fields):
    """A fresh deal with these ranks. Cards that no hand, table or stock needs lie in the piles."""
    deck = list(SPANISH.cards)

    def take(ranks):
        found = (next(c for c in deck if RANK_OF[c] == SPANISH.ranks[r]) for r in ranks.split())
        return bytes(deck.pop(deck.index(card)) for card in found)

    match = engine.start(name, seed="tea", seat_count=len(hands), options=options).match
    held, lying, gone = tuple(map(take, hands)), take(table), take(fields.pop("gone", ""))
    random.Random(0).shuffle(deck)
    zeros = (0,) * len(match.state.scores)
    piles = (gone + bytes(deck[stock:]), *[b""] * (len(zeros) - 1))
    state = replace(match.state, hands=held, table=lying, stock=bytes(deck[:stock]), piles=piles)
    state = replace(state, scores=zeros, sets=(), sets_waiting=False, ranks_shown=False)
    return replace(match, state=replace(declarations.on_deal(state, Events()), **fields))


def after(match, *ranks):
    for rank in ranks:
        seat = match.state.turn
        move = next(m for m in engine.legal_moves(match, seat) if m.card.startswith(f"{rank}-"))
        match = engine.play(match, seat, move).match
    return match


def choices(match, level):
    moves = (engine.suggest(match, match.state.turn, level=level, seed=str(n)) for n in range(6))
    return {move.card.split("-")[0] if hasattr(move, "card") else "declare" for move in moves}


def reading_of(match):
    knowledge = knowledge_of(match, match.state.turn)
    return Reading(knowledge, Simulator(knowledge.rules, match.seat_count))


@pytest.mark.parametrize(("name", "seats"), POINTS_TABLES)
def test_the_simulator_agrees_with_the_referee_on_every_card(name, seats):
    chains = 0
    for match, seat, _ in turns(name, seats, 25):
        state, simulator = match.state, Simulator(match.state.rules, seats)
        before = simulator.position(match.game.board(state))
        for card in state.hands[seat]:
            countering = state.chain is not None and chain.counters(state.chain, card)
            chains += countering
            real = play_card(
                state if countering else replace(state, chain=None), seat, card, Events()
            )
            over = not any(real.hands)
            now, cards, points, lost_cards, lost_points = simulator.play(
                before, RANK_OF[card], over and not state.stock
            )
            piles, scores = list(sizes(state.piles)), list(state.scores)
            own, previous = state.side_of(seat), state.side_of(state.before(seat))
            piles[own] += cards
            scores[own] += points
            piles[previous] -= lost_cards
            scores[previous] -= lost_points
            assert (tuple(piles), tuple(scores)) == (sizes(real.piles), real.scores)
            expected = simulator.position(match.game.board(real))
            assert now[0] == expected[0] if over else now == expected
    assert chains


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_simulator_agrees_on_family_captures(seats):
    for match, seat, move in turns("ronda-family", seats, 6):
        if isinstance(move, engine.Play) and sum(sizes(match.state.hands)) > 1:
            simulator = Simulator(match.state.rules, seats)
            before = simulator.position(match.game.board(match.state))
            now, cards, points, *lost = simulator.play(before, rank_of(move.card))
            real, events = engine.play(match, seat, move)
            scored = [one for one in events.public if isinstance(one, Scored)]
            assert cards == sum(one.points for one in scored if one.reason is ScoreReason.CARDS)
            assert (points, lost) == (int(not real.state.table), [0, 0])
            assert now == simulator.position(match.game.board(real.state))


@pytest.mark.parametrize(("name", "seats"), POINTS_TABLES)
def test_a_deal_is_unplayed_to_the_positions_that_each_seat_faced(name, seats):
    for match, seat, move in turns(name, seats, 12):
        knowledge, simulator = knowledge_of(match, seat), Simulator(match.state.rules, seats)
        if not any(match.state.played):
            faced = [[] for _ in range(seats)]
        assert positions_faced(knowledge, simulator) == faced
        if isinstance(move, engine.Play):
            faced[seat].append(simulator.position(knowledge.board))


@pytest.mark.parametrize(("name", "seats"), RONDA_TABLES)
def test_guesses_fit_the_count_and_the_declarations_and_allow_the_truth(name, seats):
    for match, _, _ in turns(name, seats, 4, moves=45):
        state, reading = match.state, reading_of(match)
        for seat, odds in zip(reading.seats, reading.odds, strict=True):
            assert odds[bytes(sorted(ranks_of(state.hands[seat])))] > 0
        guesses = reading.guesses(20, Luck("", match.revision))
        assert guesses
        hidden = ranks_of(state.stock + b"".join(state.hands[seat] for seat in reading.seats))
        for hands, _ in guesses:
            joined = b"".join(hands)
            assert all(joined.count(rank) <= hidden.count(rank) for rank in joined)
            for seat, hand in zip(reading.seats, hands, strict=True):
                dealt = ranks_of(state.played[seat]) + hand
                declared = [one for one in state.sets if one.seat == seat]
                most = max(map(dealt.count, dealt))
                assert len(hand) == len(state.hands[seat])
                assert all(most >= 2 + one.tringa for one in declared)
                assert not state.ranks_shown or all(dealt.count(one.rank) > 1 for one in declared)
                assert declared or most == 1 or state.rules.declarations.name == "CALLED"


def test_a_seat_that_did_not_capture_is_thought_to_hold_no_match():
    def chance_of_a_five(match):
        odds = reading_of(match).odds[0]
        fives = sum(weight for hand, weight in odds.items() if SPANISH.ranks["5"] in hand)
        return fives / sum(odds.values())

    with_five = after(position(["1 3 7", "2 10 12"], "5", stock=30), "1")
    without = after(position(["1 3 7", "2 10 12"], "", stock=30), "1")
    assert chance_of_a_five(with_five) < chance_of_a_five(without) / 4


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_declares(level):
    match = position(["3 3 7 10", "1 2 5 12"], name="ronda-morocco-play")
    assert choices(match, level) == {"declare"}


def test_hard_keeps_quiet_about_a_ronda_that_a_declared_tringa_beats():
    tringa = (DeclaredSet(1, SPANISH.ranks["5"], True),)
    match = position(["3 3 7 10", "5 5 5 12"], name="ronda-morocco-play", stock=32, sets=tringa)
    assert "declare" not in choices(match, "hard")
    assert choices(match, "medium") == {"declare"}


def test_medium_takes_the_most_cards_and_points():
    assert choices(position(["1 5 12", "2 3 4"], "1 5 6 12"), "medium") == {"5"}
    darba = after(position(["12 3 4", "1 5 12"], "1 5"), "12")
    assert choices(darba, "medium") == {"12"}


def test_hard_leaves_the_card_that_nobody_can_match():
    match = position(["2 5 12", "1 3 7"], gone="12 12 12", stock=30)
    assert choices(match, "hard") == {"12"}


def test_hard_baits_a_darba_that_it_can_counter():
    match = position(["5 5 12", "1 3 7"], options={"two-seat-counters": True}, stock=30)
    assert choices(match, "hard") == {"5"}


def test_hard_declines_a_darba_that_would_be_countered():
    hands, rules = ["5 5 1", "5 2 12"], {"two-seat-counters": True}
    match = after(position(hands, "10", options=rules, stock=0), "5")
    assert choices(match, "medium") == {"5"}
    assert "5" not in choices(match, "hard")


def test_hard_baits_a_darba_that_its_partner_can_counter():
    # The ranks of two declarations are shown, so the partner is known to hold fives.
    match = position(["2 5 12", "1 3 7", "5 5 10", "11 11 4"], stock=24)
    assert choices(match, "hard") == {"5"}


def test_hard_takes_the_point_that_wins_over_more_cards():
    match = after(position(["12 7 10", "12 1 6"], "1 2 3 4", stock=24, scores=(40, 40)), "12")
    assert choices(match, "medium") == {"1"}
    assert choices(match, "hard") == {"12"}


def best_margin(match, side):
    """Perfect play to the end of the round, by the referee alone."""
    if match.state.round > 1:
        return 0
    margins = [margin_after(match, move, side) for move in plays(match)]
    return max(margins) if match.state.turn == side else min(margins)


def plays(match):
    moves = engine.legal_moves(match, match.state.turn)
    return [move for move in moves if isinstance(move, engine.Play)]


def margin_after(match, move, side):
    following, events = engine.play(match, match.state.turn, move)
    sets = ScoreReason.RONDA, ScoreReason.TRINGA
    scored = [one for one in events.public if isinstance(one, Scored) and one.reason not in sets]
    gained = sum(one.points if one.side == side else -one.points for one in scored)
    return gained + best_margin(following, side)


def test_the_search_values_a_last_deal_exactly_as_the_referee_scores_it(monkeypatch):
    monkeypatch.setattr(search, "SHARPNESS", 1.0)
    checked = 0
    for match, seat, _ in turns("ronda-morocco-play", 2, 25, moves=48):
        state = match.state
        if state.round > 1 or state.stock or not 3 <= sum(sizes(state.hands)) <= 5:
            continue
        knowledge = knowledge_of(match, seat)
        values = search.Search(knowledge, Simulator(state.rules, 2)).values(
            {ranks_of(state.hands[1 - seat]): 1.0}, state.last_capturer.rank
        )
        banked = (len(state.piles[seat]) - len(state.piles[1 - seat])) * search.CARD
        for move in plays(match):
            assert values[rank_of(move.card)] + banked == margin_after(match, move, seat)
            checked += 1
    assert checked > 100
