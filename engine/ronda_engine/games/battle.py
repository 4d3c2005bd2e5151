"""Battle: the higher card takes both."""

from enum import IntEnum

from msgspec.structs import replace

from ronda_engine.core import positions
from ronda_engine.core.cards import NAMES, PACKS, RANK_NAMES, RANK_OF, Card, Cards, DeckName, names
from ronda_engine.core.chance import Chance
from ronda_engine.core.counts import Count
from ronda_engine.core.dealing import Deal, announce, one_at_a_time
from ronda_engine.core.events import EndReason, Event, Events, MatchEnded, Scored, ScoreReason
from ronda_engine.core.game import Board, Game, Opening, Place, best_sides, won_by
from ronda_engine.core.moves import Move
from ronda_engine.core.options import Choice, Number, spelled
from ronda_engine.core.positions import Position
from ronda_engine.core.records import Packed, Record
from ronda_engine.core.seats import put, sizes

SEATS = (0, 1)
CARDS_FOR_A_TIE = 2


class Ranking(IntEnum):
    QUEEN_HIGH = 0
    ACE_HIGH = 1


_LOW_TO_HIGH = {
    (DeckName.FRENCH, Ranking.QUEEN_HIGH): "a 2 3 4 5 6 7 8 9 10 j k q",
    (DeckName.FRENCH, Ranking.ACE_HIGH): "2 3 4 5 6 7 8 9 10 j q k a",
    (DeckName.SPANISH, Ranking.QUEEN_HIGH): "1 2 3 4 5 6 7 11 12 10",
    (DeckName.SPANISH, Ranking.ACE_HIGH): "2 3 4 5 6 7 10 11 12 1",
}
_RANK_ORDER = {way: text.split() for way, text in _LOW_TO_HIGH.items()}


class Rules(Packed):
    deck: DeckName = DeckName.FRENCH
    ranking: Ranking = Ranking.QUEEN_HIGH
    max_turns: int = 2000


OPTIONS = (
    Choice("deck", spelled(DeckName)),
    Choice("ranking", spelled(Ranking)),
    Number("max-turns", 1, 10000),
)


class Flip(Move):
    """Turns the top card of the stack, after laying one face down if there is a tie."""


class Flipped(Event):
    seat: int
    card: str
    face_down: int


class Tied(Event):
    pass


class TurnWon(Event):
    seat: int
    count: int


class RanShort(Event):
    seat: int


class LaidCards(Record):
    face_up: tuple[str, ...]
    face_down: int


class BattleBoard(Board):
    stack_sizes: tuple[int, ...]
    laid: tuple[LaidCards, ...]
    turns: int
    ties: int
    dealer: int


class State(Packed, tag="battle"):
    rules: Rules
    dealer: int
    stacks: tuple[Cards, ...]
    laid: tuple[Cards, ...] = (b"", b"")
    """Per seat in the order laid: face up, then face down and face up for each tie."""
    turns: int = 0
    ties: int = 0
    both_short: bool = False


def start(rules: Rules, opening: Opening, _chance: Chance, events: Events) -> State:
    return _begin(rules, one_at_a_time(opening.deck, opening.seat_count, opening.dealer), events)


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    positions.require_only(position, "hands")
    layout = positions.lay_out(position, PACKS[rules.deck], opening.seat_count, chance)
    positions.require_cards_in_each(layout.hands)
    positions.require_all_in_hands(layout)
    return _begin(rules, Deal(opening.dealer, layout.hands), events)


def _begin(rules: Rules, deal: Deal, events: Events) -> State:
    announce(deal, events, blind=True)
    for seat, stack in enumerate(deal.hands):
        events.tell_all(Scored(seat, len(stack), ScoreReason.DEAL))
    return State(rules, deal.dealer, deal.hands)


def awaiting(state: State) -> tuple[int, ...]:
    return tuple([seat for seat in SEATS if len(state.laid[seat]) <= CARDS_FOR_A_TIE * state.ties])


