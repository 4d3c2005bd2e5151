"""Checks a caller's seed and prepared start."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ronda_engine.core.cards import Cards, Pack
from ronda_engine.core.chance import Chance
from ronda_engine.core.errors import Malformed, Reason, Refusal
from ronda_engine.core.events import Events
from ronda_engine.core.game import Game, Opening
from ronda_engine.core.positions import Position
from ronda_engine.core.records import Packed

MAX_SEED_BYTES = 64
MAX_SCORE = 9999


class Setup(NamedTuple):
    """A prepared start, for tutorials, handicaps and tests."""

    dealer: int | None = None
    scores: Sequence[int] = ()
    """Per side, in Ronda for points only. Without a position each is below the target."""
    deck: Sequence[str] = ()
    """Every card of the first round, top first."""
    position: Position | None = None
    """The middle of play, instead of a deck."""


def check_seed(seed: str) -> None:
    try:
        fits = isinstance(seed, str) and len(seed.encode()) <= MAX_SEED_BYTES
    except UnicodeEncodeError:
        fits = False
    if not fits:
        padded = isinstance(seed, str) and seed != seed.strip()
        advice = "; remove the space or line break around it" if padded else ""
        raise Malformed(
            Reason.MALFORMED_REQUEST,
            f"seed must be text of at most {MAX_SEED_BYTES} bytes in UTF-8{advice}",
        )


def first_state(
    game: Game[Any, Any],
    rules: Packed,
    seat_count: int,
    setup: Setup,
    chance: Chance,
    events: Events,
) -> Any:
    dealer = seat_count - 1 if setup.dealer is None else setup.dealer
    if not 0 <= dealer < seat_count:
        raise _invalid(f"setup.dealer must be a seat from 0 to {seat_count - 1}")
    if setup.scores:
        _check_scores(setup, game.score_limits(rules, seat_count))
    scores = tuple(setup.scores)
    if setup.position is not None:
        if setup.deck:
            raise _invalid("setup.deck must be left out when there is a setup.position")
        opening = Opening(seat_count, dealer, b"", scores=scores)
        return game.resume(rules, opening, setup.position, chance, events)
    pack = game.pack(rules)
    deck = _read_deck(pack, setup.deck) if setup.deck else chance.deck(pack.cards, 1)
    opening = Opening(seat_count, dealer, deck, prepared=bool(setup.deck), scores=scores)
    return game.start(rules, opening, chance, events)


def _check_scores(setup: Setup, limits: tuple[int, ...]) -> None:
    if not limits:
        raise _invalid("setup.scores must be left out: this ruleset is not played to a target")
    if len(setup.scores) != len(limits):
        raise _invalid(f"setup.scores must hold {len(limits)} scores, one for each side")
    for side, (score, limit) in enumerate(zip(setup.scores, limits, strict=True)):
        if setup.position is None and not 0 <= score < limit:
            raise _invalid(f"setup.scores[{side}] must be from 0 to {limit - 1}, below the target")
        # Sides may be level above the target, so the game judges whether one has won.
        if not 0 <= score <= MAX_SCORE:
            raise _invalid(f"setup.scores[{side}] must be from 0 to {MAX_SCORE}")


def _read_deck(pack: Pack, texts: Sequence[str]) -> Cards:
    if len(texts) != len(pack.cards):
        raise _invalid(f"setup.deck must hold all {len(pack.cards)} cards, not {len(texts)}")
    return pack.distinct_cards(texts, "setup.deck", repeated=Reason.INVALID_SETUP)


def _invalid(detail: str) -> Refusal:
    return Malformed(Reason.INVALID_SETUP, detail)
