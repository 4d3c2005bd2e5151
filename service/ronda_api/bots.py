"""The calls to computer players. Searches and long runs are queued."""

from collections.abc import Iterable, Iterator
from itertools import islice
from time import perf_counter
from typing import NamedTuple

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1 import service_pb2 as pb
from ronda_api import replies, requests
from ronda_api.context import Context, explaining
from ronda_api.errors import malformed
from ronda_api.later import QUICK_STEPS, Later, Queue
from ronda_api.limits import MAX_BOT_MOVES
from ronda_api.replies import Reply
from ronda_engine import advice, hints
from ronda_engine.bots.levels import HARD, MEDIUM, level_name, read_level
from ronda_engine.setups import check_seed
from ronda_narration import Audience


class _Question(NamedTuple):
    match: engine.Match
    seat: int
    level: int | None
    seed: str
    explain: bool
    audience: Audience | None

    def answer(self, context: Context) -> Reply:
        match, seat, level, seed, explain, audience = self
        with explaining(match, audience, seat):
            found = hints.candidates(match, seat, seed=seed) if explain else []
            if found and level is None:
                move: engine.Move = found[0].move
            else:
                began, level = perf_counter(), level or MEDIUM
                move = engine.suggest(match, seat, level=level, seed=seed)
                context.tally.thought(level_name(level), perf_counter() - began)
        if found and isinstance(move, engine.CatchSet):
            # A hint leaves the player to notice an exposed set.
            move = found[0].move
        reply: Reply = {"move": replies.arm(move)}
        # Not even an empty list otherwise: callers pass the whole reply on to ApplyMove.
        if explain:
            reply["candidates"] = [_candidate(one, audience, seat) for one in found]
        return reply


def suggest_move(context: Context, request: pb.SuggestMoveRequest) -> Reply | Later:
    state = requests.required_text(request.state, "state")
    requests.require(request, "seat")
    level = read_level(request.level) if requests.short(request.level, "level").strip() else None
    audience = requests.audience(request)
    check_seed(request.seed)
    match = context.open(state).match
    question = _Question(match, request.seat, level, request.seed, request.explain, audience)
    if advice.thinks(match, HARD if request.explain else level or MEDIUM):
        return Later(Queue.BOTS, question.answer)
    return question.answer(context)


class _Run(NamedTuple):
    match: engine.Match
    levels: dict[int, int]
    seed: str
    most: int
    audience: Audience | None

    def steps(self) -> Iterator[tuple[engine.BotStep, float]]:
        """Each with the seconds that it took."""
        with explaining(self.match):
            played = advice.play_bots(self.match, self.levels, seed=self.seed)
        began = perf_counter()
        for step in islice(played, self.most):
            yield step, perf_counter() - began
            began = perf_counter()

    def answer(
        self, context: Context, steps: Iterable[tuple[engine.BotStep, float]] | None = None
    ) -> Reply:
        told = []
        for (seat, move, match, events), seconds in self.steps() if steps is None else steps:
            context.tally.thought(level_name(self.levels.get(seat, MEDIUM)), seconds)
            update = context.moved(match, events, self.audience)
            told.append({"seat": seat, "move": replies.arm(move), "update": update})
        return {"steps": told}


def play_bots(context: Context, request: pb.PlayBotsRequest) -> Reply | Later:
    state = requests.required_text(request.state, "state")
    levels, audience = requests.levels(request.bots, "bots"), requests.audience(request)
    most = request.max_moves if request.HasField("max_moves") else MAX_BOT_MOVES
    if not 1 <= most <= MAX_BOT_MOVES:
        raise malformed(f"maxMoves must be from 1 to {MAX_BOT_MOVES}")
    check_seed(request.seed)
    run = _Run(context.open(state).match, levels, request.seed, most, audience)
    if _may_need_thinking(run.match, levels):
        return Later(Queue.BOTS, run.answer)
    steps = list(islice(run.steps(), QUICK_STEPS + 1))
    if len(steps) > QUICK_STEPS:
        # The queue starts again, since choosing these moves costs no more than sending them.
        return Later(Queue.BATCHES, run.answer, most)
    return run.answer(context, steps)


def _may_need_thinking(match: engine.Match, levels: dict[int, int]) -> bool:
    """Not when only people are awaited: every caller's last call finds it so."""
    if not any(advice.thinks(match, level) for level in set(levels.values())):
        return False
    return not {*levels, *engine.seats_left(match)}.isdisjoint(engine.awaiting(match))


def _candidate(candidate: hints.Candidate, audience: Audience | None, seat: int) -> Reply:
    reply: Reply = {"move": replies.arm(candidate.move), "value": candidate.value}
    if audience is not None:
        reply["text"] = narration.candidate_text(candidate, audience, seat)
    return reply
