"""Reading the other hands from the count, the declarations and the cards played in this deal."""

from bisect import bisect
from itertools import accumulate, combinations_with_replacement
from math import comb
from typing import TypeAlias

from ronda_engine.bots.arithmetic import halved
from ronda_engine.bots.knowledge import Knowledge
from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.opponent import Chances, Opponent, greedy
from ronda_engine.bots.ronda.simulator import (
    NO_RANK,
    RANKS,
    Hand,
    Position,
    Simulator,
    Turn,
    rank_of,
)
from ronda_engine.core.cards import RANK_OF, SPANISH, Rank
from ronda_engine.core.seats import from_leader
from ronda_engine.games.ronda.events import SetKind
from ronda_engine.games.ronda.rules import Declaring, Rules
from ronda_engine.games.ronda.sets import sets_in
from ronda_engine.games.ronda.view import Memory, RondaBoard

RondaKnowledge: TypeAlias = Knowledge[Rules, RondaBoard]
Sets: TypeAlias = tuple[tuple[bool, Rank], ...]
"""For each set, whether it is a Tringa, and its rank."""

WHIM = 0.15
"""How often a player is thought to play any card, where it is otherwise taken to be greedy."""
SLIP = 0.02
"""The same for the opponent at two seats, whose thinking is allowed for."""
SILENCE = 0.05
"""How often a player is thought to keep quiet about a set it could call."""
PATIENCE = 4.27
"""The deals within which half of all thinking players are seen to put off a capture."""
_DRAWS_PER_GUESS = 12


def ranks_of(cards: bytes) -> Hand:
    return cards.translate(RANK_OF)


def memory_of(knowledge: RondaKnowledge) -> Memory:
    assert isinstance(knowledge.shown.memory, Memory)
    return knowledge.shown.memory


def unseen_counts(knowledge: RondaKnowledge) -> list[int]:
    """How many cards of each rank are in the stock, in other hands or unseen in a pile."""
    seen = ranks_of(knowledge.hand + knowledge.shown.gone) + bytes(
        map(rank_of, knowledge.board.table)
    )
    return [4 - seen.count(rank) for rank in RANKS]


def greed_of(knowledge: RondaKnowledge, seat: int) -> float:
    """How likely `seat` is to be a player who always takes the most it can.

    That is one in three at first, and grows with each deal in which it puts off no capture.
    """
    if seat in memory_of(knowledge).patient:
        return 0.0
    deals = knowledge.revision // (3 * len(knowledge.board.hand_sizes))
    return 1 / (1 + 2 * halved(deals / PATIENCE))


