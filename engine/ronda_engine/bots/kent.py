"""Kent's computer players.

They keep no memory, so each habit ends by itself: a seat that has passed never swaps, a gesture
is made only if the board does not show it yet, and a swap that gains no card is left to chance.
"""

from itertools import combinations
from typing import TypeAlias

from ronda_engine.bots.knowledge import Knowledge, Level
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import PACKS, RANK_OF, Cards, Rank, by_rank, names, without
from ronda_engine.core.moves import Move
from ronda_engine.games.kent.records import (
    GESTURES,
    HAND_SIZE,
    TABLE_SIZE,
    CallKent,
    CounterKent,
    KentBoard,
    KentNotes,
    PassTable,
    Rules,
    Signal,
    Swap,
)

KentKnowledge: TypeAlias = Knowledge[Rules, KentBoard]

SUSPICION = {
    Level.EASY: (0.0, 0.0, 0.1, 0.1, 0.1),
    Level.MEDIUM: (0.0, 0.0, 0.3, 0.4, 0.5),
    Level.HARD: (0.1, 0.3, 0.5, 0.9, 1.0),
}
"""How often an opponent's gesture is countered, by the cards of one rank it was seen to take."""
OVERLOOKS = 0.5
"""How often an easy player misses a card it needs."""
DECOYS = 0.5
"""The share of legs in which a hard player is ready to make a gesture that means nothing."""
FUSSINESS = 0.75
"""How often a hard player makes a swap that improves its prospects but gains no card."""


def choose(knowledge: KentKnowledge, level: Level, luck: Luck) -> Move:
    player = _Player(knowledge, level, luck)
    return (
        player.call()
        or player.counter()
        or player.signal()
        or player.swap()
        or player.decoy()
        or PassTable(knowledge.board.table_version)
    )


