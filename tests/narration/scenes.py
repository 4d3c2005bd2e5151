"""A match from a position, played and told in a few words."""

import ronda_engine as engine
from ronda_narration import Audience, narrate

PLAYERS = [("Amal", ""), ("Badr", ""), ("Fes", ""), ("Dina", "")]


def holding(cards):
    """From card names, or from a count of unnamed cards."""
    return engine.Holding((), cards) if isinstance(cards, int) else engine.Holding(cards.split())


class Scene:
    def __init__(self, ruleset, *hands, options=None, scores=(), piles=(), table="", **position):
        position = engine.Position(
            hands=[holding(hand) for hand in hands],
            piles=[holding(pile) for pile in piles],
            table=table.split(),
            **position,
        )
        setup = engine.Setup(scores=scores, position=position)
        self.step = engine.start(
            ruleset, seed="tea", seat_count=len(hands), options=options, setup=setup
        )

    def move(self, seat, move):
        self.step = engine.play(self.step.match, seat, move)
        return self

    def play(self, cards):
        for card in cards.split():
            self.move(engine.awaiting(self.step.match)[0], engine.Play(card))
        return self

    def lines(self, seat=None, language="en"):
        view = self._told(engine.view(*self.step), language)
        return [line.text for line in (view.public if seat is None else view.seats[seat]).lines]

    def story(self, seat=None):
        """The lines that repeat no other."""
        view = self._told(engine.view(*self.step), "en")
        reader = view.public if seat is None else view.seats[seat]
        return [line.text for line in reader.lines if not line.repeats]

    def captions(self):
        return [seat.caption for seat in self._told(engine.view(*self.step), "en").seats]

    def prompts(self, language="en"):
        """From a view without events, as after a reload."""
        return [seat.prompt for seat in self._told(engine.view(self.step.match), language).seats]

    def _told(self, view, language):
        return narrate(view, self.step.match.state.rules, Audience(language, PLAYERS))
