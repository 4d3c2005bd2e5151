"""Battle in words."""

from ronda_engine import SeatView
from ronda_engine.core.cards import DeckName
from ronda_engine.core.events import Dealt, EndReason, Scored, ScoreReason, TimedOut
from ronda_engine.core.game import best_sides
from ronda_engine.games.battle import BattleBoard, Flipped, Ranking, RanShort, Tied, TurnWon
from ronda_narration import common
from ronda_narration.common import line
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Voice
from ronda_narration.words import GameWords, Heading, OptionWords

_ORDER = {
    (DeckName.FRENCH, Ranking.QUEEN_HIGH): _("From high to low: queen, king, jack, 10 to 2, ace."),
    (DeckName.FRENCH, Ranking.ACE_HIGH): _("From high to low: ace, king, queen, jack, 10 to 2."),
    (DeckName.SPANISH, Ranking.QUEEN_HIGH): _("From high to low: 10, 12, 11, 7 to 1."),
    (DeckName.SPANISH, Ranking.ACE_HIGH): _("From high to low: 1, 12, 11, 10, 7 to 2."),
}


def _how_to_play(v: Voice, _seats: tuple[int, ...]) -> list[str]:
    limit = plural(
        "Take every card to win. After {count} turn, the player with more cards wins.",
        "Take every card to win. After {count} turns, the player with more cards wins.",
    )
    order = _ORDER[v.rules.deck, v.rules.ranking]
    return [
        v.paragraph(_("Each player flips a card, and the higher takes both."), order),
        v.paragraph(
            _(
                "Equal ranks start a battle: each lays one card face down and flips another, and "
                "the higher takes them all."
            )
        ),
        v.say(limit, count=v.rules.max_turns),
    ]


def _flipped(r: Reader, event: Flipped) -> str:
    if event.face_down:
        you = _("You lay a card face down and flip {card}.")
        other = _("{name} lays a card face down and flips {card}.")
    else:
        you, other = _("You flip {card}."), _("{name} flips {card}.")
    return r.about(event.seat, you, other, card=r.cards[event.card])


def _tied(r: Reader, _event: Tied) -> str:
    return r.say(_("Equal ranks: battle!"))


def _turn_won(r: Reader, event: TurnWon) -> str:
    you = plural(
        "You win the turn and pick up {count} card.", "You win the turn and pick up {count} cards."
    )
    other = plural(
        "{name} wins the turn and picks up {count} card.",
        "{name} wins the turn and picks up {count} cards.",
    )
    return r.about(event.seat, you, other, count=event.count)


def _ran_short(r: Reader, event: RanShort) -> str:
    you = _("You have too few cards for the battle, and lose them all.")
    other = _("{name} has too few cards for the battle, and loses them all.")
    return r.about(event.seat, you, other)


def _scored(r: Reader, event: Scored) -> str:
    if event.reason is ScoreReason.DEAL:
        return common.starting_cards(r, event)
    if event.points > 0:
        you = plural("{count} card more for you.", "{count} cards more for you.")
        other = plural("{count} card more for {name}.", "{count} cards more for {name}.")
    else:
        you = plural("{count} card fewer for you.", "{count} cards fewer for you.")
        other = plural("{count} card fewer for {name}.", "{count} cards fewer for {name}.")
    return r.for_side(event.side, you, other, count=abs(event.points))


def _prompt(r: Reader, own: SeatView, board: BattleBoard) -> str:
    if not own.legal_moves:
        return common.waiting(r)
    if board.ties:
        return r.say(_("Battle! Flip again: one card goes face down, and the next decides."))
    return r.paragraph(_("Flip a card."), _ORDER[r.rules.deck, r.rules.ranking])


def _all_cards(r: Reader, _board: BattleBoard) -> str:
    (taker,) = best_sides(r.public.scores)
    return r.about(taker, _("You took every card."), _("{name} took every card."))


def _turn_limit(r: Reader, _board: BattleBoard) -> str:
    return r.say(_("Cards held at the turn limit: {tally}."), tally=r.tally(r.public.scores))


def _both_short(r: Reader, _board: BattleBoard) -> str:
    return r.say(_("Neither player has enough cards for the battle."))


WORDS = GameWords(
    rulesets={"battle": Heading(_("Battle"), _("Flip your top card; the higher takes both."))},
    options={
        "deck": common.DECK,
        "ranking": OptionWords(
            _("Order of ranks"),
            _("Which rank beats all others."),
            {"queen-high": _("Queen high (Spanish deck: the 10)"), "ace-high": _("Ace high")},
        ),
        "max-turns": OptionWords(
            _("Turn limit"), _("Turns after which the seat with more cards wins.")
        ),
    },
    counts={"turnsWon": _("Turns won")},
    how_to_play=_how_to_play,
    lines={
        Flipped: _flipped,
        Tied: _tied,
        TurnWon: _turn_won,
        RanShort: _ran_short,
        Scored: _scored,
    },
    repeats=lambda _r, event: isinstance(event, Scored) and event.reason is ScoreReason.CARDS,
    captions={TurnWon: line, Tied: line, TimedOut: common.own_line, Flipped: line, Dealt: line},
    prompt=_prompt,
    endings={
        EndReason.ALL_CARDS: _all_cards,
        EndReason.TURN_LIMIT: _turn_limit,
        EndReason.BOTH_SHORT: _both_short,
    },
)
