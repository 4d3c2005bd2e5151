"""A backend that runs matches of any ruleset through AdvanceMatch, in process and as JSON.

Its people move, dawdle, come back and leave at random, and its wake-ups may be late.
"""

import json
import random
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import msgspec
from google.protobuf.json_format import ParseDict
from msgspec.structs import replace

import ronda_engine as engine
from ronda.v1.match_pb2 import Move
from ronda.v1.service_pb2 import StartMatchRequest
from ronda_api import calls, replies, requests
from ronda_api.context import Context, Tally
from ronda_api.routes import JSON
from ronda_engine.core.options import Choice
from ronda_engine.standings import counting
from ronda_service.sealing import Keyring
from tests.conformance.random_play import Turn, any_options, ends

MATCHES_PER_RULESET = 12
MOST_CALLS = 2000
"""A match that is not over after so many is taken never to end."""
RING = Keyring([bytes(32)])
_CONTEXT = Context(RING, False, Tally(), lambda error: error)


class Exchange(NamedTuple):
    request: dict
    reply: dict
    before: engine.Match | None
    after: engine.Match
    turns: list[Turn]
    """Its steps, played again by the referee alone."""


def ask(name, request):
    reply = calls.run(JSON, calls.CALLS[name], json.dumps(request).encode(), _CONTEXT)
    return json.loads(JSON.write(name, reply))


def move_in(holder):
    return requests.move_of(ParseDict(holder["move"], Move()))


def _exchange(request, before):
    reply = ask("AdvanceMatch", request)
    after, turns = RING.open(reply["state"]).match, []
    match = before and replace(before, times=after.times)
    for step in reply["steps"]:
        if "move" in step:
            seat, move = step["seat"], move_in(step)
            turns.append(Turn(match, seat, move, *engine.play(match, seat, move)))
        else:
            start = ParseDict(request["start"], StartMatchRequest())
            dealt = requests.start(start)
            counted = counting(*dealt)
            turns.append(Turn(None, None, None, replace(counted, times=after.times), dealt.events))
        match = turns[-1].after
    return Exchange(request, reply, before, after, turns)


def _any_control(seats, luck):
    share = luck.choice([0, 0.3, 0.3, 0.7, 0.7, 1])
    bots = [seat for seat in range(seats) if luck.random() < share]
    return {
        "bots": [{"seat": seat, "level": luck.choice([1, 3, 5])} for seat in bots],
        "turnSeconds": luck.choice([0, 0.5, 30, 30, 30, 604_800]),
        "botSeconds": luck.choice([0, 0.25, 1, 1, 60]),
        "leaveSeconds": luck.choice([1, 45, 180, 2_592_000]),
    }


def _by_a_person(last, luck):
    """Any seat's, so it may be refused. The awaited are the likeliest, and seat 0 is often idle."""
    match, awaited = last.after, engine.awaiting(last.after)
    seat = luck.choice(awaited) if luck.random() < 0.8 else luck.randrange(match.seat_count)
    listed, roll = engine.legal_moves(match, seat), luck.random()
    if roll < 0.03:
        return {"control": _any_control(match.seat_count, luck)}
    if seat == 0 and luck.random() < 0.8:
        return {}
    if roll < 0.15 or not listed:
        return {"seat": seat}
    # Where a leg can be ended at will, eager players would never reach its later stages.
    patient = [one for one in listed if roll < 0.97 and not ends(engine.play(match, seat, one))]
    move = engine.Leave() if roll < 0.16 else luck.choice(patient or listed)
    as_json = msgspec.to_builtins(replies.arm(move))
    return {"seat": seat, "move": as_json, "seenRevision": match.revision}


def run_out(start, luck):
    """People call for a while, and then only the wake-ups go on."""
    now, calling = 1_800_000_000.0, luck.choice([0, 40, 80, 160])
    first = {"start": start, "control": _any_control(start["seatCount"], luck), "now": now}
    exchanges = [_exchange(first, None)]
    while "wakeAt" in (last := exchanges[-1]).reply and len(exchanges) < MOST_CALLS:
        request, wake_at = {"state": last.reply["state"]}, last.reply["wakeAt"]
        if len(exchanges) < calling and luck.random() < 0.7:
            request |= _by_a_person(last, luck)
            now += (wake_at - now) * luck.choice([0, luck.random(), luck.random(), 1.05])
        else:
            now = wake_at + luck.choice([0, 0, 0, 0, 1.5, 2.5, 4000])
        now = round(now, 3)
        if luck.random() < 0.1:
            request["narrate"] = {"language": "fr"}
        with suppress(engine.Illegal):
            exchanges.append(_exchange(request | {"now": now}, last.after))
    return exchanges


def choices_of(ruleset, seats):
    choices = [option for option in ruleset.options if isinstance(option, Choice)]
    pairs = [(one, value) for one in choices for value in one.values]
    return {(one.name, value) for one, value in pairs if (value, seats) not in one.conflicts}


def _short_options(ruleset, seats, luck, met):
    """With many choices that are not in `met`, and small numbers, since bots play to the end."""
    drawn = [any_options(ruleset, seats, luck, met) for _ in range(20)]
    options = max(drawn, key=lambda one: len((one.items() - met) & choices_of(ruleset, seats)))
    for option in ruleset.options:
        if option.name in options and not isinstance(option, Choice):
            options[option.name] = min(options[option.name], option.low + option.high // 50)
    return {name: str(value) for name, value in options.items()}


@cache
def runs(name):
    """Each seat count in turn. The first of each has the ruleset's defaults."""
    ruleset, luck, met, found = engine.RULESETS[name], random.Random(name), set(), []
    for number in range(MATCHES_PER_RULESET):
        lap, index = divmod(number, len(ruleset.seat_counts))
        seats = ruleset.seat_counts[index]
        options = _short_options(ruleset, seats, luck, met) if lap else {}
        met.update(options.items())
        start = {"ruleset": name, "seatCount": seats, "seed": luck.randbytes(32).hex()}
        found.append(run_out(start | {"options": options}, luck))
    return found


def exchanges_of(name):
    return [exchange for run in runs(name) for exchange in run]
