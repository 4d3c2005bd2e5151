"""What a spectator remembers of each seat, for the computer players.

It is made only from what everyone saw. A state keeps it as three numbers for each seat, whatever
the length of the match, and an empty memory is a good one at any time.
"""

from ronda_engine.core.cards import RANK_OF, SPANISH, SPANISH_RANKS, SPANISH_SUITS, Rank
from ronda_engine.core.game import Shown
from ronda_engine.core.records import Packed
from ronda_engine.core.seats import sizes
from ronda_engine.games.kdoub.records import Challenged, Claimed, State

SUITS = len(SPANISH_SUITS)
ONCE = 16
"""What one deed adds to a tally. A tally is a byte, and eight of them make a number."""
_FADED = bytes(tally * 15 // 16 for tally in range(256))
_CLAIMS, _ANSWERS, _RANKS = range(3)
_EACH = 3
_RANK_BITS = 3


class Memory(Packed):
    """Tallies come in pairs, no and then yes, and fade each time the seat has the choice again."""

    numbers: tuple[int, ...]
    laid: tuple[int, ...]
    """How many cards each seat has in the pile."""

    def lies(self, seat: int) -> bytes:
        """Its claims that were shown true and false, with a pair for each `claim_kind`."""
        return self.numbers[seat * _EACH + _CLAIMS].to_bytes(8)

    def challenges(self, seat: int) -> bytes:
        """The claims that it let pass and challenged, with a pair for one, two and three cards."""
        return self.numbers[seat * _EACH + _ANSWERS].to_bytes(8)

    def held(self, seat: int, rank: Rank) -> int:
        """How many cards of the rank were shown or said to enter its hand, and not to leave it."""
        return _held(self.numbers[seat * _EACH + _RANKS], rank)


def claim_kind(count: int, pile_size: int) -> int:
    """A lead of one card, a lead of more, a later claim of one, or a later claim of more."""
    return 2 * (pile_size > count) + (count > 1)


def shown(state: State) -> Shown:
    return Shown(memory=Memory(state.memory or _blank(state), sizes(state.laid)))


def remember(before: State, event: Claimed | Challenged) -> tuple[int, ...]:
    """The memory after the move that `event` announces."""
    numbers, last = list(before.memory or _blank(before)), before.last
    challenged = isinstance(event, Challenged)
    # Everyone challenges a seat's last cards, so that says nothing about the challenger.
    if last is not None and before.hands[last.seat]:
        answers = event.seat * _EACH + _ANSWERS
        numbers[answers] = _tallied(_faded(numbers[answers]), last.count - 1, challenged)
    if isinstance(event, Challenged):
        _remember_cards_shown(numbers, sizes(before.laid), event)
    else:
        # Even a claim that is never shown ages the record, so a good name does not last for ever.
        claims = event.seat * _EACH + _CLAIMS
        numbers[claims] = _faded(numbers[claims])
    return tuple(numbers)


def _remember_cards_shown(numbers: list[int], laid: tuple[int, ...], event: Challenged) -> None:
    claims, kind = event.claimant * _EACH + _CLAIMS, claim_kind(len(event.cards), sum(laid))
    numbers[claims] = _tallied(numbers[claims], kind, not event.truthful)
    taker = event.seat if event.truthful else event.claimant
    for name in event.cards:
        _move(numbers, RANK_OF[SPANISH.by_name[name]], 1, event.claimant, taker)
    for seat, count in enumerate(laid):
        unshown = count - len(event.cards) * (seat == event.claimant)
        if unshown:
            _move(numbers, SPANISH_RANKS.index(event.rank), unshown, seat, taker)


def _move(numbers: list[int], rank: Rank, count: int, giver: int, taker: int) -> None:
    shift, giving, taking = rank * _RANK_BITS, giver * _EACH + _RANKS, taker * _EACH + _RANKS
    numbers[giving] -= min(count, _held(numbers[giving], rank)) << shift
    numbers[taking] += min(count, SUITS - _held(numbers[taking], rank)) << shift


def _held(number: int, rank: Rank) -> int:
    return number >> rank * _RANK_BITS & (1 << _RANK_BITS) - 1


def _blank(state: State) -> tuple[int, ...]:
    return (0,) * (_EACH * len(state.hands))


def _faded(number: int) -> int:
    return int.from_bytes(number.to_bytes(8).translate(_FADED))


def _tallied(number: int, pair: int, yes: bool) -> int:
    tallies = bytearray(number.to_bytes(8))
    tallies[2 * pair + yes] = min(tallies[2 * pair + yes] + ONCE, 255)
    return int.from_bytes(tallies)
