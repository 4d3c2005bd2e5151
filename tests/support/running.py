"""A match that `advance` runs, as a backend would keep it."""

import pytest
from msgspec.structs import replace

import ronda_engine as engine
from ronda_engine.control import Gesture, Terms, Timer, Times
from ronda_engine.core.moves import kind_name


class Running:
    """It starts at time 0, and goes through its packed form between calls."""

    def __init__(self, ruleset, seats=None, *, seed="tea", setup=None, options=None, **control):
        setup = setup or engine.Setup()
        self.match = engine.start(
            ruleset, seed=seed, seat_count=seats, options=options, setup=setup
        )
        self.record = []
        self.call(0, control=engine.Control(**control))

    def call(self, now, **request):
        match, self.steps, self.wake_at, self.clock = engine.advance(self.match, now, **request)
        self.match, self.now = engine.unpack(engine.pack(match)), now
        self.record += self.steps
        return self

    def wake(self, times=1, late=0):
        for _ in range(times):
            self.call(self.wake_at + late)
        return self

    def wake_until(self, condition):
        while not condition():
            self.wake()
        return self

    def move(self, now, seat, move=None):
        """By default the seat's first legal move."""
        move = move or engine.legal_moves(self.match, seat)[0]
        return self.call(now, seat=seat, move=move, seen_revision=self.match.revision)

    def is_idle(self, now, **request):
        match, steps, wake_at, clock = engine.advance(self.match, now, **request)
        return (match, steps, wake_at, clock) == (self.match, [], self.wake_at, self.clock)

    def refusal(self, now, **request):
        with pytest.raises(engine.Refusal) as caught:
            engine.advance(self.match, now, **request)
        return caught.value

    @property
    def moves(self):
        """Those of the last call, such as "0 timeout, 1 play"."""
        made = [step for step in self.steps if step.move]
        return ", ".join(f"{step.seat} {kind_name(type(step.move))}" for step in made)

    @property
    def awaiting(self):
        return engine.awaiting(self.match)

    @property
    def result(self):
        return engine.view(self.match).public.result


def widest(match):
    """With every number that time and counting add at its longest, and all but one seat away."""
    seats, last = match.seat_count, Timer(10**14, put_off=True)
    gestures = tuple(Gesture(16, last.at) for _ in match.game.gestures(match.state))
    terms, away = Terms((), 604_800_000, 60_000, 2_592_000_000), (None, *[last] * (seats - 1))
    times = Times(terms, (3,) * seats, away, last, 2**31, last.at, gestures)
    counts = ((2**16 - 1,) * seats,) * len(match.counts)
    numbers = dict.fromkeys(("revision", "wait_began", "leg_began"), 2**31)
    return replace(match, times=times, counts=counts, **numbers)
