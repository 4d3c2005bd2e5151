"""Tells a match in plain English, for support staff."""

from collections.abc import Callable

import ronda_engine as engine
from ronda_engine import Refusal, Step
from ronda_service.narration.sentences import sentence
from ronda_service.narration.words import counted, listed, named, quoted


class Story:
    """Gives `say` one line at a time. With `private` it tells every seat's secrets too."""

    def __init__(self, first: Step, say: Callable[[str], None], *, private: bool) -> None:
        self.match = first.match
        self._say = say
        self._tells_private = private
        self._side = "team" if len(engine.scores(self.match)) < self.match.seat_count else "seat"
        self._terms()
        say("")
        say("Start")
        self._events(first)
        if any(engine.scores(self.match)):
            say(f"  {self._scores()}")

    def add(self, seat: int, step: Step) -> None:
        """Tells what an accepted move caused."""
        table, scores = self._table(), self._scores()
        self._say(f"Move {self.match.revision}")
        self.match = step.match
        self._events(step)
        if not step.events.public:
            self._say(f"  Seat {seat} repeats a move, which changes nothing.")
        if self._table() != table:
            self._say(f"  Table: {' '.join(self._table()) or 'empty'}")
        if self._scores() != scores:
            self._say(f"  {self._scores()}")

    def refuse(self, seat: int, sent: object, refusal: Refusal, *, later: int) -> None:
        """Tells why a move was refused, and what the seat held."""
        self._say(f"Move {self.match.revision}, by seat {seat}, is REFUSED")
        self._private(seat, f"Sends {quoted(sent)}")
        # Even a reason can tell of a hand, as NOTHING_TO_DECLARE does.
        self._private(seat, f"Is told {refusal}")
        seats = engine.view(self.match).seats
        if 0 <= seat < len(seats) and seats[seat].hand:
            self._private(seat, f"Holds {listed(seats[seat].hand)}.")
        if later:
            self._say(f"  The record has {counted(later, 'more move')}, not tried.")

    def end(self) -> None:
        self._say("")
        moves = counted(self.match.revision, "move")
        if awaited := engine.awaiting(self.match):
            self._say(f"After {moves} the match is not over: it awaits {named('seat', awaited)}.")
        else:
            self._say(f"The match ended after {moves}.")
        self._say(self._scores())

    def _terms(self) -> None:
        match, public, say = self.match, engine.view(self.match).public, self._say
        say(f"{engine.RULESETS[match.ruleset].title} ({match.ruleset}), {match.seat_count} seats")
        if self._side == "team":
            count = len(public.scores)
            teams = [named("seat", range(team, match.seat_count, count)) for team in range(count)]
            say("Teams: " + "; ".join(f"team {team} is {who}" for team, who in enumerate(teams)))
        say("Options: " + ", ".join(f"{name}={value}" for name, value in public.options.items()))
        if self._tells_private:
            say(f"Seed: {quoted(match.seed)}")
        say(f"Commitment: {public.seed_commitment}")

    def _events(self, step: Step) -> None:
        for index, event in enumerate(step.events.public):
            self._say(f"  {sentence(event, self._side)}")
            for told in step.events.private:
                if told.follows == index:
                    self._private(told.seat, sentence(told.secret, self._side))

    def _private(self, seat: int, text: str) -> None:
        if self._tells_private:
            self._say(f"  [private to seat {seat}] {text}")

    def _table(self) -> tuple[str, ...]:
        return getattr(self.match.game.board(self.match.state), "table", ())

    def _scores(self) -> str:
        scores = enumerate(engine.scores(self.match))
        return "Scores: " + ", ".join(f"{self._side} {side} has {n}" for side, n in scores)
