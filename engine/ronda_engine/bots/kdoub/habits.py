"""Simple ways of playing that a person might try on the bots, as opponents in the arena."""

from collections.abc import Callable

from ronda_engine.bots.kdoub.reading import KdoubKnowledge
from ronda_engine.bots.luck import Luck
from ronda_engine.core.cards import RANK_NAMES, SPANISH, Cards, by_rank, names, without
from ronda_engine.core.moves import Move
from ronda_engine.games.kdoub.memory import SUITS
from ronda_engine.games.kdoub.records import MOST_IN_A_CLAIM, Challenge, Claim, KdoubNotes

_HALFWAY = 30
"""About half the moves that it usually takes for the first seat to go out."""


class Turn:
    """A Kdoub hand, sorted for the pile's rank or, on a lead, for the rank that it has most of."""

    def __init__(self, knowledge: KdoubKnowledge, luck: Luck) -> None:
        self.knowledge, self.luck, self.last = knowledge, luck, knowledge.board.last_claim
        groups = by_rank(bytes(luck.shuffled(knowledge.hand)))
        strongest = max(groups, key=lambda rank: len(groups[rank]))
        self.rank = SPANISH.ranks[self.last.rank] if self.last else strongest
        self.true = groups.get(self.rank, b"")
        smallest_first = sorted(groups.values(), key=len)
        others = without(b"".join(smallest_first), self.true)
        self.false = others[: len(knowledge.hand) - 1]
        """Loneliest first. A card is kept back, since a seat's last claim is always challenged."""

    def claim(self, cards: Cards) -> Move:
        return (
            Claim(names(cards[:MOST_IN_A_CLAIM]), RANK_NAMES[self.rank]) if cards else Challenge()
        )

    def disproved(self) -> bool:
        notes = self.knowledge.notes
        assert isinstance(notes, KdoubNotes)
        laid = by_rank(bytes(SPANISH.by_name[name] for name in notes.laid)).get(self.rank, b"")
        return self.last is not None and self.last.count + len(self.true + laid) > SUITS


def _never_lies(turn: Turn) -> Move:
    return turn.claim(turn.true)


def _always_challenges(turn: Turn) -> Move:
    return Challenge() if turn.last else turn.claim(turn.true)


def _always_lies(turn: Turn) -> Move:
    return turn.claim(turn.false or turn.true)


def _trusts(turn: Turn) -> Move:
    return turn.claim(turn.true or turn.false[:1])


def _needs_proof(turn: Turn) -> Move:
    return Challenge() if turn.disproved() else _trusts(turn)


def _doubts_pairs(turn: Turn) -> Move:
    return Challenge() if turn.last and turn.last.count > 1 else _trusts(turn)


def _pads(turn: Turn) -> Move:
    return turn.claim(turn.true and turn.true + turn.false[:1])


def _lies_first(turn: Turn) -> Move:
    """Most of its leads are lies that nobody can disprove. It keeps the true cards for later."""
    lie = turn.false[: len(turn.true)]
    return turn.claim(lie if lie and not turn.last and turn.luck.chance(0.7) else turn.true)


def _lies_in_threes(turn: Turn) -> Move:
    return Challenge() if turn.disproved() else turn.claim(turn.true or turn.false)


def _tosses_a_coin(turn: Turn) -> Move:
    return turn.luck.pick((_always_challenges, _never_lies, _trusts, _always_lies))(turn)


def _turns_liar(turn: Turn) -> Move:
    """Honest until half its cards are gone, or half a usual match."""
    knowledge = turn.knowledge
    half_gone = 2 * len(knowledge.hand) * len(knowledge.scores) <= len(SPANISH.cards)
    return _always_lies(turn) if half_gone or knowledge.revision >= _HALFWAY else _never_lies(turn)


def _player(habit: Callable[[Turn], Move]) -> Callable[[KdoubKnowledge, Luck], Move]:
    """Whatever the habit, a player challenges a seat's last cards."""

    def choose(knowledge: KdoubKnowledge, luck: Luck) -> Move:
        last = knowledge.board.last_claim
        if last and not knowledge.board.hand_sizes[last.seat]:
            return Challenge()
        return habit(Turn(knowledge, luck))

    return choose


FITTED_AGAINST = {
    "never-lie": _player(_never_lies),
    "always-challenge": _player(_always_challenges),
    "always-lie": _player(_always_lies),
    "trust": _player(_trusts),
    "need-proof": _player(_needs_proof),
    "lie-first": _player(_lies_first),
}
KEPT_ASIDE = {
    "doubt-pairs": _player(_doubts_pairs),
    "pad": _player(_pads),
    "lie-big": _player(_lies_in_threes),
    "random": _player(_tosses_a_coin),
    "turn-liar": _player(_turns_liar),
}
"""The players were not tuned against these, so they show whether their skill carries over."""