def play(state: State, seat: int, _move: Flip, _chance: Chance, events: Events) -> State:
    count = CARDS_FOR_A_TIE if state.ties else 1
    stack = state.stacks[seat]
    events.tell_all(Flipped(seat, NAMES[stack[count - 1]], face_down=count - 1))
    state = replace(
        state,
        stacks=put(state.stacks, seat, stack[count:]),
        laid=put(state.laid, seat, state.laid[seat] + stack[:count]),
    )
    if awaiting(state):
        return state
    highest = best_sides([_strength(state.rules, laid[-1]) for laid in state.laid])
    return _tie(state, events) if len(highest) > 1 else _take(state, highest[0], events)


def _strength(rules: Rules, card: Card) -> int:
    return _RANK_ORDER[rules.deck, rules.ranking].index(RANK_NAMES[RANK_OF[card]])


def _tie(state: State, events: Events) -> State:
    events.tell_all(Tied())
    state = replace(state, ties=state.ties + 1)
    left = sizes(state.stacks)
    if min(left) >= CARDS_FOR_A_TIE:
        return state
    if left[0] == left[1]:
        return replace(state, both_short=True)
    short = left.index(min(left))
    events.tell_all(RanShort(short))
    laid = put(state.laid, short, state.laid[short] + state.stacks[short])
    return _take(replace(state, laid=laid, stacks=put(state.stacks, short, b"")), 1 - short, events)


def _take(state: State, winner: int, events: Events) -> State:
    loser = 1 - winner
    lost = state.laid[loser]
    taken = state.laid[winner] + lost
    events.tell_all(TurnWon(winner, len(taken)))
    events.tell_all(Scored(loser, -len(lost), ScoreReason.CARDS))
    events.tell_all(Scored(winner, len(lost), ScoreReason.CARDS, winner))
    stacks = put(state.stacks, winner, state.stacks[winner] + taken)
    return replace(state, stacks=stacks, laid=(b"", b""), turns=state.turns + 1, ties=0)


def scores(state: State) -> tuple[int, ...]:
    return tuple([len(state.stacks[seat]) + len(state.laid[seat]) for seat in SEATS])


def ending(state: State) -> MatchEnded | None:
    owned = scores(state)
    if state.both_short:
        reason = EndReason.BOTH_SHORT
    elif 0 in owned:
        reason = EndReason.ALL_CARDS
    elif state.turns >= state.rules.max_turns:
        reason = EndReason.TURN_LIMIT
    else:
        return None
    return won_by(best_sides(owned), len(SEATS), reason)


def board(state: State) -> BattleBoard:
    laid = tuple([LaidCards(names(cards[::2]), len(cards) // 2) for cards in state.laid])
    return BattleBoard(sizes(state.stacks), laid, state.turns, state.ties, state.dealer)


def places(state: State) -> list[Place]:
    return [
        place
        for seat in SEATS
        for place in (
            Place(f"stack {seat}", state.stacks[seat], ()),
            Place(f"face up {seat}", state.laid[seat][::2], SEATS),
            Place(f"face down {seat}", state.laid[seat][1::2], ()),
        )
    ]


GAME = Game[Rules, State](
    name="battle",
    state_type=State,
    moves=(Flip,),
    pack=lambda rules: PACKS[rules.deck],
    deals=lambda _rules, opening, _chance: [
        one_at_a_time(opening.deck, opening.seat_count, opening.dealer)
    ],
    start=start,
    resume=resume,
    position=lambda state: None if any(state.laid) else Position(positions.holdings(state.stacks)),
    play=play,
    timeout_move=lambda _state, _seat, _chance: Flip(),
    awaiting=awaiting,
    legal_moves=lambda _state, _seat: (Flip(),),
    scores=scores,
    ending=ending,
    board=board,
    hand=lambda _state, _seat: b"",
    places=places,
    reveals=(Flipped,),
    # The first flip of two leaves the other seat's wait as it was.
    renews_wait=lambda before, _move, _after: len(before.laid[0]) != len(before.laid[1]),
    counts=(Count("turnsWon", (TurnWon,)),),
)
