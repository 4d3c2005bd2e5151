"""What all games share: starting a match, options, typed cards and the order of refusals."""

import dataclasses
import hashlib

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine import Setup
from ronda_engine.core.cards import SPANISH
from tests.support.matches import Ronda, Sitting

CLASSIC, MOROCCO, FAMILY = "ronda-classic", "ronda-morocco-play", "ronda-family"
DECK = list(SPANISH.deck.cards)


def refused(ruleset, seed="tea", **request):
    with pytest.raises(engine.Malformed) as caught:
        engine.start(ruleset, seed=seed, **request)
    return str(caught.value)


class TestRulesets:
    @pytest.mark.parametrize(
        ("typed", "name", "seats"),
        [
            ("kdbti", "kdoub", 2),
            ("kems", "kent", 4),
            ("kemps", "kent", 4),
            ("war", "battle", 2),
            ("Bataille", "battle", 2),
            (" Sotta ", "sotta", 3),
        ],
    )
    def test_other_names_and_the_smallest_table(self, typed, name, seats):
        public = Sitting(typed).view.public
        assert (public.ruleset, public.seat_count) == (name, seats)

    def test_an_unknown_name_is_answered_with_the_known_ones(self):
        assert refused("poker").startswith("UNKNOWN_RULESET: ruleset must be ronda-classic, ")

    @pytest.mark.parametrize("seats", [0, 3, 5, -2])
    def test_another_seat_count_is_refused(self, seats):
        assert refused(MOROCCO, seat_count=seats) == (
            "INVALID_SEAT_COUNT: seatCount must be 2 or 4 for ronda-morocco-play"
        )


class TestOptions:
    @pytest.mark.parametrize(
        ("name", "value", "option", "resolved"),
        [
            ("target", 21, "target", "21"),
            ("target", " 021 ", "target", "21"),
            ("Last_Card_Missa", True, "last-card-missa", "true"),
            ("last-capture", "Against-Dealer", "last-capture", "against-dealer"),
        ],
    )
    def test_as_people_type_them(self, name, value, option, resolved):
        match, _ = engine.start(CLASSIC, seed="tea", options={name: value})
        assert engine.view(match).public.options[option] == resolved

    @pytest.mark.parametrize(
        ("ruleset", "seats", "options", "detail"),
        [
            (CLASSIC, 2, {"target": "0"}, "options.target must be a whole number from 1 to 1000"),
            (CLASSIC, 2, {"target": "1001"}, "options.target must be"),
            (CLASSIC, 2, {"target": "21.0"}, "options.target must be"),
            (CLASSIC, 2, {"target": "9" * 5000}, "options.target must be"),
            (CLASSIC, 2, {"target": True}, "options.target must be"),
            (CLASSIC, 2, {"deal": "fives"}, "options.deal must be threes or fours"),
            (CLASSIC, 2, {"race": "2", "RACE": "3"}, "options.race is given twice"),
            (CLASSIC, 2, {"targte": "21"}, "options: ronda-classic has no option 'targte'"),
            (
                CLASSIC,
                3,
                {"deal": "fours"},
                "options.deal cannot be fours with 3 seats; use threes",
            ),
            (CLASSIC, 3, {"last-capture": "capturer"}, "options.last-capture cannot be capturer"),
            (CLASSIC, 3, {"last-capture": "against-dealer"}, "options.last-capture cannot be"),
            (FAMILY, 3, {"deal": "fours"}, "options.deal cannot be fours"),
            (FAMILY, 2, {"target": "21"}, "options: ronda-family has no option 'target'"),
            ("sotta", 3, {"odd-card": "10-cups"}, "options.odd-card must be 11-coins or 10-coins"),
        ],
    )
    def test_a_bad_one_is_named(self, ruleset, seats, options, detail):
        text = refused(ruleset, seat_count=seats, options=options)
        assert text.startswith(f"INVALID_OPTION: {detail}")

    def test_a_ruleset_may_have_none(self):
        bare = dataclasses.replace(engine.RULESETS["battle"], options=())
        with pytest.raises(engine.Malformed, match="has no option 'deck'; use none"):
            bare.resolve({"deck": "french"}, 2)

    def test_a_name_that_might_be_a_secret_is_not_repeated(self):
        assert "abab" not in refused(CLASSIC, options={"ab" * 32: "1"})

    def test_a_running_match_keeps_its_rules_when_the_preset_changes(self, monkeypatch):
        packed = engine.pack(Ronda.at(CLASSIC, ["5 1", "2"], "5", scores=[30, 0]).match)
        preset = engine.RULESETS[CLASSIC]
        monkeypatch.setitem(vars(preset), "rules", replace(preset.rules, target=21))
        assert Sitting(CLASSIC).view.public.options["target"] == "21"
        match, _ = engine.play(engine.unpack(packed), 0, engine.Play("5-coins"))
        assert (engine.view(match).public.options["target"], engine.ending(match)) == ("41", None)


