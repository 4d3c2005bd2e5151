"""Whole matches as text: a start, then each move with all that it caused.

Under each event stands its line as seat 0 reads it, in brackets if it repeats another.

`python -m tests.conformance.playthrough` rewrites the indented lines of every file in
playthroughs/ from its start and moves. A ruleset without a file gets one from the bots' play.
"""

import re
from enum import Enum
from pathlib import Path

import msgspec

import ronda_engine as engine
from ronda_engine.catalog import MOVES
from ronda_engine.core.moves import kind_name
from ronda_narration import Audience, narrate

FOLDER = Path(__file__).with_name("playthroughs")

_AUDIENCE = Audience("en", [(f"Seat {seat}", "") for seat in range(8)])
_KINDS = {kind_name(kind): kind for kind in MOVES}
_START = re.compile(r"start (\S+) seats=(\d+) seed=(\S+)(.*)")
_MOVE = re.compile(r"^\d+\. seat (\d+): (\w+)(.*)", re.MULTILINE)
_FIELD = re.compile(r"([\w-]+)=(?:\[(.*?)\]|(\S*))")


def _text(value):
    if isinstance(value, msgspec.Struct):
        return f"({_fields(value).strip()})"
    if isinstance(value, tuple):
        return f"[{' '.join(map(_text, value))}]"
    return (value.name if isinstance(value, Enum) else str(value)).lower()


def _fields(record):
    pairs = zip(record.__struct_encode_fields__, msgspec.structs.astuple(record), strict=True)
    return "".join(f" {name}={_text(value)}" for name, value in pairs if value not in (None, ""))


def _line(record):
    return kind_name(type(record)) + _fields(record)


def _read_fields(text):
    return {name: word or listed.split() for name, listed, word in _FIELD.findall(text)}


def _told(step):
    return narrate(engine.view(*step, terms=False), step.match.state.rules, _AUDIENCE)


def _caused(step):
    seats = _told(step).seats
    unread = [iter(seat.lines) for seat in seats]
    for index, event in enumerate(step.events.public):
        line, *_others = map(next, unread)
        yield f"    {_line(event)}"
        yield f"      ({line.text})" if line.repeats else f"      {line.text}"
        for one in step.events.private:
            if one.follows == index:
                yield f"        only seat {one.seat}: {_line(one.secret)}"
                yield f"          {next(unread[one.seat]).text}"
    if len(seats[0].lines) > 1:
        yield f"    caption: {seats[0].caption}"


def _standing(step):
    view = _told(step)
    yield f"    = scores {_text(view.public.scores)}, {_line(view.public.board)}"
    yield f"    prompt: {view.seats[0].prompt}"


def write(name, seats, seed, options, moves):
    step = engine.start(name, seed=seed, seat_count=seats, options=options)
    chosen = "".join(f" {option}={value}" for option, value in options.items())
    lines = [f"start {name} seats={seats} seed={seed}{chosen}", *_caused(step), *_standing(step)]
    for seat, move in moves:
        step = engine.play(step.match, seat, move)
        lines += [f"{step.match.revision}. seat {seat}: {_line(move)}", *_caused(step)]
        if step.match.revision % 10 == 0 or engine.ending(step.match):
            lines += _standing(step)
    return "\n".join(lines) + "\n"


def replayed(text):
    """The text again, from nothing but its start and its moves."""
    name, seats, seed, options = _START.match(text).groups()
    moves = [
        (int(seat), msgspec.convert(_read_fields(fields), _KINDS[kind], strict=False))
        for seat, kind, fields in _MOVE.findall(text)
    ]
    return write(name, int(seats), seed, _read_fields(options), moves)


def _new(ruleset):
    seats = ruleset.seat_counts[0]
    match, moves = engine.start(ruleset.name, seed="mint-tea").match, []
    while steps := list(engine.play_bots(match, dict.fromkeys(range(seats), "easy"))):
        match, moves = steps[-1].match, moves + [(step.seat, step.move) for step in steps]
    return write(ruleset.name, seats, "mint-tea", {}, moves)


if __name__ == "__main__":
    for ruleset in engine.RULESETS.values():
        path = FOLDER / f"{ruleset.name}.txt"
        path.write_text(replayed(path.read_text()) if path.exists() else _new(ruleset))
