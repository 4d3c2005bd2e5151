"""The result, seat by seat."""

from collections import Counter

import pytest

import ronda_engine as engine
from ronda_engine import Leave, Resign, Timeout
from ronda_engine.standings import counting
from tests.support.matches import Ronda, Sitting
from tests.support.running import Running

RONDA = "ronda-classic"


def scoring(scores, seats=4, **options):
    return Sitting(RONDA, seats, setup=engine.Setup(scores=scores), **options)


def places(sitting):
    """Such as "1 2q": the places by seat, with a q for a seat that quit."""
    standings = sitting.view.public.result.standings
    assert [one.seat for one in standings] == list(range(sitting.match.seat_count))
    return " ".join(f"{one.place}{'q' * one.quit}" for one in standings)


def test_a_place_is_one_more_than_the_sides_that_did_better():
    sitting = scoring((20, 20, 30, 35), teams=False).arrange(scores=(20, 20, 30, 35))
    assert places(sitting.send(3, Resign())) == "2 2 1 4q"


def test_partners_share_a_place_and_only_the_one_who_resigned_quit():
    assert places(scoring((30, 0)).send(2, Resign())) == "2 1 2q 1"


def test_a_seat_that_left_quit_though_its_side_won():
    assert places(scoring((0, 0)).send(0, Leave()).send(1, Resign())) == "1q 2q 1 2"


def test_among_losers_a_side_that_deserted_comes_last():
    sitting = Ronda.at(RONDA, ["5 1", "2 3", "4 6"], "5", scores=(40, 3, 39)).send(2, Leave())
    sitting.play("5")
    assert (sitting.outcome[:2], places(sitting)) == (([0], [1, 2]), "1 2 3q")


def test_legs_count_before_the_score():
    sitting = Ronda.at(RONDA, ["5", "2", "4", "6"], scores=(30, 5, 9, 0), teams=False, race=3)
    assert places(sitting.arrange(legs_won=(0, 1, 1, 2)).send(3, Resign())) == "3 2 1 4q"


def counted(sitting):
    sitting.match = counting(sitting.match)
    return sitting


def counts(sitting):
    """Each seat's counts that are not zero, once the match is ended."""
    if sitting.outcome is None:
        sitting.send(sitting.awaiting[0], Resign())
    return [dict(+Counter(one.counts)) for one in sitting.view.public.result.standings]


def test_a_counter_is_a_capture_and_a_cancelled_point_is_still_counted():
    sitting = counted(Ronda.at(RONDA, ["5 1", "5 1", "5 2", "5 2"], "12")).play("5 5 5 5")
    assert counts(sitting) == [
        {},
        {"captures": 1, "darbas": 1},
        {"captures": 1, "khamsas": 1},
        {"captures": 1, "achras": 1},
    ]


def test_a_missa_and_a_timeout_are_counted():
    sitting = counted(Ronda.at(RONDA, ["5 1", "2 3"], "5 6")).play("5").send(1, Timeout())
    assert counts(sitting) == [{"captures": 1, "missas": 1}, {"timeouts": 1}]


@pytest.mark.parametrize(
    ("declarations", "expected"), [("automatic", [(1, 0), (0, 1)]), ("called", [(0, 0), (0, 0)])]
)
def test_sets_count_when_they_are_declared_even_in_the_deal(declarations, expected):
    sitting = Ronda.dealt(RONDA, ["5 5 7", "2 2 2"], "1 3 6 12", declarations=declarations)
    match = engine.advance(engine.Step(sitting.match, sitting.events), 0).match
    result = engine.view(engine.play(match, 0, Resign()).match).public.result
    assert [(one.counts["rondas"], one.counts["tringas"]) for one in result.standings] == expected


def _kdoub(event):
    match type(event).__name__:
        case "Claimed":
            return [(event.seat, "claims")]
        case "Challenged" if event.truthful:
            return [(event.seat, "wrongChallenges")]
        case "Challenged":
            return [(event.seat, "rightChallenges"), (event.claimant, "liesShown")]
    return []


def _kent(event):
    if type(event).__name__ in ("KentCalled", "KentCountered"):
        return [(event.seat, "rightCalls" if event.correct else "wrongCalls")]
    return _each(Swapped="swaps")(event)


def _hez2(event):
    match type(event).__name__:
        case "PickedUp":
            return [(event.seat, "cardsDrawn")] * event.count
        case "Discarded" if event.card.split("-")[0] == "2":
            return [(event.seat, "twos")]
    return []


def _each(**names):
    return lambda event: [(event.seat, name) for name in [names.get(type(event).__name__)] if name]


@pytest.mark.parametrize(
    ("ruleset", "options", "tell"),
    [
        ("kdoub", {}, _kdoub),
        ("kent", {"race": 9}, _kent),
        ("hez2", {"hand": 6, "play-for": "places"}, _hez2),
        ("sotta", {}, _each(CardDrawn="draws", SetShed="setsShed")),
        ("battle", {"max-turns": 40}, _each(TurnWon="turnsWon")),
    ],
)
def test_the_other_games_count_what_their_public_events_tell(ruleset, options, tell):
    seats = 2 if ruleset == "battle" else 4
    run = Running(ruleset, seats, options=options, bots=dict(enumerate((1, 5, 5, 10)[:seats])))
    standings = run.wake_until(lambda: run.result).result.standings
    events = [event for step in run.record for event in step.update.public.events]
    told = Counter(pair for event in events for pair in tell(event))
    for one in standings:
        names = {"timeouts", *(name for _, name in told)}
        assert one.counts == {name: told[one.seat, name] for name in names}


def test_counts_are_empty_unless_the_whole_match_was_seen():
    standings = scoring((0, 0)).send(0, Resign()).view.public.result.standings
    assert [one.counts for one in standings] == [{}] * 4