class TestSetup:
    @pytest.mark.parametrize(
        ("ruleset", "setup", "refusal"),
        [
            (CLASSIC, Setup(dealer=2), "INVALID_SETUP: setup.dealer must be a seat from 0 to 1"),
            (CLASSIC, Setup(dealer=-1), "INVALID_SETUP: setup.dealer"),
            (CLASSIC, Setup(scores=[1]), "INVALID_SETUP: setup.scores must hold 2 scores"),
            (CLASSIC, Setup(scores=[0, 41]), "INVALID_SETUP: setup.scores[1] must be from 0 to 40"),
            (CLASSIC, Setup(scores=[-1, 0]), "INVALID_SETUP: setup.scores[0]"),
            (FAMILY, Setup(scores=[0, 0]), "INVALID_SETUP: setup.scores must be left out"),
            ("kent", Setup(scores=[0, 0]), "INVALID_SETUP: setup.scores must be left out"),
            (MOROCCO, Setup(deck=DECK[1:]), "INVALID_SETUP: setup.deck must hold all 40 cards"),
            ("sotta", Setup(deck=DECK), "INVALID_SETUP: setup.deck must hold all 37 cards"),
            (MOROCCO, Setup(deck=["2 OROS", *DECK[1:]]), "INVALID_SETUP: setup.deck[4] repeats"),
            (MOROCCO, Setup(deck=["8-coins", *DECK[1:]]), "UNKNOWN_CARD: setup.deck[0]"),
        ],
    )
    def test_a_bad_one_is_named(self, ruleset, setup, refusal):
        assert refused(ruleset, setup=setup).startswith(refusal)

    def test_scores_are_per_side(self):
        assert Sitting(MOROCCO, 4, setup=Setup(scores=[40, 7])).scores == [40, 7]

    def test_a_prepared_deck_is_for_the_first_round_only(self):
        plain = Sitting("kent", race=2).send(0, engine.CallKent())
        prepared = Sitting("kent", race=2, setup=Setup(deck=DECK)).send(0, engine.CallKent())
        assert prepared.board == plain.board


class TestSeed:
    def test_it_is_committed_to_at_the_start_and_revealed_at_the_end(self):
        game = Sitting(CLASSIC, seed="أتاي")
        assert game.view.public.seed_commitment == hashlib.sha256("أتاي".encode()).hexdigest()
        assert game.send(0, engine.Resign()).view.public.result.seed == "أتاي"

    @pytest.mark.parametrize("seed", ["x" * 65, "é" * 33, "\ud800", 7], ids=ascii)
    def test_it_is_at_most_64_bytes_of_text(self, seed):
        assert refused(CLASSIC, seed).startswith("MALFORMED_REQUEST: seed must be")

    @pytest.mark.parametrize(
        ("random", "setup", "flagged"),
        [
            (True, Setup(), False),
            (True, Setup(dealer=0, scores=[5, 0]), False),
            (True, Setup(deck=DECK), True),
            (False, Setup(), True),
        ],
    )
    def test_a_chosen_seed_or_deck_is_flagged(self, random, setup, flagged):
        match, _ = engine.start(MOROCCO, seed="tea", seed_is_random=random, setup=setup)
        assert engine.view(match).public.caller_chose_deal is flagged

    def test_printing_a_match_shows_no_secret(self):
        assert repr(Sitting(CLASSIC).match) == "<Match ronda-classic, 2 seats, revision 0>"