def turns_of_deal(knowledge: RondaKnowledge, simulator: Simulator) -> list[Turn]:
    """A pile lists each capturing card before what it took, so the deal can be unplayed."""
    board, played = knowledge.board, knowledge.shown.by_seat
    count = sum(map(len, played))
    seats = [(knowledge.seat - count + turn) % len(played) for turn in range(count)]
    cards = [played[seat][turn // len(played)] for turn, seat in enumerate(seats)]
    piles = list(memory_of(knowledge).piles)
    table = {SPANISH.by_name[name] for name in board.table}
    for card in reversed(cards):
        if card in table:
            table.remove(card)
            continue
        for side, pile in enumerate(piles):
            if (first := pile.find(card)) >= 0:
                end = first + 1
                while end < len(pile) and RANK_OF[pile[end]] == RANK_OF[card] + end - first - 1:
                    end += 1
                table.update(pile[first + 1 : end])
                piles[side] = pile[:first] + pile[end:]
    position: Position = (sum({1 << RANK_OF[card] for card in table}), NO_RANK, None)
    turns = []
    for seat, card in zip(seats, cards, strict=True):
        turns.append(Turn(seat, position, RANK_OF[card]))
        position = simulator.play(position, RANK_OF[card])[0]
    return turns


class Reading:
    """The hands each other seat may hold, and how likely each is."""

    def __init__(self, knowledge: RondaKnowledge, simulator: Simulator) -> None:
        self._knowledge, self._simulator = knowledge, simulator
        self.unseen = unseen_counts(knowledge)
        self.turns = turns_of_deal(knowledge, simulator)
        *others, _ = from_leader(knowledge.seat, len(knowledge.board.hand_sizes))
        self.seats = others
        """The other seats, in the order in which they play."""
        self.opponent = self._opponent() if len(others) == 1 else None
        self.odds = [self._odds(seat) for seat in others]

    def guesses(self, count: int, luck: Luck) -> list[tuple[list[Hand], float]]:
        """Up to `count` ways in which the other hands may lie together, each with a weight."""
        # The narrowest reading goes first, where nothing can crowd it out.
        first, *rest = sorted(range(len(self.odds)), key=lambda index: len(self.odds[index]))
        hands = [list(odds) for odds in self.odds]
        totals = [list(accumulate(odds.values())) for odds in self.odds]
        fraction, guesses = luck.fraction, []
        for number in range(count):
            # Evenly spaced draws cover the first seat's hands better than free ones.
            point = (number + fraction()) / count * totals[first][-1]
            guess = [hands[first][bisect(totals[first], point, hi=len(hands[first]) - 1)]]
            guess *= len(hands)
            left, weight = self.unseen[:], 1.0
            for rank in guess[first]:
                left[rank] -= 1
            for index in rest:
                guess[index], fit = self._draw(index, hands[index], totals[index], left, luck)
                if not (weight := weight * fit):
                    break
                for rank in guess[index]:
                    left[rank] -= 1
            else:
                guesses.append((guess, weight))
        return guesses

    def _draw(
        self, index: int, hands: list[Hand], totals: list[float], left: list[int], luck: Luck
    ) -> tuple[Hand, float]:
        """A hand out of the cards `left`, with a weight that is 0 if none was found."""
        if sum(left) == len(hands[0]):
            hand = bytes([rank for rank in RANKS for _ in range(left[rank])])
            return hand, self.odds[index].get(hand, 0.0) / _ways(hand, self.unseen)
        for _ in range(_DRAWS_PER_GUESS):
            hand = hands[bisect(totals, luck.fraction() * totals[-1], hi=len(hands) - 1)]
            ways = _ways(hand, left)
            if ways and luck.fraction() * _ways(hand, self.unseen) < ways:
                return hand, 1.0
        return b"", 0.0

    def _opponent(self) -> Opponent:
        knowledge = self._knowledge
        shown_since = ranks_of(knowledge.hand + b"".join(knowledge.shown.by_seat))
        return Opponent(
            self._simulator,
            greed_of(knowledge, *self.seats),
            unseen=[count + shown_since.count(rank) for rank, count in enumerate(self.unseen)],
            sets=sum(one.seat == knowledge.seat for one in knowledge.board.declarations),
            sets_count=memory_of(knowledge).sets_count,
        )

    def _habit(self, index: int) -> Chances:
        """How the seat that played this card of the deal would have chosen from any hand."""
        seat, position, _ = self.turns[index]
        if self.opponent is None:
            return greedy(self._simulator.gains(position))
        since = sum(turn.seat != seat for turn in self.turns[index:])
        held = len(self._knowledge.hand) + since
        return self.opponent.habit(self.turns[:index], seat, position, held)

    def _odds(self, seat: int) -> dict[Hand, float]:
        knowledge, unseen = self._knowledge, self.unseen
        played = ranks_of(knowledge.shown.by_seat[seat])
        habits = [self._habit(index) for index, turn in enumerate(self.turns) if turn.seat == seat]
        whim = WHIM if self.opponent is None else SLIP
        fits: dict[Sets, float] = {}
        odds = {}
        live = [rank for rank in RANKS if unseen[rank]]
        for ranks in combinations_with_replacement(live, knowledge.board.hand_sizes[seat]):
            hand = bytes(ranks)
            dealt = played + hand
            sets = sets_in(knowledge.rules, dealt)
            if sets not in fits:
                fits[sets] = self._fit_with_declarations(seat, sets)
            if weight := fits[sets] and fits[sets] * _ways(hand, unseen):
                for turn, habit in enumerate(habits):
                    held, rank = dealt[turn:], dealt[turn]
                    meant = habit(held).get(rank, 0.0) / held.count(rank)
                    weight *= (1 - whim) * meant + whim / len(held)
                odds[hand] = weight
        return odds

    def _fit_with_declarations(self, seat: int, sets: Sets) -> float:
        knowledge = self._knowledge
        undeclared = list(sets)
        for declared in knowledge.board.declarations:
            if declared.seat != seat:
                continue
            for tringa, rank in undeclared:
                if tringa == (declared.kind is SetKind.TRINGA) and (
                    declared.rank is None or rank == SPANISH.ranks[declared.rank]
                ):
                    undeclared.remove((tringa, rank))
                    break
            else:
                return 0.0
        if not undeclared or not memory_of(knowledge).sets_count:
            return 1.0
        if knowledge.rules.declarations is not Declaring.CALLED:
            return 0.0
        return SILENCE if knowledge.shown.by_seat[seat] else 1.0


def _ways(hand: Hand, counts: list[int]) -> int:
    ways = 1
    for rank in set(hand):
        ways *= comb(counts[rank], hand.count(rank))
    return ways
