"""What every call is given: the way from a state to a match, and back to an Update."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import ronda_engine as engine
import ronda_narration as narration
from ronda_api import replies, requests
from ronda_api.replies import Reply
from ronda_api.states import Opened, Sealer
from ronda_engine.core.errors import Sentence
from ronda_narration import Audience


class Tally:
    """Hears what the calls have done. This one keeps nothing, and a server's counts."""

    def opened(self, opened: Opened, /) -> None: ...
    def started(self, public: engine.PublicView, /) -> None: ...
    def moved(self, public: engine.PublicView, /) -> None: ...
    def thought(self, level: str, seconds: float, /) -> None: ...
    def woken(self, ruleset: str, seconds_late: float, absences: int, /) -> None: ...


class Context(NamedTuple):
    sealer: Sealer
    inspect: bool
    """Whether InspectMatch is allowed."""
    tally: Tally
    report: Callable[[Exception], engine.Refusal]
    """Notes an error that does not end the call, and gives it as the caller may see it."""

    def open(self, state: str) -> Opened:
        opened = self.sealer.open(requests.required_text(state, "state"))
        self.tally.opened(opened)
        return opened

    def update(self, match: engine.Match, view: engine.View, audience: Audience | None) -> Reply:
        if audience is not None:
            view = narration.narrate(view, match.state.rules, audience)
        return replies.update(self.sealer.seal(match), view)

    def moved(self, match: engine.Match, events: engine.Events, audience: Audience | None) -> Reply:
        """The Update of an accepted move, which is counted."""
        view = engine.view(match, events, terms=False, hide=False)
        self.tally.moved(view.public)
        return self.update(match, view, audience)


def explained(
    refusal: engine.Refusal,
    match: engine.Match | None,
    audience: Audience | None = None,
    seat: int | None = None,
    move: engine.Move | None = None,
) -> engine.Refusal:
    """Adds what is known of the match, and a sentence if the caller asked for words."""
    refusal.ruleset = match.ruleset if match else None
    if audience is not None:
        public = engine.view(match).public if match else None
        said = narration.refusal_message(refusal.reason, audience, seat, move, public)
        refusal.sentence = Sentence(*said)
    return refusal


@contextmanager
def explaining(
    match: engine.Match, audience: Audience | None = None, seat: int | None = None
) -> Iterator[None]:
    try:
        yield
    except engine.Refusal as refusal:
        explained(refusal, match, audience, seat)
        raise
