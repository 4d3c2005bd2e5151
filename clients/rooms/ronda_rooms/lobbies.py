"""Opens rooms, and takes them from the lobby to the deal."""

import secrets
import time
from contextlib import suppress

from msgspec.structs import replace

from ronda_rooms import stakes
from ronda_rooms.errors import Refused
from ronda_rooms.matches import MATCH_SECONDS, Matches
from ronda_rooms.room import Player, Room, Settings
from ronda_rooms.shuffle import Shuffle

CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that is easily read as another.
LOBBY_SECONDS = 2 * 3600


class Lobbies:
    def __init__(self, matches: Matches, hosting_cost: int) -> None:
        self._store, self._referee = matches.store, matches.referee
        self._matches, self.hosting_cost = matches, hosting_cost

    async def create(self, host: Player, settings: Settings) -> Room:
        # A trial deal, which no one sees, has the referee check the settings and complete them.
        trial = await self._referee.start_match(
            settings.ruleset, seat_count=settings.seat_count, options=settings.options
        )
        settings.ruleset, settings.seat_count = trial.public.ruleset, len(trial.seats)
        settings.options = dict(trial.public.options)
        room = _empty_room(settings, len(trial.public.scores), self.hosting_cost, host)
        room.join(host)
        return self._add(room, founder=host.token_hash)

    def join(self, code: str, player: Player, seat: int = 0) -> Room:
        with self._store.editing(code) as room:
            if room.find(player.token_hash) is None:
                room.join(player, seat)
                sharing = [
                    one for one in stakes.payers(room) if one.purse_hash == player.purse_hash
                ]
                stakes.require_funds(self._store, room, *sharing)
        return room

    async def again(self, code: str, token_hash: str) -> Room:
        """Takes the same seat in the next room, which starts once all who stayed have come."""
        old = self._store.room(code)
        seat = old.seat_of(token_hash)
        if old.phase != "over":
            raise Refused(409, "NOT_OVER", "This match is still being played.")
        player = replace(old.people[seat], timeouts=0, leaves_at=None, won=0)
        room = _empty_room(old.settings, old.sides, old.hosting_cost, player)
        room.bots, room.players[seat] = old.bots, player
        next_code = self._add(room, founder=f"after {code}").code
        with self._store.editing(code) as old:
            old.next_code = next_code
        self.join(next_code, player, seat)
        with self._store.editing(next_code) as room:
            if token_hash == old.host and room.phase == "lobby" and not room.shuffle:
                room.hand_to(token_hash)
        stayed = [one for seat, one in old.people.items() if seat not in old.left]
        agreed = room.host == old.host or not room.hosting_cost  # A new host must see the cost.
        if agreed and all(room.find(one.token_hash) is not None for one in stayed):
            with suppress(Refused):  # A seat is empty or a purse is short: the host decides.
                await self.start(next_code, room.host)
        return self._store.room(next_code)

    async def start(self, code: str, token_hash: str) -> None:
        while True:
            with self._store.editing(code) as room:
                room.act_as_host(token_hash)
                if room.phase != "lobby" or room.shuffle:
                    return
                if None in room.players and not room.bots:
                    detail = "Wait for more players, or fill the seats with bots."
                    raise Refused(409, "SEATS_EMPTY", detail)
                stakes.require_funds(self._store, room, *stakes.payers(room))
                if givers := [seat for seat, one in room.people.items() if one.gives_share]:
                    # The dealer is drawn before any share is known, or it would choose the hands.
                    room.dealer = secrets.randbelow(len(room.players))
                    room.shuffle = Shuffle.among(givers, attempt=room.version)
                    return
            if await self._deal(room, secrets.randbelow(len(room.players))):
                return

    async def finish_shuffle(self, room: Room, shuffle: Shuffle) -> None:
        """Deals if every share has come, and otherwise starts over."""
        if shuffle.missing:
            with self._store.editing(room.code) as room:
                room.shuffle = shuffle.afresh(attempt=room.version)
            return
        try:
            await self._deal(room, room.dealer or 0)
        except Refused:  # A purse was spent in another room meanwhile.
            with self._store.editing(room.code) as room:
                room.shuffle = None

    async def _deal(self, seen: Room, dealer: int) -> bool:
        """False if the room changed while the referee dealt."""
        first = await self._referee.start_match(
            seen.settings.ruleset,
            seat_count=len(seen.players),
            options=seen.settings.options,
            seed_shares=seen.shuffle.all_shares if seen.shuffle and seen.shuffle.shares else None,
            setup={"dealer": dealer},
            narrate=seen.narrate(),
        )
        with self._store.editing(seen.code) as room:
            if room.version != seen.version:
                return False
            stakes.collect(self._store, room)
            room.phase, room.dealer, room.dealt_at = "playing", dealer, room.version + 1
            room.expires = time.time() + MATCH_SECONDS
            self._matches.advance(room, first)
            self._store.add_deal(room.code, first)
        return True

    def _add(self, room: Room, founder: str) -> Room:
        stakes.close_expired(self._store)
        while True:
            room.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(6))
            if stored := self._store.add(room, founder):
                return stored


def _empty_room(settings: Settings, sides: int, hosting_cost: int, host: Player) -> Room:
    seats = settings.seat_count or 0
    return Room(
        code="",
        settings=settings,
        host=host.token_hash,
        players=[None] * seats,
        turns=[None] * seats,
        bot_seed=secrets.token_hex(16),
        expires=time.time() + LOBBY_SECONDS,
        sides=sides,
        hosting_cost=hosting_cost,
    )
