"""The calls to computer players. Only real thinking leaves the event loop for a queue."""

from itertools import islice
from time import perf_counter

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1 import service_pb2 as pb
from ronda_api import replies, requests
from ronda_api.context import Context, NeedsThinking, counted, explaining
from ronda_api.errors import MAX_BOT_MOVES, malformed
from ronda_api.replies import Reply
from ronda_engine import advice, hints
from ronda_engine.setups import check_seed
from ronda_narration import Audience
from ronda_service.telemetry import metrics


def suggest_move(context: Context, request: pb.SuggestMoveRequest) -> Reply:
    state, seat = requests.required_text(request.state, "state"), request.seat
    requests.require(request, "seat")
    level, audience = advice.read_level(request.level), requests.audience(request)
    check_seed(request.seed)
    opened = context.peek(state)
    match = opened.match
    if not context.may_think and advice.thinks(match, "hard" if request.explain else level):
        raise NeedsThinking
    counted(opened)
    began = perf_counter()
    with explaining(match, audience, seat):
        move = engine.suggest(match, seat, level=level, seed=request.seed)
    metrics.BOT_SECONDS[level].observe(perf_counter() - began)
    reply: Reply = {"move": replies.arm(move)}
    # Not even an empty list otherwise: callers pass the whole reply on to ApplyMove.
    if request.explain:
        found = hints.candidates(match, seat, seed=request.seed)
        reply["candidates"] = [_candidate(one, audience, seat) for one in found]
    return reply


def play_bots(context: Context, request: pb.PlayBotsRequest) -> Reply:
    state = requests.required_text(request.state, "state")
    levels, audience = _levels(request), requests.audience(request)
    most = request.max_moves if request.HasField("max_moves") else MAX_BOT_MOVES
    if not 1 <= most <= MAX_BOT_MOVES:
        raise malformed(f"maxMoves must be from 1 to {MAX_BOT_MOVES}")
    check_seed(request.seed)
    opened = context.peek(state)
    if not context.may_think and _may_need_thinking(opened.match, levels):
        raise NeedsThinking
    with explaining(counted(opened).match):
        played = advice.play_bots(opened.match, levels, seed=request.seed)
    steps, began = [], perf_counter()
    for seat, move, match, events in islice(played, most):
        metrics.BOT_SECONDS[levels.get(seat, "medium")].observe(perf_counter() - began)
        update = context.moved(match, events, audience)
        steps.append({"seat": seat, "move": replies.arm(move), "update": update})
        began = perf_counter()
    return {"steps": steps}


def _levels(request: pb.PlayBotsRequest) -> dict[int, str]:
    requests.require_few(request.bots, "bots")
    levels: dict[int, str] = {}
    for index, bot in enumerate(request.bots):
        path = f"bots[{index}]."
        requests.require(bot, "seat", path)
        if bot.seat in levels:
            raise malformed(f"{path}seat repeats seat {bot.seat}; list each seat once")
        try:
            levels[bot.seat] = advice.read_level(bot.level)
        except engine.Refusal as refusal:
            raise malformed(path + refusal.detail) from None
    return levels


def _may_need_thinking(match: engine.Match, levels: dict[int, str]) -> bool:
    """Not when only people are awaited: every caller's last call finds it so."""
    if not any(advice.thinks(match, level) for level in set(levels.values())):
        return False
    return not {*levels, *engine.seats_left(match)}.isdisjoint(engine.awaiting(match))


def _candidate(candidate: hints.Candidate, audience: Audience | None, seat: int) -> Reply:
    reply: Reply = {"move": replies.arm(candidate.move), "value": candidate.value}
    if audience is not None:
        reply["text"] = narration.candidate_text(candidate, audience, seat)
    return reply
