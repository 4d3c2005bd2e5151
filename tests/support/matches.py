"""Matches set up from text. Suits never matter, so "5 5 7" is two fives and a seven."""

from itertools import zip_longest

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.core.cards import SPANISH, in_order, names
from ronda_engine.core.events import Scored


def rank(card):
    return card.partition("-")[0]


def ranks(cards):
    return " ".join(map(rank, cards))


def pick(cards, text):
    """One of `cards` for each rank in `text`, none twice."""
    left, picked = list(cards), []
    for wanted in text.split():
        found = [card for card in left if rank(card) == wanted]
        assert found, f"no {wanted} is left in {ranks(cards)}"
        left.remove(found[0])
        picked.append(found[0])
    return tuple(picked)


class Box:
    """A pack from which cards are taken by rank."""

    def __init__(self, pack):
        self.pack = pack
        # Suit by suit, so that cards which a test does not name seldom make a set.
        self.left = sorted(pack.cards, key=lambda card: card % 4)

    def take(self, text):
        cards = bytes(self.pack.by_name[name] for name in pick(names(self.left), text))
        self.left = [card for card in self.left if card not in cards]
        return cards

    def any(self, count=None):
        cards = bytes(self.left[:count])
        del self.left[: len(cards)]
        return cards


class Sitting:
    """A match in progress, seen through its views."""

    def __init__(self, ruleset, seats=None, *, seed="tea", setup=None, **options):
        options = {name.replace("_", "-"): value for name, value in options.items()}
        self.match, self.events = engine.start(
            ruleset, seed=seed, seat_count=seats, options=options, setup=setup or engine.Setup()
        )

    def arrange(self, **fields):
        """Jumps to a position in the middle of play."""
        self.match = replace(self.match, state=replace(self.match.state, **fields))
        self.events = engine.Events()
        return self

    def send(self, seat, move):
        self.match, self.events = engine.play(self.match, seat, move)
        return self

    def refusal(self, seat, move, **guards):
        with pytest.raises(engine.Refusal) as caught:
            engine.play(self.match, seat, move, **guards)
        return caught.value

    @property
    def view(self):
        return engine.view(self.match, self.events)

    @property
    def board(self):
        return self.view.public.board

    @property
    def table(self):
        return ranks(self.board.table)

    @property
    def scores(self):
        return list(self.view.public.scores)

    @property
    def awaiting(self):
        return list(self.view.public.awaiting)

    @property
    def turn(self):
        (seat,) = self.awaiting
        return seat

    @property
    def outcome(self):
        """Winners, losers and the reason, or None while play goes on."""
        result = self.view.public.result
        return result and (list(result.winners), list(result.losers), _words(result.reason))

    @property
    def told(self):
        """The kinds of the last move's public events, without the changes of score."""
        kinds = [type(event) for event in self.events.public]
        return " ".join(kind.__name__ for kind in kinds if kind is not Scored)

    @property
    def points(self):
        """The last move's changes of score, such as "side 1 +5 khamsa"."""
        return [
            f"side {one.side} {one.points:+} {_words(one.reason)}" for one in self.all("Scored")
        ]

    def all(self, kind):
        return [event for event in self.events.public if type(event).__name__ == kind]

    def event(self, kind):
        (event,) = self.all(kind)
        return event

    def seat(self, seat):
        return self.view.seats[seat]

    def hand(self, seat):
        return ranks(self.seat(seat).hand)

    def cards(self, seat, text):
        return pick(self.seat(seat).hand, text)

    def secrets(self, seat):
        """What the last move told this seat alone, such as "CardsReceived 5 7"."""
        return [
            f"{type(event.secret).__name__} {ranks(event.secret.cards)}"
            for event in self.seat(seat).events
        ]


def _words(reason):
    return reason.name.lower().replace("_", " ")


class Ronda(Sitting):
    """Seat 0 is to play, and the last seat deals, unless a test says otherwise."""

    @classmethod
    def dealt(cls, ruleset, hands, table="", *, then=(), scores=(), dealer=None, **options):
        """A real first deal. `hands` start with the leader's; `then` is the second deal."""
        box = Box(SPANISH)
        deck = b"".join(box.take(text) for text in (*hands, table, *then)) + box.any()
        setup = engine.Setup(dealer, scores, names(deck))
        return cls(ruleset, len(hands), setup=setup, **options)

    @classmethod
    def at(cls, ruleset, hands, table="", *, piles=None, then=(), scores=None, turn=0, **options):
        """The middle of a deal. Giving the sizes of the `piles` makes it a round's last."""
        sitting, box = cls(ruleset, len(hands), **options), Box(SPANISH)
        state = sitting.match.state
        zeros = (0,) * len(state.scores)
        held, lying = tuple(map(box.take, hands)), box.take(table)
        stock = b"".join(map(box.take, then))
        won = tuple(map(box.any, piles or zeros))
        assert not (piles and box.left), f"{len(box.left)} cards are nowhere"
        if not state.rules.for_points:
            scores = map(len, won)
        return sitting.arrange(
            hands=held,
            table=lying,
            piles=won,
            stock=stock + box.any(),
            turn=turn,
            scores=tuple(scores or zeros),
            debts=(0,) * len(state.debts),
            sets=(),
            sets_waiting=False,
            ranks_shown=False,
        )

    @classmethod
    def position(
        cls, ruleset, hands, table="", *, piles=(), last=None, darba=None, scores=(), **options
    ):
        """A match started from a real position. Piles are counts, and the rest is the stock.

        `last` is the seat and rank of the last capture, and `darba` the rank just left.
        """
        box = Box(SPANISH)
        held = [engine.Holding(names(box.take(text))) for text in hands]
        lying = names(box.take(table))
        position = engine.Position(
            hands=held,
            piles=[engine.Holding(count=count) for count in piles],
            table=lying,
            last_capture=last and engine.LastCapture(*last),
            darba_card=darba and pick(lying, darba)[0],
        )
        setup = engine.Setup(scores=scores, position=position)
        return cls(ruleset, len(hands), setup=setup, **options)

    def play(self, text):
        """Makes each move for the seat on turn: a rank, or the word "declare"."""
        for word in text.split():
            seat = self.turn
            move = engine.Declare() if word == "declare" else engine.Play(*self.cards(seat, word))
            self.send(seat, move)
        return self

    @property
    def piles(self):
        return list(self.board.pile_sizes)


def holding(sitting, hands, *, sort=True):
    """The hands as cards, and the box with all the others."""
    box = Box(sitting.match.game.pack(sitting.match.state.rules))
    held = tuple(map(box.take, hands))
    return tuple(map(in_order, held)) if sort else held, box


def dealing_singly(pack, hands):
    """The deck that gives these hands, dealt one at a time from seat 0. Other cards fill in."""
    box = Box(pack)
    laps = list(zip_longest(*map(box.take, hands)))
    top = b"".join(box.any(1) if card is None else bytes([card]) for lap in laps for card in lap)
    return names(top + box.any())
