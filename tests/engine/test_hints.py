"""Hints and reviews: their values, their reasons, and what they may not depend on."""

import random
from functools import cache

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import hints
from ronda_engine.bots.ronda.search import LEG
from ronda_engine.core.cards import SPANISH
from ronda_engine.core.events import Scored, ScoreReason
from ronda_engine.games.ronda.events import Darba, Missa
from ronda_engine.hints import Flaw, LazyReview
from tests.conformance.random_play import TABLES, matches
from tests.conformance.secrecy import redeal
from tests.engine.ronda_positions import after, position
from tests.support.matches import rank

RONDA_TABLES = [(name, seats) for name, seats in TABLES if name.startswith("ronda")]
COUNTERS = {"options": {"two-seat-counters": True}}
SEVENS_GONE = {"gone": "7 7 7"}
LAST_CARD = {"stock": 0, "options": {"last-capture": "last-card"}}
AT_ONCE = ScoreReason.DARBA, ScoreReason.KHAMSA, ScoreReason.ACHRA, ScoreReason.MISSA


def hinted(match):
    """Each rank's candidate, best first."""
    return {rank(one.move.card): one for one in engine.candidates(match, match.state.turn)}


@cache
def record(level, moves, seats=2):
    """A match's start and first moves, with seat 0 at `level` and the others at medium."""
    start = match = engine.start("ronda-classic", seed="tea", seat_count=seats).match
    luck, made = random.Random(1), []
    for _ in range(moves):
        (seat,) = engine.awaiting(match)
        if seat == 0 and level == "random":
            move = luck.choice(engine.legal_moves(match, seat))
        else:
            move = engine.suggest(match, seat, level="medium" if seat else level)
        made.append((seat, move))
        match = engine.play(match, seat, move).match
    return start, made


def test_a_hint_says_what_its_card_takes():
    best, *others = hinted(position(["5 1 12", "2 3 4"], "5 6 7 10", stock=30)).values()
    assert rank(best.move.card) == "5"
    assert list(map(rank, best.why.takes)) == ["5", "6", "7", "10"]
    assert (best.why.missa, best.why.darba, best.why.points) == (True, False, 1)
    assert {one.why.flaw for one in others} == {best.why.rival_flaw} == {Flaw.MISSES_CAPTURE}
    assert best.why.rival == others[0].move.card


def test_a_value_is_the_lead_in_points_gained_by_the_end_of_the_deal():
    # Four cards are two points of lead, and the missa is one.
    match = position(["", "5"], "5 6 7", stock=30)
    assert hinted(match)["5"].value == 3
    every_card = position(["", "5"], "5 6 7", stock=30, options={"card-points": "every-card"})
    assert hinted(every_card)["5"].value == 5
    # The score is the pile, and the missa takes a card from the other one.
    assert hinted(position(["", "5"], "5 6 7", stock=30, name="ronda-family"))["5"].value == 6


@pytest.mark.parametrize(
    ("outlook", "card", "hands", "table", "terms"),
    [
        ("all-gone", "7", ["2 7 12", "1 3 5"], "", SEVENS_GONE),
        ("no-match", "7", ["2 7 12", "1 3 5"], "", SEVENS_GONE | {"name": "ronda-family"}),
        ("baits-darba", "5", ["5 5 12", "1 3 7"], "", COUNTERS),
        ("baits-darba", "5", ["2 5 12", "1 3 7", "5 5 10", "11 11 4"], "", {"stock": 24}),
        ("lays-pair", "5", ["5 5 12", "1 3 7"], "", {}),
        ("wins-leg", "12", ["12 1", "2 3"], "12", {"scores": (40, 40)}),
    ],
)
def test_a_hint_gives_the_reason(outlook, card, hands, table, terms):
    assert hinted(position(hands, table, **{"stock": 30} | terms))[card].why.outlook == outlook


@pytest.mark.parametrize(
    ("flaw", "card", "hands", "table", "terms"),
    [
        ("misses-capture", "2", ["2 7", "1 3"], "7 12 4", {"gone": "7 7 2 2", "stock": 24}),
        ("spends-capture", "2", ["2 3", "1 3"], "2 10 11", {}),
        ("leaves-more", "11", ["7 11", "1 3"], "2 10 12", {}),
        ("risks-leg", "2", ["2 7", "1 3"], "", SEVENS_GONE | {"scores": (0, 40)}),
        ("risks-darba", "2", ["2 7", "1 3"], "12", SEVENS_GONE),
        ("risks-missa", "5", ["1 5", "1 3"], "4 6", {}),
        ("loses-last-capture", "12", ["5", "12 6"], "11 12", LAST_CARD),
    ],
)
def test_a_hint_says_why_the_next_card_is_worse(flaw, card, hands, table, terms):
    best, worse = hinted(position(hands, table, **{"stock": 30} | terms)).values()
    assert (rank(worse.move.card), worse.why.flaw, worse.why.rival) == (card, flaw, None)
    assert (best.why.flaw, best.why.rival, best.why.rival_flaw) == (None, worse.move.card, flaw)
    assert worse.why.behind == pytest.approx(best.value - worse.value)


