"""Kent's computer players.

They keep no memory, so each habit ends by itself: a seat that has passed never swaps, a gesture
is made only if the board does not show it yet, and a swap that gains no card is left to chance.
"""

from collections.abc import Container, Iterable
from typing import TypeAlias

from msgspec.structs import replace

from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.levels import EASY, HARD, graded
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import PACKS, RANK_OF, Card, Cards, Rank, by_rank, names, without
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

SUSPICION = (0.1, 0.35, 1.0)
"""At easy, medium and hard, how often a gesture is countered once its maker was seen to take
three cards of a rank. After only two, most counters would be wrong."""
OVERLOOKS = (0.5, 0.0, 0.0)
"""How often a player misses a card it needs."""
DECOYS = (0.0, 0.45, 0.7)
"""The share of legs in which a player is ready to make a gesture that means nothing."""
FUSSINESS = 0.75
"""How often a hard player makes a swap that improves its prospects but gains no card."""
DESPAIR = 0.3
"""How often a player that has seen the whole stock go by is ready to give up its rank."""


def choose(knowledge: KentKnowledge, level: int, luck: Luck) -> Move:
    player = _Player(knowledge, level, luck)
    return (
        player.call()
        or player.counter()
        or player.signal()
        or player.swap()
        or player.decoy()
        or PassTable(knowledge.board.table_version)
    )


def overlook(knowledge: KentKnowledge, seats: Container[int]) -> KentKnowledge:
    gestures = tuple(
        0 if seat in seats and seat != knowledge.seat else gesture
        for seat, gesture in enumerate(knowledge.board.gestures)
    )
    return replace(knowledge, board=replace(knowledge.board, gestures=gestures))


def counter_at_once(knowledge: KentKnowledge, _luck: Luck) -> Move:
    """A habit: only passes, and counters the first gesture of another team."""
    board, teams = knowledge.board, len(knowledge.scores)
    for seat, gesture in enumerate(board.gestures):
        if gesture and seat % teams != knowledge.seat % teams:
            return CounterKent(seat, board.leg)
    return PassTable(board.table_version)


