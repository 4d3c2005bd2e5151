"""Builds each kind of move. Only the referee judges them."""

from collections.abc import Iterable

from ronda.v1 import battle_pb2, common_pb2, hez2_pb2, kdoub_pb2, kent_pb2, ronda_pb2, sota_pb2
from ronda.v1.match_pb2 import Move
from ronda_client._reading import quoted

__all__ = [
    "call_kent",
    "catch_set",
    "challenge",
    "claim",
    "counter_kent",
    "declare",
    "discard",
    "draw",
    "flip",
    "leave",
    "pass_table",
    "pick_up",
    "play",
    "resign",
    "signal",
    "swap",
    "timeout",
]


def play(card: str) -> Move:
    """Ronda: plays a card, such as `7-coins`."""
    return Move(play=ronda_pb2.Play(card=card))


def declare() -> Move:
    """Ronda with called declarations: declares the hand's sets."""
    return Move(declare=ronda_pb2.Declare())


def catch_set(seat: int) -> Move:
    """Ronda with `catching`: says that an opposing seat has played a set undeclared."""
    return Move(catch_set=ronda_pb2.CatchSet(seat=seat))


def claim(cards: str | Iterable[str], rank: str | float = "") -> Move:
    """Kdoub: lays cards face down. The rank may be left out when the pile has one."""
    return Move(claim=kdoub_pb2.Claim(cards=_listed(cards), rank=quoted(rank, "rank")))


def challenge() -> Move:
    """Kdoub: doubts the last claim."""
    return Move(challenge=kdoub_pb2.Challenge())


def draw(position: int) -> Move:
    """Sota: draws blind from the next hand. Positions count from 0."""
    return Move(draw=sota_pb2.Draw(position=position))


def swap(give: str | Iterable[str], take: str | Iterable[str], *, leg: int | None = None) -> Move:
    """Kent: exchanges cards of the hand for as many on the table."""
    return Move(swap=kent_pb2.Swap(give=_listed(give), take=_listed(take), leg=leg))


def pass_table(table_version: int | None = None) -> Move:
    """Kent: wants nothing from this table."""
    return Move(pass_table=kent_pb2.PassTable(table_version=table_version))


def signal(gesture: int, *, leg: int | None = None) -> Move:
    """Kent: makes a gesture from 1 to 16."""
    return Move(signal=kent_pb2.Signal(gesture=gesture, leg=leg))


def call_kent(*, leg: int | None = None) -> Move:
    """Kent: says that the partner holds four of a rank."""
    return Move(call_kent=kent_pb2.CallKent(leg=leg))


def counter_kent(seat: int | None = None, *, leg: int | None = None) -> Move:
    """Kent: accuses a seat's team. With two teams the seat may be left out."""
    return Move(counter_kent=kent_pb2.CounterKent(seat=seat, leg=leg))


def flip() -> Move:
    """Battle: turns the top card."""
    return Move(flip=battle_pb2.Flip())


def discard(card: str, suit: str | None = None) -> Move:
    """Hez2: lays a card. A 7 names the suit to follow, such as `coins`."""
    return Move(discard=hez2_pb2.Discard(card=card, suit=suit))


def pick_up() -> Move:
    """Hez2: draws a card or the whole penalty, or accepts a 1."""
    return Move(pick_up=hez2_pb2.PickUp())


def timeout() -> Move:
    """Has the referee move for a seat whose clock ran out."""
    return Move(timeout=common_pb2.Timeout())


def resign() -> Move:
    """Ends the match."""
    return Move(resign=common_pb2.Resign())


def leave() -> Move:
    """Leaves the match, which goes on with a computer player in the seat."""
    return Move(leave=common_pb2.Leave())


def _listed(cards: str | Iterable[str]) -> Iterable[str]:
    # Protobuf would take a lone card for a list of letters.
    return [cards] if isinstance(cards, str) else cards
