"""Plays computer players against each other and counts the wins."""

import math
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import ronda_engine as engine
from ronda_engine.advice import knowledge_of
from ronda_engine.bots import PLAYERS
from ronda_engine.bots.luck import Luck
from ronda_engine.core.chance import commitment
from ronda_engine.core.game import best_sides

STALEMATE = 2000
"""A habit can hold a match up for ever. After so many moves with no score, the best scores win."""
_Z = 1.959964  # 95% of a normal distribution lies within this many deviations.


class Terms(NamedTuple):
    ruleset: str
    seat_count: int | None
    options: Mapping[str, str]
    seed: str

    def deal(self, number: int) -> engine.Match:
        # Hashed, so that a seed of full length still leaves room for the number.
        seed = commitment(f"{self.seed}:{number}")
        return engine.start(
            self.ruleset, seed=seed, seat_count=self.seat_count, options=self.options
        ).match


@dataclass
class Contest:
    """`player` takes one side and `opponent` all the others."""

    player: str
    opponent: str
    matches: int = 0
    wins: float = 0.0
    """A win shared by several sides counts as its share."""
    moves: int = 0
    think_seconds: list[float] = field(default_factory=list)
    """The CPU time of each of `player`'s moves."""

    def play(self, terms: Terms, deals: int) -> Iterator[None]:
        """Plays each deal once from every side, pausing after each match."""
        for number in range(deals):
            dealt = terms.deal(number)
            for side in range(len(engine.scores(dealt))):
                self._play_match(dealt, side, commitment(f"{terms.seed}:{number}:{side}"))
                yield

    def _play_match(self, match: engine.Match, side: int, seed: str) -> None:
        sides, luck = len(engine.scores(match)), Luck(seed, "who is quickest")
        seats = range(match.seat_count)
        players = [self.player if seat % sides == side else self.opponent for seat in seats]
        computer = PLAYERS[match.game.name]
        people = [seat for seat in seats if players[seat] in computer.habits]
        move, scores, last_score = None, engine.scores(match), 0
        while (ended := engine.ending(match)) is None:
            if scores != engine.scores(match):
                scores, last_score = engine.scores(match), match.revision
            if people and match.revision - last_score >= STALEMATE:
                break
            if isinstance(move, computer.gestures) and people:
                seat = luck.pick(people)  # `play_bots` too lets a person answer a gesture first.
            else:
                # Without turns, every seat is as quick as any other, even one that has passed.
                seat = luck.pick(seats if match.game.turnless else engine.awaiting(match))
            started = time.process_time()
            move = _ask(players[seat], match, seat, seed)
            if seat % sides == side:
                self.think_seconds.append(time.process_time() - started)
            match = engine.play(match, seat, move).match
        self.matches += 1
        self.moves += match.revision
        winners = ended.winners if ended else best_sides(scores)
        self.wins += (side in winners) / len(winners)


def interval(wins: float, matches: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    spread = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
    middle, scale = wins + _Z**2 / 2, matches + _Z**2
    return max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0)


def _ask(player: str, match: engine.Match, seat: int, seed: str) -> engine.Move:
    if habit := PLAYERS[match.game.name].habits.get(player):
        return habit(knowledge_of(match, seat), Luck(seed, (match.revision, seat)))
    return engine.suggest(match, seat, level=player, seed=seed)
