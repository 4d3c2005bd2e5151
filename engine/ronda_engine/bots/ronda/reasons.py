"""Why a card is worth what it is, as facts from which a sentence can be written."""

from enum import StrEnum
from math import fsum
from typing import NamedTuple

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.reading import RondaKnowledge, ranks_of
from ronda_engine.bots.ronda.search import Search
from ronda_engine.bots.ronda.simulator import Outcome
from ronda_engine.core.cards import NAMES, RANK_OF, Card, Rank
from ronda_engine.core.records import Record
from ronda_engine.games.ronda.view import RondaNotes

TOLERANCE = {2: 0.25, 3: 0.5, 4: 0.5}
"""In points, by seat count. A card this close to the best is as good, since the values are
estimates, and rougher ones where several hands are guessed."""
EFFORT = {2: 2, 3: 3, 4: 3}
"""By seat count, how many times as many samples an appraisal draws as a bot does."""
_NOTICEABLE = 0.055
"""In points. Cards that are closer than this are said to be equal."""


class Outlook(StrEnum):
    """What speaks for a card besides what it takes at once."""

    WINS_LEG = "wins-leg"
    ALL_GONE = "all-gone"
    """It leaves no darba: the other three cards of its rank have gone."""
    NO_MATCH = "no-match"
    """It stays, and the next seat cannot hold its rank."""
    BAITS_DARBA = "baits-darba"
    """This seat or its partner can counter a darba on it."""
    LAYS_PAIR = "lays-pair"
    """It stays, and the seat holds another of its rank to take it back."""


class Flaw(StrEnum):
    """The largest part of what a card loses against a better one."""

    MISSES_CAPTURE = "misses-capture"
    """It gains less at once."""
    RISKS_LEG = "risks-leg"
    """The next seat may win the leg with its reply."""
    RISKS_COUNTER = "risks-counter"
    RISKS_DARBA = "risks-darba"
    RISKS_MISSA = "risks-missa"
    LEAVES_MORE = "leaves-more"
    """It leaves the next seat more to take."""
    SPENDS_CAPTURE = "spends-capture"
    """It makes a capture that is worth more later in the deal."""
    SPENDS_CARD = "spends-card"
    """It stays, and the hand that it leaves does less in the rest of the deal."""
    LOSES_LAST_CAPTURE = "loses-last-capture"
    """It makes the last capture of the round harder to get."""


class Why(Record):
    """What a card does at once, what follows, and how it compares with the others."""

    takes: tuple[str, ...] = ()
    """The cards that it wins besides itself; none if it stays on the table."""
    counters: bool = False
    darba: bool = False
    missa: bool = False
    points: int = 0
    outlook: Outlook | None = None
    behind: float = 0.0
    """The points that it loses against the best card, for which `flaw` is the reason."""
    flaw: Flaw | None = None
    rival: str | None = None
    """The next card that is worse. Failing that, for a best card, another that is as good."""
    rival_flaw: Flaw | None = None
    """Why the rival is worse, if it is."""


class _Prospect(NamedTuple):
    """The parts of one rank's value, in points."""

    rank: Rank
    value: float
    round_end: float
    now: float
    wins_leg: bool
    threats: dict[Flaw, float]
    """What the next seat can expect from its reply, by kind."""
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
    prospects = {
        rank: _prospect(knowledge, search, rank, value, value - before_end[rank])
        for rank, value in values.items()
    }
    captures = dict(zip(knowledge.hand, knowledge.notes.captures, strict=True))
    cards = sorted(knowledge.hand, key=lambda card: -values[RANK_OF[card]])
    ranked = {card: prospects[RANK_OF[card]] for card in cards}
    best, appraised = ranked[cards[0]], []
    for card, own in ranked.items():
        does, flaw = captures[card], _flaw(own, best)
        worse = [other for other in cards if _flaw(ranked[other], own)]
        equal = [] if flaw else [other for other in cards if other != card]
        rival = next(iter(worse or equal), None)
        why = Why(
            *(does.takes, does.counters, does.darba, does.missa, does.points),
            outlook=_outlook(knowledge, search, own),
            behind=round(best.value - own.value, 2) if flaw else 0.0,
            flaw=flaw,
            rival=None if rival is None else NAMES[rival],
            rival_flaw=None if rival is None else _flaw(ranked[rival], own),
        )
        appraised.append((card, own.value, why))
    return appraised


def _prospect(
    knowledge: RondaKnowledge, search: Search, rank: Rank, value: float, round_end: float
) -> _Prospect:
    simulator, seat = search.simulator, knowledge.seat
    position = simulator.position(knowledge.board)
    to_play = sum(knowledge.board.hand_sizes)
    outcome = simulator.play(position, rank, to_play == 1 and not knowledge.board.stock_size)
    after, total = outcome[0], fsum(search.guesses.values())
    scores, won = search.scored(knowledge.scores, seat, outcome, ends_deal=to_play == 1)
    threats: dict[Flaw, float] = {}
    baits = False
    for reply, alike in search.replies_to(rank).items():
        answer, chance = simulator.play(after, reply), fsum(alike.values()) / total
        kind, cost = _threat(answer, reply == after[1]), simulator.swing(answer)
        if lost := search.scored(scores, seat + 1, answer, ends_deal=to_play == 2)[1]:
            kind, cost = Flaw.RISKS_LEG, cost - lost
        threats[kind] = threats.get(kind, 0.0) + chance * cost
        if reply == rank and not outcome[1] and answer[0][2]:
            baits = _can_counter(knowledge, rank, alike)
    now = simulator.swing(outcome)
    return _Prospect(rank, value, round_end, now, won > 0 and value > now, threats, baits)


def _threat(answer: Outcome, darba: bool) -> Flaw:
    _, _, points, lost_cards, _ = answer
    if lost_cards:
        return Flaw.RISKS_COUNTER
    if points:
        return Flaw.RISKS_DARBA if darba else Flaw.RISKS_MISSA
    return Flaw.LEAVES_MORE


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


def _outlook(knowledge: RondaKnowledge, search: Search, card: _Prospect) -> Outlook | None:
    if card.wins_leg:
        return Outlook.WINS_LEG
    if card.now or sum(knowledge.board.hand_sizes) == 1:
        return None
    if card.baits:
        return Outlook.BAITS_DARBA
    if ranks_of(knowledge.hand).count(card.rank) > 1:
        return Outlook.LAYS_PAIR
    if knowledge.rules.darba and not search.reading.unseen[card.rank]:
        return Outlook.ALL_GONE
    matched = any(card.rank in hand for hand, weight in search.reading.odds[0].items() if weight)
    return None if matched else Outlook.NO_MATCH


def _flaw(card: _Prospect, better: _Prospect) -> Flaw | None:
    loss = better.value - card.value
    if loss < _NOTICEABLE:
        return None
    if better.wins_leg and not card.wins_leg:
        return Flaw.MISSES_CAPTURE
    if better.round_end - card.round_end > loss / 2:
        return Flaw.LOSES_LAST_CAPTURE
    now, reply = better.now - card.now, card.threat - better.threat
    later = loss - now - reply
    if now >= max(reply, later):
        return Flaw.MISSES_CAPTURE
    if reply >= later or (reply > loss / 4 and not card.now):
        return max(card.threats, key=lambda kind: card.threats[kind] - better.threats.get(kind, 0))
    if now > 0:  # The better card may take the very cards that this one would wait for.
        return Flaw.MISSES_CAPTURE
    return Flaw.SPENDS_CAPTURE if card.now else Flaw.SPENDS_CARD
