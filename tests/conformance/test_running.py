"""AdvanceMatch runs every ruleset, whatever its people do and however late it is woken."""

import json
import random
from collections import Counter
from itertools import pairwise

import msgspec
import pytest

import ronda_engine as engine
import ronda_narration as narration
from ronda_api import replies
from ronda_engine.running import Run
from tests.conformance.random_backend import RING, ask, choices_of, exchanges_of, move_in, runs
from tests.conformance.random_play import telling
from tests.conformance.secrecy import check_secrecy
from tests.support.running import widest

pytestmark = pytest.mark.parametrize("name", engine.RULESETS)


def is_a_wake_up(request):
    return not request.keys() & {"start", "control", "seat"}


def played_for(exchange, match):
    return {*exchange.reply["clock"]["bots"], *exchange.reply["clock"]["away"], *match.left}


def test_these_matches_meet_every_choice_of_rules_and_every_kind_of_absence(name):
    ruleset, exchanges = engine.RULESETS[name], exchanges_of(name)
    starts = [run[0].request["start"] for run in runs(name)]
    met = {pair for start in starts for pair in start["options"].items()}
    assert met >= {pair for seats in ruleset.seat_counts for pair in choices_of(ruleset, seats)}
    moves = {type(turn.move) for one in exchanges for turn in one.turns}
    assert moves >= {engine.Timeout, engine.Leave}
    assert any(one.reply["clock"]["away"] for one in exchanges)


def test_once_people_stop_calling_every_match_ends(name):
    assert all(engine.ending(run[-1].after) for run in runs(name))


def test_there_is_a_time_to_wake_just_while_the_match_goes_on(name):
    for request, reply, _, after, _ in exchanges_of(name):
        assert ("wakeAt" in reply) == (engine.ending(after) is None)
        assert reply.get("wakeAt", request["now"]) >= request["now"]
        assert len(reply["steps"]) <= 100


def test_nothing_wakes_in_a_loop(name):
    """A wake-up makes a step, unless it is early and does nothing, or late and puts a time off."""
    for run in runs(name):
        for last, (request, reply, *_) in pairwise(run):
            late = request["now"] - last.reply["wakeAt"]
            if is_a_wake_up(request) and late < 0:
                assert reply == last.reply | {"steps": []}
            elif is_a_wake_up(request) and not reply["steps"]:
                assert late > 2
                assert reply["wakeAt"] > request["now"]


def test_the_steps_replay_to_the_same_result(name):
    for run in runs(name):
        steps = [step for one in run for step in one.reply["steps"]]
        moves = [{"seat": step["seat"], "move": step["move"]} for step in steps[1:]]
        replayed = ask("ReplayMatch", {"start": run[0].request["start"], "moves": moves})
        result = steps[-1]["update"]["public"]["result"]
        assert replayed["update"]["public"]["result"] == result
        assert all(one["counts"] for one in result["standings"])


def test_the_moves_do_not_depend_on_where_a_reply_stopped(name):
    luck = random.Random(name)
    for request, _, before, _, turns in exchanges_of(name):
        if before and "control" not in request and len(turns) > 1:
            now, move = request["now"], move_in(request) if "move" in request else None
            run = Run(before, now, None, request.get("seat"), move, request.get("seenRevision"))
            made = []
            while len(made) < len(turns):
                while run.bots_due() and luck.random() < 0.6:
                    run.play_bot()
                match, steps, wake_at, _ = run.finish()
                made += [step[:2] for step in steps]
                assert len(made) >= len(turns) or wake_at == now
                run = Run(match, now)
            assert made[: len(turns)] == [(turn.seat, turn.move) for turn in turns]


def test_the_clock_runs_just_for_people_who_are_present_and_awaited(name):
    for run in runs(name):
        for last, one in pairwise(run):
            clock = one.reply["clock"]
            waited_for = set(engine.awaiting(one.after)) - played_for(one, one.after)
            assert ("deadline" in clock) == bool(waited_for)
            late = [turn.seat for turn in one.turns if turn.move == engine.Timeout()]
            assert len(late) == len(set(late))
            assert not late or one.request["now"] >= last.reply["clock"]["deadline"]


def test_three_timeouts_with_no_move_between_make_a_person_away(name):
    for run in runs(name):
        timeouts, away = Counter(), set()
        for request, reply, _, after, turns in run:
            away.discard(request.get("seat"))
            for seat in (*reply["clock"]["bots"], request["seat"] if "move" in request else None):
                timeouts[seat] = 0
            for turn in turns:
                if turn.move == engine.Timeout():
                    timeouts[turn.seat] += 1
                    away |= {turn.seat} if timeouts[turn.seat] >= 3 else set()
                away -= {*turn.after.left, *turn.after.game.seats_out(turn.after.state)}
            away -= set(reply["clock"]["bots"])
            assert reply["clock"]["away"] == sorted(away)
            if away and len({*away, *after.left, *reply["clock"]["bots"]}) == after.seat_count:
                early = {"state": reply["state"], "now": request["now"]}
                assert ask("AdvanceMatch", early)["steps"] == []


def shown(match, events, *, terms=False, language=None):
    view = engine.view(match, events, terms=terms)
    return narration.narrate(view, match.state.rules, language) if language else view


def test_each_update_is_the_view_of_its_step_and_holds_no_hand_of_a_bot_or_a_leaver(name):
    french = narration.Audience("fr", [])
    for request, reply, _, _, turns in exchanges_of(name):
        language = french if "narrate" in request else None
        for step, turn in zip(reply["steps"], turns, strict=True):
            view = shown(turn.after, turn.events, terms=not turn.before, language=language)
            assert step["update"] == json.loads(msgspec.json.encode(replies.shown(view)))
            for seat in (*reply["clock"]["bots"], *turn.after.left):
                filled = {key for key, value in step["update"]["seats"][seat].items() if value}
                assert filled <= {"seat", "side", "awaitedSince"}


def test_no_update_depends_on_what_a_viewer_cannot_know(name):
    """The test above shows that these views are the replies'."""
    turns = [turn for one in exchanges_of(name) for turn in one.turns]
    check_secrecy(telling(turns, name, each=2), random.Random(name), shown)


def test_a_state_stays_within_768_characters(name):
    for one in exchanges_of(name):
        assert len(one.reply["state"]) <= len(RING.seal(widest(one.after))) <= 768