class _Player:
    def __init__(self, knowledge: KentKnowledge, level: int, luck: Luck) -> None:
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
        watched = self.level == HARD and _most(self.seen[self.partner]) == HAND_SIZE
        return CallKent(self.board.leg) if signalled or watched else None

    def counter(self) -> Move | None:
        for seat in self.opponents:
            gesture, most = self.board.gestures[seat], _most(self.seen[seat])
            suspect = most >= HAND_SIZE - 1 if gesture else most == HAND_SIZE and self.level == HARD
            if not suspect or not self._may_hold_four(seat):
                continue
            if self._mood(seat, gesture) < graded(self.level, *SUSPICION):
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
        """A gesture one card short of four, so that countering every gesture does not pay."""
        if self.board.gestures[self.seat] or self._resting() or _most(self.hand) < HAND_SIZE - 1:
            return None
        ready = self._mood(self.seat, 0) < graded(self.level, *DECOYS)
        return self._other_gesture() if ready else None

    def swap(self) -> Move | None:
        if self._resting():
            return None
        if self.board.stock_size < TABLE_SIZE and self._despairs():
            return self._start_again()
        wanted = self._shrewdest() if self.level == HARD else self._fullest()
        give, take = without(self.hand, wanted), without(wanted, self.hand)
        return Swap(names(give), names(take), self.board.leg) if take else self._unblock()

    def _resting(self) -> bool:
        return self.seat in self.board.passed or _most(self.hand) == HAND_SIZE

    def _within_reach(self) -> dict[Rank, Cards]:
        """By rank, in a random order, with the cards of its hand before those of the table."""
        return by_rank(bytes(self.luck.shuffled(self.hand) + self.luck.shuffled(self.table)))

    def _fullest(self) -> Cards:
        easy = self.level == EASY
        if self.luck.chance(graded(self.level, *OVERLOOKS)):
            return self.hand
        groups = list(self._within_reach().values())
        if easy:
            groups = [cards[: len(without(cards, self.table)) + 1] for cards in groups]
        main = max(groups, key=lambda cards: (len(cards), len(without(cards, self.table))))
        spare = bytes(self.luck.shuffled(without(self.hand, main)))
        return (main + spare)[:HAND_SIZE]

    def _shrewdest(self) -> Cards:
        """Collects a rank that can be completed, feeds the partner and starves the opponents."""
        groups = self._within_reach()
        setbacks = self._setbacks(groups)
        partners = _collected(self.seen[self.partner])
        theirs = {rank for seat in self.opponents for rank in _collected(self.seen[seat])}
        # Holding a second pair through a spent stock could lock the leg.
        spent = self.board.stock_size < TABLE_SIZE

        def merit(hand: Cards) -> tuple[float, int]:
            held = by_rank(hand)
            best, main = max((len(cards) - setbacks[rank], rank) for rank, cards in held.items())
            spare = held.keys() - {main}
            pairs = 0 if spent else sum(len(held[one]) > 1 and not setbacks[one] for one in spare)
            return best, pairs - 2 * len(spare & partners)

        def promise(rank: Rank) -> tuple[float, int]:
            return len(groups[rank]) - setbacks[rank], len(without(groups[rank], self.table))

        main = groups[max(groups, key=promise)]
        room = not spent and len(main) <= 2

        def use(card: Card) -> tuple[bool, Rank, bool, bool]:
            rank, own = RANK_OF[card], card in self.hand
            pairs_up = room and len(groups[rank]) > 1 and not setbacks[rank]
            return rank not in partners, rank if pairs_up else -1, own and rank in theirs, own

        spare = sorted(without(b"".join(groups.values()), main), key=use, reverse=True)
        wanted = (main + bytes(spare))[:HAND_SIZE]
        if merit(wanted) <= merit(self.hand):
            return self.hand
        gains = _most(wanted) > _most(self.hand)
        return wanted if gains or self.luck.chance(FUSSINESS) else self.hand

    def _setbacks(self, ranks: Iterable[Rank]) -> dict[Rank, float]:
        """In cards, how much harder each rank is to complete for those of it that lie elsewhere."""
        setbacks = dict.fromkeys(ranks, 0.0)
        for seat, seen in enumerate(self.seen):
            if seat != self.seat:
                for rank, cards in by_rank(seen).items():
                    setbacks[rank] = max(setbacks.get(rank, 0.0), 1.25 if cards[1:] else 0.75)
        return setbacks | dict.fromkeys(self.knowledge.shown.gone.translate(RANK_OF), 1.25)

    def _unblock(self) -> Move | None:
        """When the whole stock has gone by, now and then lets go of a card another may need."""
        if self.board.stock_size >= TABLE_SIZE or not self.luck.chance(1 / len(self.seen)):
            return None
        kept = max(self.luck.shuffled(list(by_rank(self.hand).values())), key=len)
        give, take = self.luck.pick(without(self.hand, kept)), self.luck.pick(self.table)
        return Swap(names([give]), names([take]), self.board.leg)

    def _despairs(self) -> bool:
        """Lasts until the table is replaced, so that it does not take back what it gave up."""
        return self.luck.about((self.seat, self.knowledge.shown.gone)).chance(DESPAIR)

    def _start_again(self) -> Move | None:
        """Breaks up three of a rank whose fourth never came by: its holder may keep it for ever."""
        rank, cards = max(by_rank(self.hand).items(), key=lambda group: len(group[1]))
        if len(cards) < HAND_SIZE - 1 or rank in by_rank(self.knowledge.shown.gone):
            return None
        if fourth := by_rank(self.table).get(rank):
            return Swap(names(without(self.hand, cards)), names(fourth), self.board.leg)
        return Swap(names(cards[:2]), names(self.luck.shuffled(self.table)[:2]), self.board.leg)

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
    ranks = cards.translate(RANK_OF)
    return max(map(ranks.count, ranks), default=0)


def _collected(seen: Cards) -> set[Rank]:
    return {rank for rank, cards in by_rank(seen).items() if len(cards) > 1}
