"""What several games have in common."""

from typing import Any

from ronda_engine.core.events import (
    CardsReceived,
    Dealt,
    LegEnded,
    MatchEnded,
    Resigned,
    Scored,
    SeatLeft,
    TimedOut,
    WentOut,
)
from ronda_narration import endings
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller, Voice
from ronda_narration.words import OptionWords

MOST_CARDS_NAMED = 4
"""More would not fit in a line on a phone."""
YES_OR_NO = {"true": _("Yes"), "false": _("No")}
DECK = OptionWords(
    _("Deck"),
    _("The 40 Spanish cards or the 52 French."),
    {"spanish": _("Spanish, 40 cards"), "french": _("French, 52 cards")},
)
RACE = OptionWords(_("Legs to win"), _("How many legs win the match."))
PLAY_FOR = OptionWords(
    _("Play until"),
    _("Whether play goes on until one seat is left, or ends when the first is out."),
    {"places": _("One player is left"), "first-out": _("The first player is out")},
)
GOALS = {
    "PLACES": _("The first player out wins, and the last one with cards loses."),
    "FIRST_OUT": _("The first player out wins, and that ends the match."),
}
"""By the value of `play-for`."""
COUNTS = {"timeouts": _("Timeouts")}


def line(r: Reader, event: Any) -> str:
    """An event's line. As a caption, it suits an event whose line is always short."""
    return (r.words.lines.get(type(event)) or LINES[type(event)])(r, event)


def own_line(r: Reader, event: Any) -> str:
    """A caption only for the seat that the event is about."""
    return line(r, event) if event.seat == r.seat else ""


def dealt(r: Reader, event: Dealt) -> str:
    if not event.table:
        return hands_dealt(r, event)
    you, other = _("You deal. On the table: {ranks}."), _("{name} deals. On the table: {ranks}.")
    return r.about(event.dealer, you, other, ranks=r.rank_list(event.table))


def hands_dealt(r: Reader, event: Dealt) -> str:
    count = event.counts[0]
    if len(set(event.counts)) > 1 or count > MOST_CARDS_NAMED:
        return r.about(event.dealer, _("You deal the cards."), _("{name} deals the cards."))
    return r.about(
        event.dealer,
        plural("You deal {count} card each.", "You deal {count} cards each."),
        plural("{name} deals {count} card each.", "{name} deals {count} cards each."),
        count=count,
    )


def received(r: Reader, secret: CardsReceived) -> str:
    cards = secret.cards
    if not cards:
        return r.say(_("You have no cards left in this deal."))
    if len(cards) <= MOST_CARDS_NAMED:
        return r.say(_("You receive {cards}."), cards=r.card_list(cards))
    text = plural("You receive {count} card.", "You receive {count} cards.")
    return r.say(text, count=len(cards))


def _timed_out(r: Reader, event: TimedOut) -> str:
    you = _("Time is up: the referee moves for you.")
    return r.about(event.seat, you, _("Time is up: the referee moves for {name}."))


def _resigned(r: Reader, event: Resigned) -> str:
    return r.about(event.seat, _("You resign."), _("{name} resigns."))


def _left(r: Reader, event: SeatLeft) -> str:
    return r.about(event.seat, _("You leave the match."), _("{name} leaves the match."))


def _went_out(r: Reader, event: WentOut) -> str:
    you = _("You have no cards left and are out.")
    return r.about(event.seat, you, _("{name} has no cards left and is out."))


def _leg_ended(r: Reader, event: LegEnded) -> str:
    if not event.winners:
        return r.say(_("The stock has run out, so nobody wins leg {leg}."), leg=event.leg)
    others = plural("{name} wins leg {leg}.", "{name} win leg {leg}.")
    return r.about_sides(event.winners, _("You win leg {leg}."), others, leg=event.leg)


def is_only_leg(r: Reader, event: object) -> bool:
    """Whether the event is the win of a match's one leg, which the match's end tells again."""
    return isinstance(event, LegEnded) and bool(event.winners) and r.rules.race == 1


def race(v: Voice) -> str:
    text = plural(
        "The first to win {count} leg wins the match.",
        "The first to win {count} legs wins the match.",
    )
    return v.say(text, count=v.rules.race)


def scored_for_going_out(r: Reader, event: Scored) -> str:
    you = plural(
        "{count} point for you: one for each player still in.",
        "{count} points for you: one for each player still in.",
    )
    other = plural(
        "{count} point for {name}: one for each player still in.",
        "{count} points for {name}: one for each player still in.",
    )
    return r.for_side(event.side, you, other, count=event.points)


def starting_cards(r: Reader, event: Scored) -> str:
    you = plural("{count} card for you at the start.", "{count} cards for you at the start.")
    other = plural(
        "{count} card for {name} at the start.", "{count} cards for {name} at the start."
    )
    return r.for_side(event.side, you, other, count=event.points)


def waiting(r: Reader) -> str:
    """The prompt of a seat whose turn it is not."""
    return r.say(_("Waiting for {name}."), name=r.names[r.public.awaiting[0]])


def no_longer_playing(r: Reader) -> str:
    """Why a seat has no more turns, or nothing if it has."""
    if r.seat in r.public.seats_left:
        return r.say(_("You have left the match. It goes on without you."))
    if r.seat in getattr(r.public.board, "seats_out", ()):
        return r.say(_("You are out. The others play on."))
    return ""


LINES: dict[type, Teller] = {
    Dealt: dealt,
    CardsReceived: received,
    TimedOut: _timed_out,
    Resigned: _resigned,
    SeatLeft: _left,
    WentOut: _went_out,
    LegEnded: _leg_ended,
    MatchEnded: lambda r, _event: endings.outcome(r),
}
CAPTIONS: dict[type, Teller] = {
    MatchEnded: lambda r, _event: endings.verdict(r),
    LegEnded: line,
    SeatLeft: line,
    WentOut: line,
}
