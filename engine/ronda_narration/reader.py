"""One reader of a match, and the ways to speak to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ronda_engine import Event, PublicView
from ronda_engine.core.cards import DeckName
from ronda_narration.cards import card_names
from ronda_narration.language import Language, Text, _

if TYPE_CHECKING:
    from ronda_narration.words import GameWords

EventT = TypeVar("EventT", bound=Event)


class Voice:
    """A language, and a game's rules with the names of its cards."""

    __slots__ = ("cards", "counted", "language", "plurals", "ranks", "rules")

    def __init__(self, language: Language, rules: Any) -> None:
        self.language = language
        self.rules = rules
        french = getattr(rules, "deck", None) is DeckName.FRENCH
        self.cards, self.ranks, self.plurals, self.counted = card_names(language, french)

    def say(self, text: Text, /, **values: Any) -> str:
        return self.language.fill(text, values)

    def paragraph(self, *texts: Text | None, **values: Any) -> str:
        """Sentences in a row. None stands for one that does not apply."""
        return " ".join([self.language.fill(text, values) for text in texts if text])

    def card_list(self, cards: Iterable[str]) -> str:
        return self.language.listed([self.cards[card] for card in cards])

    def rank_list(self, cards: Iterable[str]) -> str:
        """Shorter than `card_list`, where suits do not count: "a 7 and two 1s"."""
        held = Counter(map(rank_of, cards))
        return self.language.listed([self.counted[rank][held[rank] - 1] for rank in held])


class Reader(Voice):
    """A seat or a spectator. It holds the public view and no other, so no text can leak."""

    __slots__ = ("names", "public", "seat", "side", "words")

    def __init__(
        self,
        language: Language,
        rules: Any,
        words: "GameWords",
        names: Sequence[str],
        public: PublicView,
        seat: int | None,
    ) -> None:
        super().__init__(language, rules)
        self.words = words
        self.names = names
        self.public = public
        self.seat = seat
        self.side = None if seat is None else seat % len(public.scores)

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

    def last(self, kind: type[EventT], before: Event | None = None) -> EventT | None:
        """The latest event of a kind in this update, or the latest before a given one."""
        found = None
        for event in self.public.events:
            if event is before:
                break
            if isinstance(event, kind):
                found = event
        return found

    def after(self, event: object) -> Sequence[Event]:
        """The rest of this update. Two events may be equal, so this one is found by identity."""
        events = self.public.events
        return events[[one is event for one in events].index(True) + 1 :]

    def cause(self, kind: type[EventT], of: Event) -> EventT:
        """The event that another follows from."""
        found = self.last(kind, of)
        assert found is not None, f"{type(of).__name__} always follows {kind.__name__}"
        return found


def rank_of(card: str) -> str:
    return card.partition("-")[0]


Teller: TypeAlias = Callable[[Reader, Any], str]
"""Puts an event, a board or a move into words."""