def test_a_hint_does_not_keep_a_card_for_a_capture_that_the_better_one_makes():
    why = hinted(position(["6 7 7", "1 2 3"], "2 4 5 6 7 10", stock=24))["7"].why
    assert why.flaw == Flaw.MISSES_CAPTURE


def test_a_card_is_compared_with_its_twin_only_if_there_is_no_other():
    first, twin, other = engine.candidates(position(["5 5 12", "1 3 7"], "5", stock=30), 0)
    assert first.why.rival == twin.why.rival == other.move.card
    first, twin = engine.candidates(position(["5 5", "1 3"], "5", stock=30), 0)
    assert (first.why.rival, first.why.rival_flaw) == (twin.move.card, None)


def test_a_hint_warns_of_a_counter():
    why = hinted(after(position(["5 5 1", "5 2 12"], "10", stock=0, **COUNTERS), "5"))["5"].why
    assert (why.darba, why.flaw) == (True, Flaw.RISKS_COUNTER)


def test_a_hint_declares_before_it_plays_and_a_review_judges_only_cards():
    match = position(["3 3 7 10", "1 2 5 12"], name="ronda-morocco-play")
    declare, *cards = engine.candidates(match, 0)
    assert (declare.move, declare.value, len(cards)) == (engine.Declare(), cards[0].value, 4)
    assert len(engine.candidates(after(match, "declare"), 0)) == 4
    assert engine.review(match, [(0, cards[-1].move)], 0)[0].best == cards[0].move


def test_a_hint_keeps_quiet_about_a_ronda_that_is_already_beaten():
    match = after(position(["5 5 5 12", "3 3 7 10"], name="ronda-morocco-play"), "declare", "12")
    assert engine.Declare() in engine.legal_moves(match, 1)
    assert engine.Declare() not in [one.move for one in engine.candidates(match, 1)]


def test_a_card_that_lets_a_winning_chain_close_loses_the_leg():
    rules = {"two-seat-counters": True, "chain-points": "replaced"}
    match = position(["5 5 1", "5 2 12"], "1 2 3", stock=24, options=rules, scores=(0, 40))
    ranked = hinted(after(match, "5", "5"))
    assert ranked["5"].why.counters
    assert ranked["1"].value == -LEG


@pytest.mark.parametrize(("name", "seats"), RONDA_TABLES)
def test_every_card_is_valued_from_what_the_seat_may_know(name, seats):
    luck = random.Random(name)
    turns = [turn for played in matches(name, seats) for turn in played.turns]
    for turn in luck.sample([one for one in turns if engine.awaiting(one.after)], 4):
        match, (seat,) = turn.after, engine.awaiting(turn.after)
        ranked = engine.candidates(match, seat)
        cards = [one for one in engine.legal_moves(match, seat) if isinstance(one, engine.Play)]
        played = [one.move for one in ranked if one.move != engine.Declare()]
        assert (len(played), set(played)) == (len(cards), set(cards))
        assert [one.value for one in ranked] == sorted((one.value for one in ranked), reverse=True)
        twin = replace(redeal(match, seat, luck)[0], seed="another seed")
        assert engine.candidates(twin, seat) == ranked


@pytest.mark.parametrize(("name", "seats"), RONDA_TABLES)
def test_the_notes_foretell_what_a_card_earns_at_once(name, seats):
    earned = 0
    for turn in (turn for played in matches(name, seats) for turn in played.turns):
        played = [one.card for one in turn.events.public if type(one).__name__ == "CardPlayed"]
        if not played:
            continue
        notes = engine.view(turn.before).seats[turn.seat].notes
        (note,) = [one for one in notes.captures if [one.card] == played]
        kinds = set(map(type, turn.events.public))
        scored = [one for one in turn.events.public if isinstance(one, Scored)]
        points = sum(one.points for one in scored if one.reason in AT_ONCE and one.points > 0)
        assert (note.points, note.darba, note.missa) == (points, Darba in kinds, Missa in kinds)
        earned += note.missa
    assert earned


