"""How each level chooses its card. The lower ones make a person's mistakes."""

from collections.abc import Mapping
from typing import NamedTuple

from ronda_engine.bots.luck import Luck
from ronda_engine.bots.ronda.glance import prospects
from ronda_engine.bots.ronda.reading import RondaKnowledge
from ronda_engine.bots.ronda.search import Search
from ronda_engine.bots.ronda.simulator import Simulator
from ronda_engine.core.cards import RANK_OF, Card, Rank


class Style(NamedTuple):
    """With none of these, a player takes the most that it can at once."""

    rash: float = 0.0
    """How often it plays into the next seat's hands. It still captures if it can."""
    memory: float | None = None
    """If it weighs the next seat's reply, the share of the played cards that it remembers."""
    searches: float = 0.0
    """How often it reads the other hands and plays out the deal."""


STYLES = {
    1: Style(rash=1.0),
    2: Style(rash=0.75),
    3: Style(rash=0.5),
    4: Style(rash=0.25),
    5: Style(),
    6: Style(memory=0.3),
    7: Style(memory=0.8),
    8: Style(memory=1.0),
    9: Style(memory=1.0, searches=0.5),
    10: Style(searches=1.0),
}
"""By level. At two seats each wins about three matches in five against the one below."""


def best_card(knowledge: RondaKnowledge, simulator: Simulator, style: Style, luck: Luck) -> Card:
    worth: Mapping[Rank, float] | tuple[int, ...]
    if not any(style):
        worth = simulator.gains(simulator.position(knowledge.board))
        gains = [worth[RANK_OF[card]] for card in knowledge.hand]
        # Luck is costly to seed, so it is drawn only for a tie.
        tied = gains.count(max(gains)) > 1
        cards = luck.shuffled(knowledge.hand) if tied else list(knowledge.hand)
        return max(cards, key=lambda card: worth[RANK_OF[card]])
    cards = luck.shuffled(knowledge.hand)
    if luck.chance(style.searches):
        worth = Search(knowledge, luck).values()
    elif style.memory is not None:
        worth = prospects(knowledge, simulator, luck, style.memory)
    else:
        worth = simulator.gains(simulator.position(knowledge.board))
        if luck.chance(style.rash):
            capturing = [card for card in cards if worth[RANK_OF[card]]]
            outcome = prospects(knowledge, simulator, luck)
            return min(capturing or cards, key=lambda card: outcome[RANK_OF[card]])
    return max(cards, key=lambda card: worth[RANK_OF[card]])
