"""Why a card is worth what it is, as facts from which a sentence can be written."""

from enum import StrEnum
from math import fsum
from typing import NamedTuple

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import RondaKnowledge, ranks_of
from ronda_engine.bots.ronda.search import Search
from ronda_engine.bots.ronda.simulator import Outcome
from ronda_engine.core.cards import RANK_NAMES, RANK_OF, Card, Rank
from ronda_engine.core.records import Record
from ronda_engine.games.ronda.view import RondaNotes

TOLERANCE = {2: 0.25, 3: 0.5, 4: 0.5}
"""In points, by seat count. A card this close to the best is as good, since the values are
estimates, and rougher ones where several hands are guessed."""
EFFORT = {2: 2, 3: 3, 4: 3}
"""By seat count, how many times as many samples an appraisal draws as a bot does."""
_NOTICEABLE = 0.03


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


class _Prospect(NamedTuple):
    """The parts of one rank's value, in points."""

    rank: Rank
    value: float
    round_end: float
    now: float
    wins_leg: bool
    threats: dict[Outlook, float]
    """What the next seat can expect from its reply, by kind."""
    matched: float
    """The chance that the next seat holds this rank."""
    baits: bool

    @property
    def threat(self) -> float:
        return fsum(self.threats.values())


def appraise(knowledge: RondaKnowledge, luck: Luck) -> list[tuple[Card, float, Why]]:
    """Each card of the hand with its value in points and its reason, best first."""
    assert isinstance(knowledge.notes, RondaNotes)
    search = Search(knowledge, luck, EFFORT[len(knowledge.board.hand_sizes)])
    # Adding 0.0 turns -0.0 into 0.0.
    values = {rank: round(value, 2) + 0.0 for rank, value in search.values().items()}
    before_end = values if knowledge.board.stock_size else search.values(round_end=False)
    prospects = [
        _prospect(knowledge, search, rank, value, value - before_end[rank])
        for rank, value in sorted(values.items(), key=lambda item: -item[1])
    ]
    outlooks = {one.rank: _outlook(knowledge, search, one, prospects) for one in prospects}
    appraised = []
    for card, does in zip(knowledge.hand, knowledge.notes.captures, strict=True):
        outlook, about = outlooks[RANK_OF[card]]
        value = values[RANK_OF[card]]
        at_once = does.takes, does.counters, does.darba, does.missa, does.points
        appraised.append((card, value, Why(*at_once, outlook, RANK_NAMES[about])))
    return sorted(appraised, key=lambda one: -one[1])


def _prospect(
    knowledge: RondaKnowledge, search: Search, rank: Rank, value: float, round_end: float
) -> _Prospect:
    simulator, seat = search.simulator, knowledge.seat
    position = simulator.position(knowledge.board)
    to_play = sum(knowledge.board.hand_sizes)
    outcome = simulator.play(position, rank, to_play == 1 and not knowledge.board.stock_size)
    after, total = outcome[0], fsum(search.guesses.values())
    scores, won = search.scored(knowledge.scores, seat, outcome, ends_deal=to_play == 1)
    threats: dict[Outlook, float] = {}
    baits = False
    for reply, alike in search.replies_to(rank).items():
        answer, chance = simulator.play(after, reply), fsum(alike.values()) / total
        kind, cost = _threat(answer, reply == after[1]), simulator.swing(answer)
        if lost := search.scored(scores, seat + 1, answer, ends_deal=to_play == 2)[1]:
            kind, cost = Outlook.RISKS_LEG, cost - lost
        threats[kind] = threats.get(kind, 0.0) + chance * cost
        if reply == rank and not outcome[1] and answer[0][2]:
            baits = _can_counter(knowledge, rank, alike)
    odds = search.reading.odds[0]
    matched = fsum(weight for hand, weight in odds.items() if rank in hand) / fsum(odds.values())
    now = simulator.swing(outcome)
    return _Prospect(rank, value, round_end, now, won > 0 and value > now, threats, matched, baits)


def _threat(answer: Outcome, same_rank: bool) -> Outlook:
    _, _, points, lost_cards, _ = answer
    if lost_cards:
        return Outlook.RISKS_COUNTER
    if points:
        return Outlook.RISKS_DARBA if same_rank else Outlook.RISKS_MISSA
    return Outlook.LEAVES_MORE


def _can_counter(knowledge: RondaKnowledge, rank: Rank, guesses: dict[bytes, float]) -> bool:
    """Whether the seat after next is of this side, and more likely than not holds `rank`."""
    sizes = knowledge.board.hand_sizes
    if len(knowledge.scores) > 2:
        return False
    if len(sizes) == 2:
        return ranks_of(knowledge.hand).count(rank) > 1
    size = sizes[(knowledge.seat + 2) % len(sizes)]
    held = fsum(weight for hands, weight in guesses.items() if rank in hands[:size])
    return held > fsum(guesses.values()) / 2


def _outlook(
    knowledge: RondaKnowledge, search: Search, card: _Prospect, ranked: list[_Prospect]
) -> tuple[Outlook, Rank]:
    if card.wins_leg:
        return Outlook.WINS_LEG, card.rank
    tolerance = TOLERANCE[len(knowledge.board.hand_sizes)]
    if ranked[0].value - card.value > tolerance:
        return _fault(card, ranked[0])
    others = [one for one in ranked if one is not card]
    rival = others[0] if others else card
    lead = card.value - rival.value
    if lead > tolerance and card.round_end - rival.round_end > lead / 2:
        return Outlook.LAST_CAPTURE, card.rank
    answered = sum(knowledge.board.hand_sizes) > 1
    lies_open = answered and not card.now
    paired = ranks_of(knowledge.hand).count(card.rank) > 1
    if lies_open and card.baits:
        return Outlook.BAITS_DARBA, card.rank
    if lies_open and not paired and not search.reading.unseen[card.rank]:
        return Outlook.ALL_GONE if knowledge.rules.darba else Outlook.NO_MATCH, card.rank
    richest = max(ranked, key=lambda one: one.now)
    if richest.now > card.now and card.value + card.threat > richest.value + richest.threat:
        return Outlook.KEEPS_CAPTURE, richest.rank
    if lies_open and paired:
        return Outlook.LAYS_PAIR, card.rank
    if lies_open and not card.matched:
        return Outlook.NO_MATCH, card.rank
    staying = [one.matched for one in others if not one.now]
    if lies_open and staying and card.matched < min(staying) - _NOTICEABLE:
        return Outlook.UNLIKELY_MATCH, card.rank
    safer = rival.threat - card.threat > max(card.now - rival.now, _NOTICEABLE)
    return Outlook.LEAVES_LITTLE if safer else Outlook.NOTHING, card.rank


def _fault(card: _Prospect, best: _Prospect) -> tuple[Outlook, Rank]:
    """The largest part of what `card` loses against the `best`."""
    loss = best.value - card.value
    now, reply = best.now - card.now, card.threat - best.threat
    if best.wins_leg:
        return Outlook.MISSES_CAPTURE, best.rank
    if best.round_end - card.round_end > loss / 2:
        return Outlook.LOSES_LAST_CAPTURE, card.rank
    later = loss - now - reply
    if now >= max(reply, later):
        return Outlook.MISSES_CAPTURE, best.rank
    if reply >= later or (reply > loss / 4 and not card.now):
        worst = max(card.threats, key=lambda kind: card.threats[kind] - best.threats.get(kind, 0))
        return worst, card.rank
    return Outlook.SPENDS_CARD if card.now else Outlook.NOTHING, card.rank