def test_other_games_have_no_candidates_and_no_decisions():
    match = engine.start("kdoub", seed="tea").match
    assert engine.candidates(match, 0) == []
    assert engine.review(match, [(0, engine.suggest(match, 0))], 0) == []


@pytest.mark.parametrize(
    ("seat", "seed", "reason"),
    [(1, "", "NOT_YOUR_TURN"), (2, "", "INVALID_SEAT"), (0, "x" * 65, "MALFORMED_REQUEST")],
)
def test_a_hint_is_refused_as_a_suggestion_is(seat, seed, reason):
    with pytest.raises(engine.Refusal, match=reason):
        engine.candidates(engine.start("ronda-classic", seed="tea").match, seat, seed=seed)


def test_a_review_names_the_better_card_and_the_points_lost():
    match = position(["5 1 12", "2 3 4"], "5 6 7 10", stock=30)
    ranked = hinted(match)
    typed = engine.Play(ranked["12"].move.card.replace("-", " ").upper())
    (decision,) = engine.review(match, [(0, typed)], 0)
    assert (decision.played, decision.played_why) == (ranked["12"].move, ranked["12"].why)
    assert (decision.best, decision.best_why) == (ranked["5"].move, ranked["5"].why)
    assert decision.loss == pytest.approx(ranked["5"].value - ranked["12"].value)


def test_a_card_nearly_as_good_as_the_best_is_no_mistake():
    match = position(["2 4 12", "1 3 7"], stock=30)
    best, second, _ = hinted(match).values()
    assert 0 < best.value - second.value < 0.25
    (decision,) = engine.review(match, [(0, second.move)], 0)
    assert (decision.best, decision.loss) == (second.move, 0)


def test_only_cards_that_the_seat_chose_are_judged():
    start, moves = record("medium", 12)
    assert [one.index for one in engine.review(start, moves, 1)] == [1, 3, 7, 9]
    assert engine.review(start, [(0, engine.Timeout()), (0, engine.Resign())], 0) == []


@pytest.mark.parametrize(("seats", "moves"), [(2, 72), (4, 60)])
def test_hard_is_charged_little_and_random_play_much(seats, moves):
    hard, aimless = (
        sum(one.loss for one in engine.review(*record(level, moves, seats), 0))
        for level in ("hard", "random")
    )
    assert hard <= 0.5
    assert aimless >= 3


def test_a_verdict_owes_nothing_to_later_moves_or_hidden_cards():
    start, moves = record("easy", 18)
    whole = engine.review(start, moves, 0)
    assert any(one.loss for one in whole)
    for decision in whole:
        known = moves[: decision.index + 1]
        seen = public_views(start, known[:-1])
        *_, match = start, *(step.match for step in engine.replay(start, known[:-1]))
        # Another deck that has shown the same so far, with the same sets declared.
        twins = (other_deck(start, redeal(match, 0, random.Random(n))[1]) for n in range(200))
        twin = next(one for one in twins if public_views(one, known[:-1]) == seen)
        assert twin.state.stock != start.state.stock
        assert engine.review(twin, known, 0)[-1] == decision


def other_deck(match, renamed):
    before, now = (bytes(map(SPANISH.by_name.get, one)) for one in (renamed, renamed.values()))
    state, table = match.state, bytes.maketrans(before, now)
    hands = tuple(hand.translate(table) for hand in state.hands)
    return replace(match, state=replace(state, hands=hands, stock=state.stock.translate(table)))


def public_views(match, moves):
    return [engine.view(step.match).public for step in engine.replay(match, moves)]


def test_a_refused_move_is_named_before_any_thinking(monkeypatch):
    monkeypatch.delattr(hints, "appraise")
    start, moves = record("medium", 12)
    with pytest.raises(engine.Illegal, match=r"CARD_NOT_IN_HAND: moves\[12\]"):
        engine.review(start, [*moves, moves[0]], 0)
    with pytest.raises(engine.Malformed, match="INVALID_SEAT"):
        engine.review(start, moves, 2)


def test_a_lazy_review_knows_its_length_and_thinks_only_when_asked(monkeypatch):
    asked, appraise = [], hints.appraise
    monkeypatch.setattr(hints, "appraise", lambda *given: asked.append(1) or appraise(*given))
    lazy = LazyReview(*record("medium", 12), 1)
    assert (len(lazy), len(asked)) == (4, 0)
    assert (next(iter(lazy)).index, len(asked)) == (1, 1)
