"""What every call is given: the way from a state to a match, and back to an Update."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import ronda_engine as engine
import ronda_narration as narration
from ronda_api import replies, requests
from ronda_api.errors import Explained, Sentence
from ronda_api.replies import Reply
from ronda_engine.core.events import TimedOut
from ronda_narration import Audience
from ronda_service.sealing import Keyring, Opened
from ronda_service.telemetry import metrics


class NeedsThinking(Exception):
    """The call would hold up others, so it starts again in its queue."""


@dataclass(frozen=True)
class Context:
    keyring: Keyring
    inspect: bool
    may_think: bool = False
    """True in a queue's process, where a slow call holds up no move."""

    def peek(self, state: str) -> Opened:
        """Opens a state without counting it, for a call that may yet go to its queue."""
        return self.keyring.open(requests.required_text(state, "state"))

    def open(self, state: str) -> Opened:
        return counted(self.peek(state))

    def update(self, match: engine.Match, view: engine.View, audience: Audience | None) -> Reply:
        if audience is not None:
            view = narration.narrate(view, match.state.rules, audience)
        return replies.update(self.keyring.seal(match), view)

    def moved(self, match: engine.Match, events: engine.Events, audience: Audience | None) -> Reply:
        """The Update of an accepted move, which is counted."""
        view = engine.view(match, events, terms=False)
        metrics.MOVES[match.ruleset].inc()
        if events.public and type(events.public[0]) is TimedOut:
            metrics.TIMEOUTS[match.ruleset].inc()
        count_ending(view.public)
        return self.update(match, view, audience)


def counted(opened: Opened) -> Opened:
    metrics.opened(opened.key_id, opened.format).inc()
    return opened


def count_ending(public: engine.PublicView) -> None:
    if public.result is not None:
        metrics.finished(public.ruleset, public.result.reason, public.revision)


def explained(
    refusal: engine.Refusal,
    match: engine.Match | None,
    audience: Audience | None = None,
    seat: int | None = None,
    move: engine.Move | None = None,
) -> Explained:
    """Adds what is known of the match, and a sentence if the caller asked for words."""
    sentence = None
    if audience is not None:
        public = engine.view(match).public if match else None
        sentence = Sentence(
            *narration.refusal_message(refusal.reason, audience, seat, move, public)
        )
    return Explained(refusal.reason, refusal.detail, match.ruleset if match else None, sentence)


@contextmanager
def explaining(
    match: engine.Match, audience: Audience | None = None, seat: int | None = None
) -> Iterator[None]:
    try:
        yield
    except engine.Refusal as refusal:
        raise explained(refusal, match, audience, seat) from None
