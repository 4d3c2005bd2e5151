"""What a spectator remembers of each seat, for the computer players.

It is one number for each seat, and is made only from what everyone saw.
"""

from ronda_engine.core.cards import SPANISH
from ronda_engine.core.game import Shown
from ronda_engine.games.kdoub.records import Challenged, Claimed, State

_CARDS, _CLAIMS, _ANSWERS = 0, 40, 52
"""Where each part of a seat's number starts: a bit for each card, then two runs of outcomes."""
_RUN = 12


def remember(before: State, event: Claimed | Challenged) -> tuple[int, ...]:
    """The memory after the move that `event` announces."""
    if before.last is None:
        return before.memory
    memory = list(before.memory or (0,) * len(before.hands))
    memory[event.seat] = _noted(memory[event.seat], _ANSWERS, isinstance(event, Challenged))
    if isinstance(event, Challenged):
        memory[event.claimant] = _noted(memory[event.claimant], _CLAIMS, not event.truthful)
        cards = sum(1 << _CARDS + SPANISH.by_name[name] for name in event.cards)
        memory = [number & ~cards for number in memory]
        memory[event.seat if event.truthful else event.claimant] |= cards
    return tuple(memory)


def _noted(number: int, start: int, outcome: bool) -> int:
    """A run is a leading 1 and then the latest outcomes. When it is full the oldest goes."""
    old = number >> start & (1 << _RUN) - 1
    new = (old or 1) << 1 | outcome
    if new >> _RUN:
        new = new & (1 << _RUN) - 1 | 1 << _RUN - 1
    return number ^ (old ^ new) << start


def shown(state: State) -> Shown:
    return Shown()
