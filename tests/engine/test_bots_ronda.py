"""The Ronda players: their simulator against the referee, their reading, and their choices."""

import random
from itertools import islice

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.advice import knowledge_of
from ronda_engine.bots.levels import LEVELS
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import _margin
from ronda_engine.bots.ronda.opponent import Opponent
from ronda_engine.bots.ronda.reading import Reading, greed_of, ranks_of, turns_of_deal
from ronda_engine.bots.ronda.simulator import NO_RANK, Simulator, Turn, rank_of
from ronda_engine.core.cards import RANK_OF, SPANISH
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda import chain
from ronda_engine.games.ronda.capture import play_card
from ronda_engine.games.ronda.rules import CLASSIC
from tests.bench.mistakes import captures_passed_up
from tests.conformance.random_play import TABLES
from tests.conformance.secrecy import redeal
from tests.engine.ronda_positions import after, position, turns

RONDA_TABLES = [(name, seats) for name, seats in TABLES if name.startswith("ronda")]
POINTS_TABLES = [(name, seats) for name, seats in RONDA_TABLES if name != "ronda-family"]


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
            faced = []
        assert turns_of_deal(knowledge, simulator) == faced
        if isinstance(move, engine.Play):
            faced.append(Turn(seat, simulator.position(knowledge.board), rank_of(move.card)))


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
    match = after(position(["5 5 5 12", "3 3 7 10"], name="ronda-morocco-play"), "declare", "12")
    assert "declare" not in choices(match, "hard")
    assert choices(match, "medium") == {"declare"}


@pytest.mark.parametrize(
    ("best", "rank", "declares"),
    [
        ("highest", "12", True),
        ("highest", "1", False),
        ("lowest", "12", False),
        ("lowest", "1", True),
    ],
)
def test_hard_declares_a_tringa_only_if_it_beats_the_one_declared(best, rank, declares):
    hands = ["5 5 5 7", f"{rank} {rank} {rank} 3"]
    match = position(hands, name="ronda-morocco-play", options={"best-tringa": best})
    assert ("declare" in choices(after(match, "declare", "7"), "hard")) == declares


@pytest.mark.parametrize(("tied", "margin"), [("shared", 0.5), ("unpaid", 0)])
def test_a_call_is_valued_by_the_rule_for_tied_sets(tied, margin):
    match = position(["5 5 1", "5 5 2", "3 4 6"], options={"tied-sets": tied}, stock=27)
    five = SPANISH.ranks["5"]
    assert _margin(knowledge_of(match, 0), [(False, five, 0), (False, five, 1)]) == margin


def test_medium_takes_the_most_cards_and_points():
    assert choices(position(["1 5 12", "2 3 4"], "1 5 6 12"), "medium") == {"5"}
    darba = after(position(["12 3 4", "1 5 12"], "1 5"), "12")
    assert choices(darba, "medium") == {"12"}


@pytest.mark.parametrize("level", range(1, 6))
def test_no_level_up_to_medium_throws_away_a_capture(level):
    assert captures_passed_up(level, matches=1) == 0


def test_easy_takes_the_smaller_capture_and_lays_the_card_that_can_be_matched():
    assert choices(position(["1 5 12", "2 3 4"], "1 5 6 7"), "easy") == {"1"}
    assert "12" not in choices(position(["2 5 12", "1 3 7"], gone="12 12 12", stock=30), "easy")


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


def test_without_teams_hard_does_not_bait_for_the_seat_opposite():
    hands = ["2 5 12", "1 3 7", "5 5 10", "11 11 4"]
    assert "5" not in choices(position(hands, stock=24, options={"teams": False}), "hard")


def test_hard_keeps_its_twelve_for_the_last_card():
    def choice(rule):
        options = {"last-capture": rule}
        return choices(position(["5", "12 6"], "11 12", stock=0, options=options), "hard")

    assert choice("last-card") == {"6"}
    assert "12" in choice("off")


def test_hard_takes_the_point_that_wins_over_more_cards():
    match = after(position(["12 7 10", "12 1 6"], "1 2 3 4", stock=24, scores=(40, 40)), "12")
    assert choices(match, "medium") == {"1"}
    assert choices(match, "hard") == {"12"}


def test_a_seat_is_no_longer_thought_greedy_once_it_has_put_off_a_capture():
    def greed(*ranks):
        match = after(position(["1 5 7", "2 10 12"], "5", stock=30), *ranks)
        return greed_of(knowledge_of(match, 1), 0)

    assert greed("1", "10", "5") == 0
    assert greed("5", "10", "1") == greed("1", "10", "7") == pytest.approx(1 / 3)


def test_medium_comes_to_be_known_as_greedy():
    match = engine.start("ronda-morocco-play", seed="tea", options={"target": 1000}).match
    match = next(islice(engine.play_bots(match, {0: "medium", 1: "medium"}), 200, None)).match
    assert greed_of(knowledge_of(match, match.state.turn), 1 - match.state.turn) > 0.95


def test_a_thinker_is_expected_to_lay_its_safe_card_and_a_greedy_player_any():
    def chance_of_the_twelve(greed):
        unseen = [4] * 9 + [1]
        opponent = Opponent(Simulator(CLASSIC, 2), greed, unseen=unseen, sets=0, sets_count=True)
        return opponent.habit([], 0, (0, NO_RANK, None), 3)(bytes([1, 4, 9]))[9]

    assert chance_of_the_twelve(greed=0) > 0.8
    assert chance_of_the_twelve(greed=1) == pytest.approx(1 / 3)


def test_hard_reads_a_pair_in_the_card_that_a_thinker_lays_after_declaring():
    def chance_of_a_five(patient):
        match = position(["5 5 1", "2 10 12"], stock=30)
        match = replace(match, revision=300, state=replace(match.state, patient=patient))
        odds = reading_of(after(match, "5")).odds[0]
        fives = sum(weight for hand, weight in odds.items() if SPANISH.ranks["5"] in hand)
        return fives / sum(odds.values())

    assert chance_of_a_five(patient=(0,)) > chance_of_a_five(patient=()) + 0.1


def test_silence_says_nothing_of_a_pair_in_a_deal_entered_midway():
    match = position(["1 7", "5 5"], "12", stock=30)
    assert reading_of(match).odds[0][bytes([SPANISH.ranks["5"]] * 2)] > 0


@pytest.mark.parametrize(("name", "seats"), RONDA_TABLES)
def test_hard_plays_on_from_a_position_without_knowing_the_cards_in_the_piles(name, seats):
    luck, checked = random.Random(name), 0
    for original, _, _ in turns(name, seats, 2, moves=36):
        setup = engine.setup_of(original) if original.revision in (21, 30, 31, 34) else None
        if setup is None:
            continue
        piles = [engine.Holding(count=len(pile)) for pile in original.state.piles]
        setup = setup._replace(position=replace(setup.position, piles=piles, stock=()))
        options = engine.view(original).public.options
        match = engine.start(name, seed="tea", seat_count=seats, options=options, setup=setup).match
        assert sum(reading_of(match).unseen) == 40 - len(
            match.state.table + match.state.hands[match.state.turn]
        )
        for step in islice(engine.play_bots(match, dict.fromkeys(range(seats), "hard")), 4):
            twin, _ = redeal(match, step.seat, luck)
            assert engine.suggest(twin, step.seat, level="hard") == step.move
            match, checked = step.match, checked + 1
    assert checked
