"""Why a card is worth what it is, as facts from which a sentence can be written."""

from enum import StrEnum

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda import _look_ahead
from ronda_engine.bots.ronda.reading import RondaKnowledge, ranks_of, unseen_counts
from ronda_engine.bots.ronda.simulator import Simulator
from ronda_engine.core.cards import RANK_NAMES, RANK_OF, Card
from ronda_engine.core.records import Record
from ronda_engine.games.ronda.view import RondaNotes


class Outlook(StrEnum):
    """What matters most about a card besides what it takes at once."""

    NOTHING = "nothing"
    WINS_LEG = "wins-leg"
    """It wins the leg."""
    ALL_GONE = "all-gone"
    """It leaves no darba: the other three cards of its rank have gone."""
    NO_MATCH = "no-match"
    """It stays, and the next seat cannot hold its rank."""
    UNLIKELY_MATCH = "unlikely-match"
    """It stays, and is the card that the next seat is least likely to match."""
    BAITS_DARBA = "baits-darba"
    """This seat or its partner can counter a darba on it."""
    LAYS_PAIR = "lays-pair"
    """It stays, and the seat holds another of its rank to take it back."""
    KEEPS_CAPTURE = "keeps-capture"
    """The seat keeps a card of `rank`, which can capture later."""
    LEAVES_LITTLE = "leaves-little"
    """It leaves the other side less to take than the next best card does."""
    LAST_CAPTURE = "last-capture"
    """It plays for the last capture of the round."""
    RISKS_LEG = "risks-leg"
    """The next seat may win the leg with its reply."""
    RISKS_COUNTER = "risks-counter"
    """The next seat may counter it."""
    RISKS_DARBA = "risks-darba"
    """The next seat may match it for a darba."""
    RISKS_MISSA = "risks-missa"
    """The next seat may clear the table."""
    LEAVES_MORE = "leaves-more"
    """It leaves the other side more to take than the best card does."""
    MISSES_CAPTURE = "misses-capture"
    """It passes up a better capture, with the card of `rank`."""
    SPENDS_CARD = "spends-card"
    """It would be worth more later in the deal."""
    LOSES_LAST_CAPTURE = "loses-last-capture"
    """It makes the last capture of the round harder to get."""


class Why(Record):
    """What a card does at once, and what follows."""

    takes: tuple[str, ...]
    """The cards that it wins besides itself; none if it stays on the table."""
    counters: bool
    darba: bool
    missa: bool
    points: int
    outlook: Outlook
    rank: str
    """The rank that the outlook speaks of: the card's own, unless the outlook says otherwise."""


def appraise(knowledge: RondaKnowledge, luck: Luck) -> list[tuple[Card, float, Why]]:
    """Each card of the hand with its value in points and its reason, best first."""
    assert isinstance(knowledge.notes, RondaNotes)
    simulator = Simulator(knowledge.rules, len(knowledge.board.hand_sizes))
    position, unseen = simulator.position(knowledge.board), unseen_counts(knowledge)
    values = _look_ahead(knowledge, simulator, luck) or dict(enumerate(simulator.gains(position)))
    hand, appraised = ranks_of(knowledge.hand), []
    for card, preview in zip(knowledge.hand, knowledge.notes.captures, strict=True):
        rank = RANK_OF[card]
        (table, _, _), cards, points, _, _ = simulator.play(position, rank)
        darba = bool(cards) and rank == position[1] and not preview.counters
        missa = not table and not preview.counters
        outlook = Outlook.NOTHING
        if not cards and hand.count(rank) > 1:
            outlook = Outlook.LAYS_PAIR
        elif not cards and not unseen[rank]:
            outlook = Outlook.ALL_GONE if knowledge.rules.darba else Outlook.NO_MATCH
        why = Why(preview.takes, preview.counters, darba, missa, points, outlook, RANK_NAMES[rank])
        appraised.append((card, round(values[rank], 2), why))
    return sorted(appraised, key=lambda one: -one[1])
