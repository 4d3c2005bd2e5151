"""Play money (MP). Points only ever move, and only inside the transaction that changes the room.

A match starts once and ends once, so that is all it takes to settle it exactly once.
"""

from collections import Counter
from collections.abc import Container

from ronda_rooms.errors import Refused
from ronda_rooms.room import Player, Room
from ronda_rooms.store import HOUSE, Store


def require_funds(store: Store, room: Room, *players: Player) -> None:
    owed: Counter[str] = Counter()
    for player in players:
        owed[player.purse_hash] += _cost(room, player)  # Two tabs may share a purse.
        if store.balance(player.purse_hash) < owed[player.purse_hash]:
            raise Refused(409, "NOT_ENOUGH_MP", f"{player.name} has too few MP for this room.")


def payers(room: Room) -> list[Player]:
    """Play against the computer is free."""
    return list(room.people.values()) if len(room.people) > 1 else []


def collect(store: Store, room: Room) -> None:
    require_funds(store, room, *payers(room))
    for player in payers(room):
        store.credit(player.purse_hash, -_cost(room, player))
        store.credit(HOUSE, _cost(room, player) - room.settings.entry_cost)
        room.pot += room.settings.entry_cost


def settle(store: Store, room: Room, winners: Container[int]) -> None:
    """Pays the winning seats that stayed, or else all who stayed, or else everyone."""
    stayed = [seat for seat in room.people if seat not in room.left]
    takers = [seat for seat in stayed if seat in winners] or stayed or list(room.people)
    for place, seat in enumerate(takers):
        player = room.people[seat]
        player.won = room.pot // len(takers) + (place < room.pot % len(takers))
        store.credit(player.purse_hash, player.won)
    room.pot = 0


def close_expired(store: Store) -> None:
    """A match that was abandoned is lost by the seats that it was waiting for."""
    for code in store.expired():
        with store.transaction():
            room = store.remove(code)
            settle(store, room, [seat for seat, turn in enumerate(room.turns) if not turn])


def _cost(room: Room, player: Player) -> int:
    return room.settings.entry_cost + (room.hosting_cost if player.token_hash == room.host else 0)
