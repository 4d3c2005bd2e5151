"""Each point of Ronda explains itself, and each ending gives its cause."""

import re

import pytest
from msgspec.structs import replace

from ronda_engine import Declare, Leave, Resign
from tests.narration.scenes import Scene

FOUR_SEVENS = ["7-coins 1-cups", "7-cups 2-cups", "7-swords 3-cups", "7-clubs 4-cups"]


def chain():
    options = {"chain-points": "replaced", "chain-missa": "travels"}
    return Scene("ronda-classic", *FOUR_SEVENS, piles=(4, 4), options=options)


def last_cards(*hands, table, ruleset="ronda-morocco-play", **more):
    """The round's last cards, with the others shared between the piles."""
    rest = 40 - len(hands) - len(table.split())
    more.setdefault("piles", (rest // 2, rest - rest // 2))
    return Scene(ruleset, *hands, table=table, **more)


def test_a_chain_tells_which_points_each_counter_cancels():
    scene = chain().play("7-coins")
    assert scene.prompts()[:2] == [
        "Waiting for Badr.",
        "Your turn: take the card just laid with the 7 of cups for a darba.",
    ]
    assert scene.play("7-cups").lines(0) == [
        "Badr plays the 7 of cups.",
        "Badr takes the 7 of coins.",
        "Darba! Badr matches the card that you just laid.",
        "1 point for Badr and Dina: darba on the 7.",
        "Missa! Badr clears the table.",
        "1 point for Badr and Dina: missa, for clearing the table.",
    ]
    assert scene.prompts()[2] == "Your turn: counter with the 7 of swords for 6 points."
    assert scene.play("7-swords").lines(2)[1:] == [
        "Khamsa! You counter and take the darba's cards from Badr.",
        "1 point less for Badr and Dina: the darba on the 7 is countered.",
        "5 points for your team: khamsa, with the third 7.",
        "1 point less for Badr and Dina: the missa goes with the counter.",
        "1 point for your team: the missa comes with the counter.",
    ]
    assert scene.play("7-clubs").lines()[1:4] == [
        "Achra! Dina counters and takes the khamsa's cards from Fes.",
        "5 points less for Amal and Fes: the khamsa on the 7 is countered.",
        "10 points for Badr and Dina: achra, with the fourth 7.",
    ]


@pytest.mark.parametrize(
    ("hand", "options", "name"),
    [
        ("5-coins 5-cups 1-coins 2-coins", {}, "Ronda"),
        ("5-coins 5-cups 5-clubs 2-coins", {}, "Tringa"),
        ("5-coins 5-cups 5-clubs 5-swords", {}, "Ronda"),
        ("5-coins 5-cups 5-clubs 5-swords", {"four-of-a-kind": "tringa"}, "Tringa"),
    ],
)
def test_a_prompt_warns_that_playing_forfeits_a_set(hand, options, name):
    scene = Scene("ronda-morocco-play", hand, 4, options=options)
    assert scene.prompts()[0] == f"Declare your {name} first: playing one of its cards forfeits it."
    assert scene.move(0, Declare()).lines(0)[0] == f"You declare a {name}."
    assert scene.prompts()[0] == "Your turn: nothing matches, so lay a card on the table."


@pytest.mark.parametrize(
    ("second", "options", "last"),
    [
        ("1-cups 2-cups 3-cups", {}, "1 point for Amal: a Ronda."),
        ("2-cups 2-clubs 2-swords", {}, "6 points for Badr: the best set, a Tringa, takes all."),
        ("5-clubs 5-swords 3-cups", {}, "1 point for Badr: equal best sets share the points."),
        (
            "5-clubs 5-swords 3-cups",
            {"tied-sets": "unpaid"},
            "The best sets are equal, so nobody is paid: "
            "a Ronda of 5s for Amal and a Ronda of 5s for Badr.",
        ),
    ],
)
def test_sets_say_why_they_were_paid(second, options, last):
    scene = Scene("ronda-classic", "5-coins 5-cups 1-coins", second, piles=(2, 2), options=options)
    assert scene.lines()[-1] == last


@pytest.mark.parametrize(
    ("hands", "rule", "line"),
    [
        ("5-cups 3-cups", "capturer", "Amal. Amal made the last capture, with the 5."),
        ("3-cups 12-cups", "capturer", "Badr. Badr made the last capture, with the 12."),
        ("3-cups 1-cups", "capturer", "Amal. Badr dealt, and made the last capture with the 1."),
        ("5-cups 3-cups", "last-card", "Amal. The dealer's last card took nothing."),
        (
            "3-cups 1-cups 7-cups 10-cups",
            "against-dealer",
            "Amal and Fes. Badr, the dealer's partner, made the last capture.",
        ),
        (
            "3-cups 7-cups 10-cups 1-cups",
            "against-dealer",
            "Amal and Fes. Dina dealt, and made the last capture with the 1.",
        ),
    ],
)
def test_the_last_capture_says_who_made_it_and_with_what(hands, rule, line):
    scene = last_cards(
        *hands.split(), table="1-coins 5-coins 12-coins", options={"last-capture": rule}
    )
    assert f"5 points for {line}" in scene.play(hands).lines()
    assert len(re.findall("captured last|made the last capture", " ".join(scene.story()))) == 1


def test_a_card_paid_late_says_what_it_was_owed_for():
    scene = Scene(
        "ronda-family", "5-cups 3-cups", "7-cups 3-clubs", table="5-coins", piles=(5, 0)
    ).play("5-cups")
    assert scene.lines(0)[-1] == "Badr owes you a card for a missa."
    assert scene.play("7-cups 3-cups 3-clubs").lines(1)[3:6] == [
        "You pay Amal a card for a missa.",
        "1 card fewer for you, paid for a missa.",
        "1 card for Amal, earned by a missa.",
    ]


def test_a_payment_is_told_once():
    scene = Scene("ronda-family", "5-cups 3-cups", 2, table="5-coins", piles=(2, 3)).play("5-cups")
    assert scene.story(1) == [
        "Amal plays the 5 of cups.",
        "Amal takes the 5 of coins.",
        "Missa! Amal clears the table.",
        "You pay Amal a card for a missa.",
    ]


def test_two_pairs_are_not_told_as_one_pair_twice():
    scene = Scene("ronda-morocco-play", "5-coins 5-cups 2-coins 2-cups", 4).move(0, Declare())
    assert scene.story(1) == ["Amal declares a Ronda.", "Amal declares a second Ronda."]


def test_a_caption_puts_a_leg_before_a_darba_and_a_darba_before_a_deal():
    def darba_and_deal(**setting):
        scene = Scene("ronda-classic", "7-coins", "7-cups", table="1-cups", piles=(3, 4), **setting)
        return scene.play("7-coins 7-cups")

    scene = darba_and_deal()
    assert "Badr deals 3 cards each." in scene.story()
    assert scene.captions() == [
        "Darba! Badr matches the card that you just laid.",
        "Darba! You match the card that Amal just laid.",
    ]
    scene = darba_and_deal(scores=(5, 40), options={"race": 2})
    assert scene.captions() == ["Badr wins leg 1.", "You win leg 1."]
    assert scene.story()[4:6] == ["Badr wins leg 1.", "Round 2 begins, in leg 2."]


def test_a_debt_whose_reason_an_older_release_dropped_is_still_told():
    scene = Scene(
        "ronda-family", "5-cups 3-cups", "7-cups 3-clubs", table="5-coins", piles=(5, 0)
    ).play("5-cups")
    match = scene.step.match
    scene.step = scene.step._replace(match=replace(match, state=replace(match.state, owed_for=())))
    lines = scene.play("7-cups 3-cups 3-clubs").lines()
    assert "Badr pays Amal a card for an earlier bonus." in lines


def test_a_position_may_leave_a_seat_without_cards():
    scene = last_cards("", "3-cups", table="5-coins", piles=(19, 19))
    assert scene.lines(0)[-1] == "You have no cards left in this deal."
    assert "Badr takes what is left." in scene.play("3-cups").lines()


def test_a_debt_that_was_never_paid_lapses():
    scene = last_cards("5-cups", "3-cups", table="5-coins", ruleset="ronda-family", piles=(37, 0))
    assert scene.play("5-cups 3-cups").lines(1)[-1] == (
        "You lose. Cards won: 40 for Amal, 0 for you. "
        "You never paid Amal for a missa: that debt lapses."
    )


def final_round(**more):
    """Amal ends the round with 22 cards, and so scores 2."""
    return last_cards(
        "5-cups", "3-cups", table="5-coins 1-coins", ruleset="ronda-classic", **more
    ).play("5-cups 3-cups")


@pytest.mark.parametrize(
    ("setting", "loser"),
    [
        ({"scores": (39, 0)}, "Amal reached 41 first."),
        ({"scores": (41, 41)}, "The higher score past 41 decides: 43 for Amal, 41 for you."),
        ({"options": {"rounds": 1}}, "Points after the last round: 2 for Amal, 0 for you."),
        (
            {"scores": (39, 0), "options": {"race": 2}, "legs_won": (1, 1)},
            "Legs won: 2 for Amal, 1 for you.",
        ),
    ],
)
def test_an_ending_gives_its_real_cause(setting, loser):
    scene = final_round(**setting)
    assert scene.prompts()[1] == scene.lines(1)[-1] == f"You lose. {loser}"
    assert scene.prompts()[0].startswith("You win! ")


def test_a_teams_verb_agrees_with_its_two_players():
    scene = Scene("ronda-classic", *FOUR_SEVENS, piles=(4, 4), scores=(0, 40))
    scene.play("7-coins 7-cups")
    assert [scene.lines(None, code)[-1] for code in ("en", "fr", "es")] == [
        "Badr and Dina win. Badr and Dina reached 41 first.",
        "Badr et Dina gagnent. Badr et Dina ont atteint 41 en premier.",
        "Ganan Badr y Dina. Badr y Dina llegaron primero a 41.",
    ]


def test_leaving_and_resigning_are_told_as_the_cause():
    scene = chain().move(0, Leave())
    assert scene.prompts()[0] == "You have left the match. It goes on without you."
    assert scene.move(2, Leave()).prompts()[1:3] == [
        "You win! Amal and Fes left the match.",
        "You lose. You left the match.",
    ]
    assert chain().move(2, Resign()).prompts()[0] == "You lose. Fes resigned."


def test_a_deserter_who_reaches_the_target_is_told_why_it_lost():
    scene = Scene("ronda-classic", *FOUR_SEVENS[:3], piles=(2, 2, 3), scores=(0, 40, 0))
    assert scene.move(1, Leave()).play("7-coins 7-cups").prompts()[:2] == [
        "You share the win. Badr reached 41 first. Badr left, and so could not win.",
        "You lose. You reached 41 first. You left, and so could not win.",
    ]
