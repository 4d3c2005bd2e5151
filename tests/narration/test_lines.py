"""What holds for every line and prompt, over random matches of every ruleset."""

import random
import re
from functools import cache

import pytest

import ronda_engine as engine
from ronda.v1 import match_pb2
from ronda_engine.core.events import EndReason, Scored, ScoreReason
from ronda_narration import Audience, common, endings, narrate, public_lines
from ronda_narration.games import WORDS
from ronda_narration.games.ronda import points
from ronda_narration.language import LANGUAGES
from tests.conformance.random_play import any_request, play_out, request_for
from tests.conformance.secrecy import check_secrecy

NAMES = ["Amal", "Badr", "Chama", "Driss", "Ghita", "Hamza", "Imane", "Jalil"]
ISOLATED = re.compile("\u2068.*?\u2069")
LONGEST_LINE, LONGEST_PROMPT, LONGEST_CAPTION = 110, 150, 80
each_ruleset = pytest.mark.parametrize("ruleset", engine.RULESETS)


@cache
def turns(ruleset):
    """One turn for each pattern of events, from matches at every table size."""
    by_pattern = {}
    for number, seats in enumerate((engine.RULESETS[ruleset].seat_counts * 6)[:6]):
        luck = random.Random(f"{ruleset} {number}")
        request = any_request(ruleset, seats, luck) | {"seed": luck.randbytes(32).hex()}
        for turn in play_out(ruleset, request, luck, 120, leaving=0.02 * (number > 3)):
            pattern = [(type(one), getattr(one, "reason", None)) for one in turn.events.public]
            by_pattern.setdefault(frozenset(pattern), turn)
    return list(by_pattern.values())


def told(match, events, audience):
    return narrate(engine.view(match, events, terms=False), match.state.rules, audience)


def named(language):
    return Audience(language, [(name, "") for name in NAMES])


def texts(view):
    lines = [line.text for reader in (view.public, *view.seats) for line in reader.lines]
    captions = [seat.caption for seat in view.seats if seat.lines]
    return [*lines, *captions, *(seat.prompt for seat in view.seats)]


def test_every_event_and_reason_of_the_contract_has_a_teller():
    kinds = {
        field.message_type.name
        for message in (match_pb2.Event, match_pb2.PrivateEvent)
        for field in message.DESCRIPTOR.oneofs_by_name["kind"].fields
    }
    lines = set(common.LINES).union(*(words.lines for words in WORDS.values()))
    assert {kind.__name__ for kind in lines} == kinds
    assert set(endings.CAUSES).union(*(words.endings for words in WORDS.values())) == set(EndReason)
    of_other_games = {ScoreReason.WENT_OUT, ScoreReason.LEG_WON, ScoreReason.FEWER_CARDS}
    assert {*points.REASONS, *of_other_games} == set(ScoreReason)


@each_ruleset
@pytest.mark.parametrize("language", LANGUAGES)
def test_each_reader_gets_a_sentence_for_each_of_its_events(ruleset, language):
    for turn in turns(ruleset):
        view = told(turn.after, turn.events, named(language))
        indices = list(range(len(view.public.events)))
        assert [line.event for line in view.public.lines] == indices
        for seat in view.seats:
            own = [secret.follows for secret in seat.events]
            assert [line.event for line in seat.lines] == sorted(indices + own)
        rules = turn.after.state.rules
        assert public_lines(view.public, rules, named(language)) == view.public.lines
        for text in texts(view):
            assert re.fullmatch(r"[^{}a-z ][^{}]*[.!»]", text)
            if language == "ar":
                assert not re.search("[A-Za-z]", ISOLATED.sub("", text))


@each_ruleset
@pytest.mark.parametrize("language", LANGUAGES)
def test_what_is_said_during_play_fits_a_phone(ruleset, language):
    for turn in turns(ruleset):
        if turn.after.seat_count <= 3 or ruleset == "kent":
            view = told(turn.after, turn.events, named(language))
            if view.public.result is None:
                assert max(len(seat.prompt) for seat in view.seats) <= LONGEST_PROMPT
                assert all(len(line.text) <= LONGEST_LINE for line in view.public.lines)


@each_ruleset
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_caption_comes_with_events_and_fits_one_line(ruleset, language):
    names = re.compile(f"\u2068?({'|'.join(NAMES)})\u2069?")
    for turn in turns(ruleset):
        for seat in told(turn.after, turn.events, named(language)).seats:
            assert bool(seat.caption) == bool(turn.events.public)
            assert len(names.sub("", seat.caption or "")) <= LONGEST_CAPTION


