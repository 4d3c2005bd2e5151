"""Checks a caller's seed and prepared start."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ronda_engine.core.cards import Cards, Pack
from ronda_engine.core.chance import Chance
from ronda_engine.core.errors import Malformed, Reason, Refusal
from ronda_engine.core.game import Game, Opening
from ronda_engine.core.records import Packed

MAX_SEED_BYTES = 64


class Setup(NamedTuple):
    """A prepared start, for tutorials, handicaps and tests."""

    dealer: int | None = None
    scores: Sequence[int] = ()
    """Per side, each below the target. Ronda for points only."""
    deck: Sequence[str] = ()
    """Every card of the first round, top first."""


def check_seed(seed: str) -> None:
    try:
        fits = isinstance(seed, str) and len(seed.encode()) <= MAX_SEED_BYTES
    except UnicodeEncodeError:
        fits = False
    if not fits:
        raise Malformed(
            Reason.MALFORMED_REQUEST,
            f"seed must be text of at most {MAX_SEED_BYTES} bytes in UTF-8",
        )


def first_opening(
    game: Game[Any, Any], rules: Packed, seat_count: int, setup: Setup, chance: Chance
) -> Opening:
    dealer = seat_count - 1 if setup.dealer is None else setup.dealer
    if not 0 <= dealer < seat_count:
        raise _invalid(f"setup.dealer must be a seat from 0 to {seat_count - 1}")
    if setup.scores:
        _check_scores(setup.scores, game.score_limits(rules, seat_count))
    pack = game.pack(rules)
    deck = _read_deck(pack, setup.deck) if setup.deck else chance.deck(pack.cards, 1)
    return Opening(seat_count, dealer, deck, prepared=bool(setup.deck), scores=tuple(setup.scores))


def _check_scores(scores: Sequence[int], limits: tuple[int, ...]) -> None:
    if not limits:
        raise _invalid("setup.scores must be left out: this ruleset is not played to a target")
    if len(scores) != len(limits):
        raise _invalid(f"setup.scores must hold {len(limits)} scores, one for each side")
    for side, (score, limit) in enumerate(zip(scores, limits, strict=True)):
        if not 0 <= score < limit:
            raise _invalid(f"setup.scores[{side}] must be from 0 to {limit - 1}, below the target")


def _read_deck(pack: Pack, texts: Sequence[str]) -> Cards:
    if len(texts) != len(pack.cards):
        raise _invalid(f"setup.deck must hold all {len(pack.cards)} cards, not {len(texts)}")
    return pack.distinct_cards(texts, "setup.deck", repeated=Reason.INVALID_SETUP)


def _invalid(detail: str) -> Refusal:
    return Malformed(Reason.INVALID_SETUP, detail)