class _Player:
    def __init__(self, knowledge: KentKnowledge, level: Level, luck: Luck) -> None:
        assert isinstance(knowledge.notes, KentNotes)
        self.knowledge, self.level, self.luck = knowledge, level, luck
        self.board, self.seat, self.hand = knowledge.board, knowledge.seat, knowledge.hand
        self.gesture = knowledge.notes.suggested_gesture
        self.seen = knowledge.shown.by_seat
        seats, teams = len(self.seen), len(knowledge.scores)
        self.partner = (self.seat + teams) % seats
        self.opponents = [seat for seat in range(seats) if seat % teams != self.seat % teams]
        by_name = PACKS[knowledge.rules.deck].by_name
        self.table = bytes(by_name[name] for name in self.board.table)

    def call(self) -> Move | None:
        signalled = self.board.gestures[self.partner] == self.gesture
        watched = self.level is Level.HARD and _most(self.seen[self.partner]) == HAND_SIZE
        return CallKent(self.board.leg) if signalled or watched else None

    def counter(self) -> Move | None:
        hard = self.level is Level.HARD
        for seat in self.opponents:
            gesture, most = self.board.gestures[seat], _most(self.seen[seat])
            if not gesture and not (hard and most == HAND_SIZE):
                continue
            if hard and not self._may_hold_four(seat):
                continue
            if self._mood(seat, gesture) < SUSPICION[self.level][most]:
                return CounterKent(seat, self.board.leg)
        return None

    def signal(self) -> Move | None:
        showing, four = (
            self.board.gestures[self.seat] == self.gesture,
            _most(self.hand) == HAND_SIZE,
        )
        if four and not showing:
            return Signal(self.gesture, self.board.leg)
        # Only a seat taken over from a person can be showing the gesture falsely.
        return self._other_gesture() if showing and not four else None

    def decoy(self) -> Move | None:
        """A gesture that invites a wrong counter, once the seat looks close to four."""
        if self.level is not Level.HARD or self.board.gestures[self.seat] or self._resting():
            return None
        tempting = _most(self.seen[self.seat]) > 1 and self._mood(self.seat, 0) < DECOYS
        return self._other_gesture() if tempting else None

    def swap(self) -> Move | None:
        if self._resting():
            return None
        hands = [bytes(cards) for cards in combinations(self.hand + self.table, HAND_SIZE)]
        if self.level is Level.EASY:
            hands = [hand for hand in hands if len(without(hand, self.hand)) <= 1]
        wanted = self._shrewdest(hands) if self.level is Level.HARD else self._fullest(hands)
        if wanted == self.hand:
            return self._unblock()
        give, take = without(self.hand, wanted), without(wanted, self.hand)
        return Swap(names(give), names(take), self.board.leg)

    def _resting(self) -> bool:
        return self.seat in self.board.passed or _most(self.hand) == HAND_SIZE

    def _fullest(self, hands: list[Cards]) -> Cards:
        if self.level is Level.EASY and self.luck.chance(OVERLOOKS):
            return self.hand
        return max(
            self.luck.shuffled(hands),
            key=lambda hand: (_most(hand), -len(without(hand, self.hand))),
        )

    def _shrewdest(self, hands: list[Cards]) -> Cards:
        """Collects a rank that can be completed, feeds the partner and starves the opponents."""
        setbacks = {rank: self._setback(rank) for rank in by_rank(self.hand + self.table)}
        partners = _collected(self.seen[self.partner])
        theirs = {rank for seat in self.opponents for rank in _collected(self.seen[seat])}
        spent = self.board.stock_size < TABLE_SIZE

        def merit(hand: Cards) -> tuple[float, int, int, int]:
            groups = by_rank(hand)
            best, main = max((len(cards) - setbacks[rank], rank) for rank, cards in groups.items())
            spare = groups.keys() - {main}
            # Holding a second pair through a spent stock could lock the leg.
            pairs = 0 if spent else sum(len(groups[one]) > 1 and not setbacks[one] for one in spare)
            blocked = len(spare & theirs & {RANK_OF[card] for card in hand if card in self.hand})
            return best, pairs - 2 * len(spare & partners), blocked, -len(without(hand, self.hand))

        wanted = max(self.luck.shuffled(hands), key=merit)
        if merit(wanted)[:2] == merit(self.hand)[:2]:
            return self.hand
        gains = _most(wanted) > _most(self.hand)
        return wanted if gains or self.luck.chance(FUSSINESS) else self.hand

    def _setback(self, rank: Rank) -> float:
        """In cards, how much harder a rank is to complete for those of it that lie elsewhere."""
        if any(RANK_OF[card] == rank for card in self.knowledge.shown.gone):
            return 1.25
        others = (cards for seat, cards in enumerate(self.seen) if seat != self.seat)
        held = max(sum(RANK_OF[card] == rank for card in cards) for cards in others)
        return (0.0, 0.75, 1.25, 1.25, 1.25)[held]

    def _unblock(self) -> Move | None:
        """When the whole stock has gone by, now and then lets go of a card another may need."""
        if self.board.stock_size >= TABLE_SIZE or not self.luck.chance(1 / len(self.seen)):
            return None
        kept = max(self.luck.shuffled(list(by_rank(self.hand).values())), key=len)
        give, take = self.luck.pick(without(self.hand, kept)), self.luck.pick(self.table)
        return Swap(names([give]), names([take]), self.board.leg)

    def _may_hold_four(self, seat: int) -> bool:
        ranks = by_rank(self.seen[seat]).keys()
        others = b"".join(cards for other, cards in enumerate(self.seen) if other != seat)
        elsewhere = by_rank(self.hand + self.table + self.knowledge.shown.gone + others)
        return len(ranks) <= 1 and not ranks & elsewhere.keys()

    def _other_gesture(self) -> Signal:
        gesture = self.luck.pick([one for one in GESTURES if one != self.gesture])
        return Signal(gesture, self.board.leg)

    def _mood(self, seat: int, gesture: int) -> float:
        """A number from 0 to 1 that lasts the leg, so that asking again cannot wear it down."""
        return self.luck.about((self.board.leg, self.seat, self.gesture, seat, gesture)).fraction()


def _most(cards: Cards) -> int:
    ranks = [RANK_OF[card] for card in cards]
    return max(map(ranks.count, ranks), default=0)


def _collected(seen: Cards) -> set[Rank]:
    return {rank for rank, cards in by_rank(seen).items() if len(cards) > 1}
