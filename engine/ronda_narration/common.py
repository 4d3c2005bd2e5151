"""What several games have in common."""

from ronda_engine.core.events import (
    CardsGiven,
    CardsReceived,
    Dealt,
    LegEnded,
    Resigned,
    Scored,
    SeatLeft,
    TimedOut,
    WentOut,
)
from ronda_engine.games.kdoub import Claimed, PileTaken
from ronda_engine.games.ronda.view import RondaBoard
from ronda_engine.games.sota import CardDrawn
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller

MOST_CARDS_NAMED = 4
"""More would not fit in a caption on a phone."""


def _dealt(r: Reader, event: Dealt) -> str:
    dealer, count = event.dealer, event.counts[0]
    if event.table:
        you, other = (
            _("You deal. On the table: {ranks}."),
            _("{name} deals. On the table: {ranks}."),
        )
        return r.about(dealer, you, other, ranks=r.rank_list(event.table))
    if len(set(event.counts)) > 1 or count > MOST_CARDS_NAMED:
        return r.about(dealer, _("You deal the cards."), _("{name} deals the cards."))
    if event.last_deal and isinstance(r.public.board, RondaBoard):
        you = _("You deal the last cards of the round.")
        return r.about(dealer, you, _("{name} deals the last cards of the round."))
    return r.about(
        dealer,
        plural("You deal {count} card each.", "You deal {count} cards each."),
        plural("{name} deals {count} card each.", "{name} deals {count} cards each."),
        count=count,
    )


def _received(r: Reader, secret: CardsReceived) -> str:
    cards = secret.cards
    if not cards:
        return r.say(_("You have no cards left in this deal."))
    if r.last(CardDrawn):
        return r.say(_("You drew {card}."), card=r.cards[cards[0]])
    if len(cards) <= MOST_CARDS_NAMED:
        return r.say(_("You receive {cards}."), cards=r.card_list(cards))
    if r.last(PileTaken):
        ranks = list(dict.fromkeys(map(r.rank_of, cards)))
        return r.say(_("Ranks in the pile: {ranks}."), ranks=r.language.listed(ranks))
    text = plural("You receive {count} card.", "You receive {count} cards.")
    return r.say(text, count=len(cards))


def _given(r: Reader, secret: CardsGiven) -> str:
    if r.last(Claimed):
        return r.say(_("You really laid {cards}."), cards=r.card_list(secret.cards))
    return r.say(_("You lost {card}."), card=r.cards[secret.cards[0]])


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


def waiting(r: Reader, seats_out: tuple[int, ...] = ()) -> str:
    """The prompt of a seat whose turn it is not."""
    if r.seat in seats_out:
        return r.say(_("You are out. The others play on."))
    return r.say(_("Waiting for {name}."), name=r.names[r.public.awaiting[0]])


TELLERS: dict[type, Teller] = {
    Dealt: _dealt,
    CardsReceived: _received,
    CardsGiven: _given,
    TimedOut: _timed_out,
    Resigned: _resigned,
    SeatLeft: _left,
    WentOut: _went_out,
    LegEnded: _leg_ended,
}