class TestTypedCards:
    @pytest.mark.parametrize(
        ("card", "forms"),
        [
            ("7-coins", ["7-COINS", " 7-coins\n", "07-coins", "7 coins", "7_coins", "7 - Coins"]),
            ("7-coins", ["7-oros", "7-dhab", " 07 Dhab "]),
            ("10-cups", ["10-copas", "010_Copas"]),
            ("1-swords", ["1-espadas", "01 chbada"]),
            ("12-clubs", ["12-bastos", "12 KHAL"]),
        ],
    )
    def test_every_form_plays_the_same_card(self, card, forms):
        deck = [card, *(other for other in DECK if other != card)]
        match = Sitting(MOROCCO, setup=Setup(deck=deck)).match
        for form in forms:
            assert engine.play(match, 0, engine.Play(form)).events.public[0].card == card

    def test_french_cards_too(self):
        game = Sitting("kent", deck="french")
        give, take = game.seat(0).hand[:1], game.board.table[:1]
        typed = [(f" {card.upper().replace('-', '_')} ",) for card in (*give, *take)]
        swapped = game.send(0, engine.Swap(*typed)).event("Swapped")
        assert (swapped.gave, swapped.took) == (give, take)

    @pytest.mark.parametrize(
        "text",
        ["", "7", "7coins", "8-coins", "0-cups", "q-hearts", "7--cups", "7" + " " * 99_999 + "!"],
        ids=lambda text: text[:9],
    )
    def test_anything_else_is_unknown_and_is_not_repeated(self, text):
        assert str(Sitting(CLASSIC).refusal(0, engine.Play(text))) == (
            "UNKNOWN_CARD: move.play.card is not one of this match's 40 cards: write RANK-SUIT, "
            "with rank 1, 2, 3, 4, 5, 6, 7, 10, 11 or 12 and suit coins, cups, swords or clubs"
        )


def test_the_first_fault_is_reported_seat_revision_end_turn_move():
    game, over = Sitting(CLASSIC), Sitting(CLASSIC).send(0, engine.Resign())
    flip = engine.Flip()
    assert over.refusal(2, flip, expected_revision=0).reason == "INVALID_SEAT"
    assert over.refusal(1, flip, expected_revision=0).reason == "STALE_REVISION"
    assert over.refusal(1, flip, expected_revision=1).reason == "MATCH_OVER"
    assert game.refusal(1, flip, expected_revision=0).reason == "NOT_YOUR_TURN"
    assert str(game.refusal(0, flip, expected_revision=0)) == (
        "MOVE_NOT_IN_GAME: move.flip is not a move of ronda-classic; "
        "send play, declare, catchSet, timeout, resign or leave"
    )


def test_a_replay_stops_at_the_first_refused_move():
    steps = engine.replay(Sitting("battle").match, [(0, engine.Flip())] * 3)
    assert next(steps).match.revision == 1
    with pytest.raises(engine.Illegal, match="NOT_YOUR_TURN"):
        next(steps)


def test_bytes_that_hold_no_match_are_refused():
    match = Sitting(CLASSIC).match
    packed = engine.pack(match)
    for damaged in (
        *(packed[:size] for size in range(len(packed))),
        packed.replace(b"tea", b"\xff\xfe\xfd"),
        engine.pack(replace(match, ruleset="ronda-future")),
        engine.pack(replace(match, ruleset="battle")),
    ):
        with pytest.raises(engine.Malformed, match="STATE_INVALID"):
            engine.unpack(damaged)
