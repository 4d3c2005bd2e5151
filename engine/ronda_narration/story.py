"""A whole match as support staff read it: the spectators' lines, and what each seat learned."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import ronda_engine as engine
from ronda_engine import Move, Refusal, Step
from ronda_engine.core.events import CardsReceived
from ronda_engine.hints import Decision, total_loss
from ronda_narration.audience import Audience
from ronda_narration.common import MOST_CARDS_NAMED, line
from ronda_narration.hints import decimal, decision_text
from ronda_narration.language import Text, _, plural
from ronda_narration.lines import reader_of
from ronda_narration.reader import Reader
from ronda_narration.refusals import refusal_message
from ronda_narration.rulesets import describe


class Story:
    """Gives `write` one line at a time, all in one language. `private` adds the seats' secrets."""

    def __init__(
        self, first: Step, audience: Audience, write: Callable[[str], None], *, private: bool
    ) -> None:
        self.match = first.match
        self._write = write
        self._tells_private = private
        self._language = audience.language_for(None)
        self._names = [_printable(name) for name, _tag in audience.players]
        self._audience = Audience(
            audience.language, [(self._name(seat), "") for seat in range(self.match.seat_count)]
        )
        self._look(first)
        self._terms()
        write("")
        write(self._say(_("Start")))
        self._events()
        if any(self._view.public.scores):
            write(f"  {self._scores()}")

    def add(self, seat: int, step: Step) -> None:
        """Tells what an accepted move caused."""
        table, scores = self._table(), self._view.public.scores
        self._write(self._say(_("Move {number}"), number=self.match.revision))
        self._look(step)
        self._events()
        if not step.events.public:
            text = _("{name} repeats a move, which changes nothing.")
            self._write(f"  {self._say(text, name=self._reader.names[seat])}")
        if (cards := self._table()) != table:
            text = _("Table: {cards}.") if cards else _("The table is empty.")
            self._write(f"  {self._say(text, cards=cards and self._reader.card_list(cards))}")
        if self._view.public.scores != scores:
            self._write(f"  {self._scores()}")

    def judge(self, seat: int, decision: Decision) -> None:
        text = decision_text(decision, self._audience, seat)
        marked = self._say(_("[review of seat {seat}] {text}"), seat=seat, text=text)
        self._write(f"  {marked}")

    def refuse(self, seat: int, move: Move, sent: object, refusal: Refusal, *, later: int) -> None:
        """Tells why a move was refused, and what the seat held."""
        heading = _("Move {number}, by seat {seat}, is REFUSED")
        self._write(self._say(heading, number=self.match.revision, seat=seat))
        view = engine.view(self.match)
        message = refusal_message(refusal.reason, self._audience, seat, move, view.public)
        self._private(seat, self._say(_("You send {move}"), move=_quoted(sent)))
        # Even a reason can tell of a hand, as NOTHING_TO_DECLARE does.
        self._private(seat, message.text)
        self._private(seat, str(refusal))
        if 0 <= seat < len(view.seats) and (hand := view.seats[seat].hand):
            self._private(
                seat, self._say(_("You hold {cards}."), cards=self._reader.card_list(hand))
            )
        if later:
            text = plural(
                "The record has {count} more move, not tried.",
                "The record has {count} more moves, not tried.",
            )
            self._write(f"  {self._say(text, count=later)}")

    def end(self) -> None:
        self._write("")
        if awaited := self._view.public.awaiting:
            text = plural(
                "After {count} move the match is not over: it awaits {names}.",
                "After {count} moves the match is not over: it awaits {names}.",
            )
        else:
            text = plural(
                "The match ended after {count} move.", "The match ended after {count} moves."
            )
        names = awaited and self._language.listed([self._reader.names[seat] for seat in awaited])
        self._write(self._say(text, count=self.match.revision, names=names))
        self._write(self._scores())

    def sum_up(self, seat: int, decisions: Sequence[Decision]) -> None:
        text = _("Review of {name}. Choices: {choices}. Mistakes: {mistakes}. Points lost: {loss}.")
        self._write(
            self._say(
                text,
                name=self._reader.names[seat],
                choices=len(decisions),
                mistakes=sum(one.loss > 0 for one in decisions),
                loss=decimal(self._language, total_loss(decisions)),
            )
        )

    def _say(self, text: Text, /, **values: Any) -> str:
        return self._language.fill(text, values)

    def _name(self, seat: int) -> str:
        """Seats count from 0 here, as they do in the record."""
        given = self._names[seat] if seat < len(self._names) else ""
        return given if given.strip() else self._say(_("Seat {seat}"), seat=seat)

    def _look(self, step: Step) -> None:
        self.match = step.match
        self._view = engine.view(*step, terms=False)
        self._reader = self._reader_for(None)

    def _reader_for(self, seat: int | None) -> Reader:
        return reader_of(self._view.public, self.match.state.rules, self._audience, seat)

    def _terms(self) -> None:
        match, public, reader = self.match, engine.view(self.match).public, self._reader
        title = describe(engine.RULESETS[match.ruleset], self._language.code).title
        text = plural("{title} ({ruleset}), {count} seat", "{title} ({ruleset}), {count} seats")
        self._write(self._say(text, title=title, ruleset=match.ruleset, count=match.seat_count))
        for seat, name in enumerate(self._names[: match.seat_count]):
            if name.strip():
                self._write(self._say(_("Seat {seat}: {name}"), seat=seat, name=reader.names[seat]))
        if len(public.scores) < match.seat_count:
            for side in range(len(public.scores)):
                names = reader.side_name(side)
                self._write(self._say(_("Team {side}: {names}"), side=side, names=names))
        options = ", ".join(f"{name}={value}" for name, value in public.options.items())
        self._write(self._say(_("Options: {options}"), options=options))
        if self._tells_private:
            self._write(self._say(_("Seed: {seed}"), seed=_quoted(match.seed)))
        self._write(self._say(_("Commitment: {hash}"), hash=public.seed_commitment))

    def _events(self) -> None:
        for index, event in enumerate(self._view.public.events):
            if not self._reader.words.repeats(self._reader, event):
                self._write(f"  {line(self._reader, event)}")
            for own in self._view.seats:
                for told in own.events:
                    if told.follows == index:
                        self._private(own.seat, _in_full(self._reader_for(own.seat), told.secret))

    def _private(self, seat: int, text: str) -> None:
        if self._tells_private:
            marked = self._say(_("[private to seat {seat}] {text}"), seat=seat, text=text)
            self._write(f"  {marked}")

    def _table(self) -> tuple[str, ...]:
        return getattr(self._view.public.board, "table", ())

    def _scores(self) -> str:
        return self._say(_("Scores: {tally}."), tally=self._reader.tally(self._view.public.scores))


def _in_full(reader: Reader, secret: object) -> str:
    """A player's line sums up a long list of cards, but support needs each of them."""
    if isinstance(secret, CardsReceived) and len(secret.cards) > MOST_CARDS_NAMED:
        return reader.say(_("You receive {cards}."), cards=reader.card_list(secret.cards))
    return line(reader, secret)


def _quoted(value: object) -> str:
    return _printable(json.dumps(value, ensure_ascii=False))


def _printable(text: str) -> str:
    """A caller's text with nothing that a terminal would obey or hide."""
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in text)
