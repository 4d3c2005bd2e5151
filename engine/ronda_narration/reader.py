"""One reader of a match, and the ways to speak to it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias, TypeVar

from ronda_engine import Event, PublicView, SeatView
from ronda_narration.cards import CardNames
from ronda_narration.language import Language, Text, _

EventT = TypeVar("EventT", bound=Event)


class Reader:
    """A seat or a spectator. It holds that reader's view and no other, so no text can leak."""

    __slots__ = ("cards", "language", "names", "public", "ranks", "rules", "seat", "side")

    def __init__(
        self,
        language: Language,
        names: Sequence[str],
        card_names: CardNames,
        public: PublicView,
        rules: Any,
        own: SeatView | None = None,
    ) -> None:
        self.language = language
        self.names = names
        self.cards, self.ranks = card_names
        self.public = public
        self.rules = rules
        self.seat = None if own is None else own.seat
        self.side = None if own is None else own.side

    def say(self, text: Text, /, **values: Any) -> str:
        return self.language.fill(text, values)

    def about(self, seat: int, you: Text, other: Text, /, **values: Any) -> str:
        """A sentence about one seat, which is `{name}` to the others."""
        values["name"] = self.names[seat]
        return self.language.fill(you if seat == self.seat else other, values)

    def between(
        self, seat: int, other: int, by_you: Text, to_you: Text, others: Text, /, **values: Any
    ) -> str:
        """A sentence about what `{name}` does to `{other}`."""
        values["name"], values["other"] = self.names[seat], self.names[other]
        text = by_you if seat == self.seat else to_you if other == self.seat else others
        return self.language.fill(text, values)

    def about_sides(self, sides: Sequence[int], you: Text, others: Text, /, **values: Any) -> str:
        """A sentence whose subject is one or more sides. Its verb agrees with their players."""
        if self.side in sides:
            return self.language.fill(you, values)
        players = self.players_of(sides)
        return self.say(others, name=self.language.listed(players), count=len(players), **values)

    def for_side(self, side: int, you: Text, other: Text, /, **values: Any) -> str:
        """A sentence in which something goes to a side, which is `{name}` unless it is "you"."""
        if side == self.side and len(self.names) == len(self.public.scores):
            return self.language.fill(you, values)
        return self.say(other, name=self.side_name(side), **values)

    def side_name(self, side: int) -> str:
        if side == self.side:
            # Translators: stands for {name} after "for", never at the start of a sentence.
            return self.say(_("your team"))
        return self.language.listed(self.names[side :: len(self.public.scores)])

    def players_of(self, sides: Iterable[int]) -> list[str]:
        return [name for side in sides for name in self.names[side :: len(self.public.scores)]]

    def tally(self, counts: Sequence[int]) -> str:
        """A number for each side, as a list."""
        you, other = _("{number} for you"), _("{number} for {name}")
        return self.language.joined(
            [self.for_side(side, you, other, number=count) for side, count in enumerate(counts)]
        )

    def card_list(self, cards: Iterable[str]) -> str:
        return self.language.listed([self.cards[card] for card in cards])

    def rank_list(self, cards: Iterable[str]) -> str:
        """Shorter than `card_list`, for a small screen. Suits never count in play."""
        return self.language.listed([self.rank_of(card) for card in cards])

    def rank_of(self, card: str) -> str:
        return self.ranks[card.partition("-")[0]]

    def last(self, kind: type[EventT], before: Event | None = None) -> EventT | None:
        """The latest event of a kind in this update, or the latest before a given one."""
        found = None
        for event in self.public.events:
            if event is before:
                break
            if isinstance(event, kind):
                found = event
        return found

    def cause(self, kind: type[EventT], of: Event) -> EventT:
        """The event that another follows from."""
        found = self.last(kind, of)
        assert found is not None, f"{type(of).__name__} always follows {kind.__name__}"
        return found


Teller: TypeAlias = Callable[[Reader, Any], str]
"""Puts one event into words."""