@each_ruleset
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_score_names_its_side_and_its_amount(ruleset, language):
    spelled = {1: "واحدة", 2: "تان"} if language == "ar" else {}
    scores = 0
    for turn in turns(ruleset):
        public = told(turn.after, turn.events, named(language)).public
        for event, line in zip(public.events, public.lines, strict=True):
            if isinstance(event, Scored):
                scores += 1
                amount = abs(event.points)
                assert re.search(spelled.get(amount, rf"\b{amount}\b"), line.text)
                side = NAMES[event.side : public.seat_count : len(public.scores)]
                assert all(name in line.text for name in side)
    assert scores


@each_ruleset
def test_a_seat_is_never_spoken_of_by_name_to_itself(ruleset):
    for turn in turns(ruleset):
        for seat in told(turn.after, turn.events, named("en")).seats:
            for text in (*(line.text for line in seat.lines), seat.prompt, seat.caption or ""):
                assert NAMES[seat.seat] not in text


@each_ruleset
def test_a_start_from_any_position_is_told(ruleset):
    requests = [request for turn in turns(ruleset) if (request := request_for(turn.after))]
    assert requests
    for request in requests:
        assert all(texts(told(*engine.start(ruleset, **request), named("ar"))))


def speaking(match, events):
    players = [(name, LANGUAGES[seat % len(LANGUAGES)]) for seat, name in enumerate(NAMES)]
    return told(match, events, Audience("fr", players))


@each_ruleset
def test_no_line_or_prompt_depends_on_what_its_reader_cannot_know(ruleset):
    luck = random.Random(ruleset)
    sample = luck.sample(turns(ruleset), min(8, len(turns(ruleset))))
    check_secrecy(sample, luck, show=speaking)


def test_the_redeal_would_catch_a_prompt_that_leaks():
    def leaky(match, events):
        view = speaking(match, events)
        ranks = "".join(card[0] for card in view.seats[1].hand)
        first = engine.SeatView(0, 0, view.seats[0].hand, (), (), prompt=ranks)
        return engine.View(view.public, (first, *view.seats[1:]))

    with pytest.raises(AssertionError, match="depends on a secret"):
        check_secrecy(turns("kdoub")[:1], random.Random(0), show=leaky)


def first_line(name, language):
    match, _ = engine.start("battle", seed="tea")
    step = engine.play(match, 0, engine.Resign())
    return told(*step, Audience(language, [(name, "")])).public.lines[0].text


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "name", ["{name}", "{0}}{", "%s %(x)s", "<b>&amp;</b>", "O'Neil \\n", " é ", "a\x04b", "بدر"]
)
def test_a_name_stays_as_it_was_given(name, language):
    plain = first_line("Amal", language).replace("\u2068Amal\u2069", "Amal")
    assert first_line(name, language) in [
        plain.replace("Amal", shown) for shown in (name, f"\u2068{name}\u2069")
    ]


@pytest.mark.parametrize(
    ("name", "language", "line"),
    [
        ("Zoé", "en", "Zoé resigns."),
        ("بدر", "en", "\u2068بدر\u2069 resigns."),
        ("Amal", "ar", "انتهى لعب \u2068Amal\u2069 بالاستسلام."),
        ("بدر", "ar", "انتهى لعب بدر بالاستسلام."),
        ("Badr بدر", "ar", "انتهى لعب \u2068Badr بدر\u2069 بالاستسلام."),
        ("🙂", "ar", "انتهى لعب 🙂 بالاستسلام."),
        ("Amal\xa0👩\u200d🍳", "en", "Amal\xa0👩\u200d🍳 resigns."),
        ("", "fr", "Joueur 1 abandonne."),
        ("  ", "es", "Jugador 1 se rinde."),
        # A name cannot close its own fence, or leave one open.
        ("\u2069\u202ex", "en", "\u2068\u2068\u2069\u202ex\u2069 resigns."),
        ("\u2067x", "en", "\u2068\u2067x\u2069\u2069 resigns."),
    ],
)
def test_a_name_cannot_reorder_its_line(name, language, line):
    assert first_line(name, language) == line


def test_a_seat_speaks_its_own_language_or_else_the_audiences():
    audience = Audience("fr-MA", [("Amal", "es"), ("Badr", ""), ("Chama", "zgh")])
    view = told(*engine.start("ronda-classic", seed="tea", seat_count=4), audience)
    assert [reader.lines[0].text for reader in (view.public, *view.seats)] == [
        "On entame le paquet n° 1.",
        "Empieza la vuelta 1.",
        *["On entame le paquet n° 1."] * 3,
    ]
