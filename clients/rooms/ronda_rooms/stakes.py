"""Play money (MP). Points move only in the write that starts or ends a match, and so only once."""

from collections import Counter
from collections.abc import Iterable

from ronda.v1.service_pb2 import StepUpdate
from ronda_rooms.errors import Refused
from ronda_rooms.room import Room
from ronda_rooms.store import HOUSE, Store, credit


def costs(room: Room) -> dict[int, int]:
    """What each seat that pays anything pays. Play against the computer is free."""
    host, entry = room.find(room.host), room.settings.entry_cost
    every = {seat: entry + room.hosting_cost * (seat == host) for seat in room.expected}
    return {seat: cost for seat, cost in every.items() if cost and len(every) > 1}


async def short(store: Store, room: Room) -> list[int]:
    """The seats whose purses cannot pay. Two tabs may share one."""
    owed = Counter[str]()
    for seat, cost in costs(room).items():
        owed[room.expected[seat].purse_hash] += cost
    purses = [purse for purse, cost in owed.items() if await store.balance(purse) < cost]
    return [seat for seat, one in room.expected.items() if one.purse_hash in purses]


async def require_payers(store: Store, room: Room, seats: Iterable[int]) -> None:
    paying = costs(room).keys() & set(seats)
    refuse_for(room, paying & set(room.gone()), "PLAYER_GONE", "Not heard from for a minute")
    refuse_for(room, paying & set(await short(store, room)), "NOT_ENOUGH_MP", "Too few MP")


def refuse_for(room: Room, seats: Iterable[int], reason: str, detail: str) -> None:
    if names := [room.expected[seat].name for seat in sorted(seats)]:
        raise Refused(409, reason, f"{detail}: {', '.join(names)}.", names=names)


def collect(room: Room) -> None:
    pay(room, {seat: -cost for seat, cost in costs(room).items()}, entries=len(costs(room)))


def settle(room: Room, end: StepUpdate) -> None:
    """Pays the winning seats that stayed, or else all who stayed, or else everyone."""
    result = end.public.result
    stayed = [one.seat for one in result.standings if one.seat in room.people and not one.quit]
    winners = [seat for seat in stayed if end.seats[seat].side in result.winners]
    takers = sorted(winners or stayed or room.people)
    for place, seat in enumerate(takers):
        room.people[seat].won = room.pot // len(takers) + (place < room.pot % len(takers))
    pay(room, {seat: room.people[seat].won for seat in takers})


def pay(room: Room, credits: dict[int, int], entries: int = 0) -> None:
    """Leaves `entries` in the pot. The house makes up the difference, which is for hosting."""
    before, room.pot = room.pot, entries * room.settings.entry_cost
    moved = [(room.people[seat].purse_hash, points) for seat, points in credits.items()]
    # Purses are locked in one order, so that there is no deadlock.
    for purse, points in *sorted(moved), (HOUSE, before - room.pot - sum(credits.values())):
        room.unsaved.extend(credit(purse, points) if points else ())
