"""AdvanceMatch. A person's move is judged at once; bots that search, and long runs, are queued."""

from time import perf_counter, time
from typing import Final, NamedTuple

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1 import service_pb2 as pb
from ronda_api import replies, requests
from ronda_api.context import Context, explained
from ronda_api.errors import RETRY_AFTER_SECONDS, malformed
from ronda_api.later import QUICK_STEPS, Later, Queue
from ronda_api.replies import Reply
from ronda_engine.bots.levels import level_name
from ronda_engine.control import instant, terms_of
from ronda_engine.running import MOST_STEPS, Run, check_move
from ronda_narration import Audience

_LENGTHS: Final = ("turn_seconds", "bot_seconds", "leave_seconds")


def advance_match(context: Context, request: pb.AdvanceMatchRequest) -> Reply | Later:
    has = request.HasField
    audience = requests.audience(request)
    if audience is None and has("start"):
        audience = requests.audience(request.start)
    seat = request.seat if has("seat") else None
    seen = request.seen_revision if has("seen_revision") else None
    now = request.now if has("now") else round(time(), 3)
    match = move = None
    try:
        if has("start") == bool(request.state):
            raise malformed("give either start or state")
        if has("start") and (has("seat") or has("move")):
            raise malformed("start takes no seat or move beside it; send them with the state")
        move = requests.move_of(request.move) if has("move") else None
        check_move(seat, move, seen)
        instant(now)
        control = _control(request.control) if has("control") else None
        if has("start"):
            run = Run(requests.nested_start(request.start), now, control)
        else:
            match = context.open(request.state).match
            run = Run(match, now, control, seat, move, seen)
    except engine.Refusal as refusal:
        explained(refusal, match, audience, seat, move)
        raise
    return _Call(run, match, request.state, audience).begin(context)


def _control(given: pb.Control) -> engine.Control:
    lengths = {name: getattr(given, name) for name in _LENGTHS if given.HasField(name)}
    control = engine.Control(requests.levels(given.bots, "control.bots"), **lengths)
    terms_of(control)  # A fault of form is reported before any of the state.
    return control


class _Call(NamedTuple):
    run: Run
    sent: engine.Match | None
    state: str
    audience: Audience | None

    def begin(self, context: Context) -> Reply | Later:
        run = self.run
        thinking = {level for level in set(run.levels.values()) if engine.thinks(run.match, level)}
        while due := run.bots_due():
            if run.bot_steps == QUICK_STEPS or not thinking.isdisjoint(due.values()):
                queue, moves = (Queue.BOTS, 1) if thinking else (Queue.BATCHES, MOST_STEPS)
                return Later(
                    queue, self.complete, moves, lambda: self._reply(context, RETRY_AFTER_SECONDS)
                )
            self._play_bot(context)
        return self._reply(context)

    def complete(self, context: Context) -> Reply:
        while self.run.bots_due():
            self._play_bot(context)
        return self._reply(context)

    def _play_bot(self, context: Context) -> None:
        began = perf_counter()
        if level := self.run.play_bot():
            context.tally.thought(level_name(level), perf_counter() - began)

    def _reply(self, context: Context, pause: float = 0) -> Reply:
        run, tally = self.run, context.tally
        match, steps, wake_at, clock = run.finish(pause)
        told: list[Reply] = []
        for seat, move, view in steps:
            (tally.started if move is None else tally.moved)(view.public)
            if self.audience is not None:
                view = narration.narrate(view, match.state.rules, self.audience)
            step: Reply = {} if move is None else {"seat": seat, "move": replies.arm(move)}
            step["update"] = replies.shown(view)
            told.append(step)
        if run.lateness is not None:
            tally.woken(match.ruleset, run.lateness, run.absences)
        state = self.state if not steps and match == self.sent else context.sealer.seal(match)
        reply: Reply = {"state": state, "steps": told, "clock": clock}
        return reply if wake_at is None else reply | {"wakeAt": wake_at}
