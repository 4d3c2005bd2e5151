"""What can be seen of a Ronda match."""

from msgspec.structs import astuple

from ronda_engine.core.cards import NAMES, RANK_NAMES, RANK_OF, SPANISH, Card, Cards, Rank, names
from ronda_engine.core.game import Board, Fact, Notes, Place, Shown, hands_as_places
from ronda_engine.core.moves import Move
from ronda_engine.core.records import Packed, Record
from ronda_engine.core.seats import sizes
from ronda_engine.games.ronda import catching, chain, declarations
from ronda_engine.games.ronda.capture import run_taken
from ronda_engine.games.ronda.events import Declaration
from ronda_engine.games.ronda.moves import CatchSet, Declare, Play
from ronda_engine.games.ronda.state import Chain, State, StrictState

_PLAYS = tuple(Play(NAMES[card]) for card in SPANISH.cards)


class OpenChain(Record):
    rank: str
    holder: int
    length: int
    cards: tuple[str, ...]
    provisional_points: int


class Debt(Record):
    debtor: int
    creditor: int
    count: int


class RondaBoard(Board):
    table: tuple[str, ...]
    pile_sizes: tuple[int, ...]
    stock_size: int
    dealer: int
    hand_sizes: tuple[int, ...]
    leg: int
    round: int
    legs_won: tuple[int, ...]
    declarations: tuple[Declaration, ...]
    declarations_waiting: bool
    debts: tuple[Debt, ...]
    milestone_sides: tuple[int, ...]
    chain: OpenChain | None = None
    darba_card: str | None = None
    last_capturer: int | None = None
    rounds_left: int | None = None


class CapturePreview(Record):
    card: str
    takes: tuple[str, ...]
    counters: bool
    points: int
    darba: bool
    missa: bool


class RondaNotes(Notes):
    captures: tuple[CapturePreview, ...]


class Memory(Packed):
    """What a spectator knows of this match that the board does not say."""

    piles: tuple[Cards, ...]
    """The cards of each pile that were seen, in the order taken."""
    sets_count: bool
    """False in a deal that a position entered midway, where silence says nothing of a hand."""
    patient: tuple[int, ...]
    last_rank: Rank | None
    """The rank that made the last capture."""


class StrictMemory(Memory):
    exposed: tuple[int, ...]
    """What the seat on turn would score by catching each seat, going by the played cards."""


_STAYS = tuple(CapturePreview(NAMES[card], (), False, 0, False, False) for card in SPANISH.cards)


def legal_moves(state: State, seat: int) -> tuple[Move, ...]:
    plays = tuple([_PLAYS[card] for card in state.hands[seat]])
    moves = (*plays, Declare()) if declarations.callable_sets(state, seat) else plays
    if type(state) is StrictState:
        return (*moves, *map(CatchSet, catching.catchable_seats(state, seat)))
    return moves


def board(state: State) -> RondaBoard:
    # With more than fifteen keywords CPython builds a dict for the call, which is slow.
    return RondaBoard(
        names(state.table),
        sizes(state.piles),
        stock_size=len(state.stock),
        dealer=state.dealer,
        hand_sizes=sizes(state.hands),
        leg=state.leg,
        round=state.round,
        legs_won=state.legs_won,
        declarations=declarations.as_seen(state) if state.sets else (),
        declarations_waiting=state.sets_waiting,
        debts=_debts(state) if any(state.debts) else (),
        milestone_sides=state.milestone_sides,
        chain=None if state.chain is None else _open_chain(state, state.chain),
        darba_card=None if state.just_left is None else NAMES[state.just_left],
        last_capturer=None if state.last_capturer is None else state.last_capturer.seat,
        rounds_left=state.rounds_left,
    )


def notes(state: State, seat: int) -> RondaNotes | None:
    if seat != state.turn:
        return None
    return RondaNotes(tuple([_preview(state, card) for card in state.hands[seat]]))


def places(state: State) -> list[Place]:
    everyone = range(len(state.hands))
    return [
        *hands_as_places(state.hands),
        Place("table", state.table, everyone),
        Place("stock", state.stock, ()),
        *(Place(f"pile {side}", pile, everyone) for side, pile in enumerate(_seen_piles(state))),
        *(
            Place(f"unseen in pile {side}", state.piles[side][:count], ())
            for side, count in enumerate(state.unseen)
            if count
        ),
    ]


def facts(state: State) -> list[Fact]:
    secret = () if state.ranks_shown else state.sets
    return [Fact(("sets", index, "rank"), (one.seat,)) for index, one in enumerate(secret)]


def shown(state: State) -> Shown:
    piles, last = _seen_piles(state), state.last_capturer
    memory = Memory(piles, state.sets_count, state.patient, None if last is None else last.rank)
    if isinstance(state, StrictState):
        exposed = tuple([catching.exposed(state, seat) for seat in range(len(state.hands))])
        memory = StrictMemory(*astuple(memory), exposed)  # type: ignore[call-arg]
    return Shown(b"".join(piles), state.played, memory)


def catch_worth(seen: Shown, move: CatchSet) -> int:
    """What a catch of `legal_moves` would score, or 0 if it would be wrong. Anyone can tell."""
    return seen.memory.exposed[move.seat] if isinstance(seen.memory, StrictMemory) else 0


def _seen_piles(state: State) -> tuple[Cards, ...]:
    if not state.unseen:
        return state.piles
    return tuple(pile[count:] for pile, count in zip(state.piles, state.unseen, strict=True))


def _debts(state: State) -> tuple[Debt, ...]:
    return tuple(
        Debt(seat, state.before(seat), owed) for seat, owed in enumerate(state.debts) if owed
    )


def _open_chain(state: State, links: Chain) -> OpenChain:
    return OpenChain(
        rank=RANK_NAMES[RANK_OF[links.cards[0]]],
        holder=links.holder,
        length=links.length,
        cards=names(links.cards),
        provisional_points=chain.provisional_points(state.rules, links),
    )


def _preview(state: State, card: Card) -> CapturePreview:
    """Declarations and the end of the round are left out, since they could betray a hand."""
    rules, links = state.rules, state.chain
    if links is not None and chain.counters(links, card):
        points, _ = chain.LINKS[links.length + 1]
        points += chain.MISSA_POINTS * chain.missa_travels(rules, links)
        return CapturePreview(NAMES[card], names(links.cards), True, points, False, False)
    if RANK_OF[card] not in state.table.translate(RANK_OF):
        return _STAYS[card]
    taken = run_taken(state.table, card)
    darba = taken[0] == state.just_left
    missa = len(taken) == len(state.table) and (
        rules.last_card_missa or bool(state.stock) or sum(sizes(state.hands)) > 1
    )
    points = darba * chain.LINKS[2][0] + missa * chain.MISSA_POINTS if rules.for_points else 0
    return CapturePreview(NAMES[card], names(taken), False, points, darba, missa)
