"""Every call of both clients, against a real server."""

import pickle
import re
from decimal import Decimal

import pytest

from ronda.v1 import service_pb2
from ronda_client import (
    IllegalMoveError,
    Setup,
    StartMatchRequest,
    check_shares,
    commitment_of,
    draw_share,
    moves,
    seed_of_shares,
    to_dict,
)
from tests.clients.python_clients import refusal


def test_advance_match_runs_a_match_as_the_gateway_does(client, server):
    start = {"ruleset": "ronda-family", "seed": "tea"}
    control = {"bots": [{"seat": 1, "level": 2}], "turnSeconds": 20, "bot_seconds": "0.5"}
    dealt = client.advance_match(start=start, control=control, now=Decimal("1000.25"))
    sent = {"start": start, "control": control, "now": 1000.25}
    assert to_dict(dealt) == server.post("advance", sent)[1]
    move = dealt.steps[0].update.seats[0].legal_moves[0]
    reply = client.advance_match(dealt.state, 0, move, seen_revision=0, now=1001)
    assert ([step.seat for step in reply.steps], reply.wake_at) == ([0, 1], 1021.5)
    assert client.advance_match(reply.state, 0, now=1002).state == reply.state
    for wrong in (True, "noon", [], 10**400):
        assert refusal(client.advance_match, reply.state, now=wrong).detail.startswith("now must")
    while reply.HasField("wake_at"):
        reply = client.advance_match(reply.state, now=reply.wake_at)
    gone, bot = reply.steps[-1].update.public.result.standings
    assert (gone.quit, gone.counts["timeouts"], bot.place) == (True, 3, 1)


def test_every_call_through_a_whole_match(client):
    names = [ruleset.name for ruleset in client.list_rulesets().rulesets]
    assert "ronda-family" in names
    update = client.start_match("ronda-family", seat_count=3, setup=Setup(dealer=0))
    seed, record = client.inspect_match(update.state).seed, []
    assert client.view_match(update.state).seats[1].hand == update.seats[1].hand
    while update.public.awaiting:
        seat = update.public.awaiting[0]
        move = client.suggest_move(update.state, seat, level="easy", seed="x")
        update = client.apply_move(update.state, seat, move, expected_revision=len(record))
        record.append((seat, move))
    assert (update.public.result.seed, record[0][0]) == (seed, 1)
    start = StartMatchRequest(ruleset="ronda-family", seat_count=3, seed=seed, setup={"dealer": 0})
    replayed = client.replay_match(start, [*record, (0, moves.resign())])
    for standing in replayed.update.public.result.standings:
        standing.ClearField("counts")
    assert replayed.update.public.result == update.public.result
    assert (replayed.refused.index, replayed.refused.reason) == (36, "MATCH_OVER")


def test_bots_hints_a_review_and_a_replay_in_parts(client):
    start, french = {"ruleset": "ronda-family", "seed": "tea"}, {"language": "fr"}
    first = client.start_match(**start)
    hint = client.explain_move(first.state, 0, narrate=french)
    assert {one.move.play.card for one in hint.candidates} == set(first.seats[0].hand)
    assert all(one.text for one in hint.candidates)
    steps = client.play_bots(first.state, {0: "easy", 1: "medium"}, seed="x", max_moves=8).steps
    for bots in ([{"seat": 0, "level": "easy"}, 1], [1, service_pb2.Bot(seat=0, level="easy")]):
        assert client.play_bots(first.state, bots, seed="x").steps[:8] == list(steps)
    record = [(step.seat, step.move) for step in steps]
    rest = client.replay_match(state=steps[2].update.state, moves=record[3:], narrate=french)
    assert (rest.update.public.revision, len(rest.steps), rest.start_events) == (8, 5, [])
    assert rest.steps[0].lines
    review = client.review_match(start, record, 0, narrate=french)
    assert [one.index for one in review.decisions if one.text] == [0, 2, 6]
    before = steps[1].update
    part = client.review_match(state=before.state, moves=record[2:], seat=0).decisions
    assert [one.index for one in part] == [0, 4]
    assert (part[0].round, part[0].hand) == (1, before.seats[0].hand)
    assert part[0].table == before.public.board.ronda.table
    assert refusal(client.review_match, start, record).detail == "seat is required"


def test_a_level_is_a_name_or_a_number_however_it_is_written(client, state):
    def played(level):
        return client.play_bots(state, {0: level, 1: level}, max_moves=12).steps

    assert played("easy") == played(1) == played("1") == played(1.0) != played(5)
    assert client.suggest_move(state, 0, level=10) == client.suggest_move(state, 0, level="hard")
    for wrong in (0, 11, 2.5, True):
        assert "10" in refusal(client.suggest_move, state, 0, level=wrong).detail
        assert "10" in refusal(played, wrong).detail


def test_the_rules_in_play_and_a_caption_come_with_the_words(client):
    start = {"ruleset": "ronda-classic", "options": {"target": 17}}
    dealt = client.advance_match(start=start, narrate={"language": "fr-MA"}).steps[0].update
    assert "17" in " ".join(dealt.public.how_to_play)
    assert all(seat.caption for seat in dealt.seats)


def test_a_leaver_is_played_for_and_a_late_move_is_stale(client):
    first = client.start_match("kdoub", seat_count=3)
    left = client.apply_move(first.state, 0, moves.leave())
    assert [step.seat for step in client.play_bots(left.state).steps] == [0]
    flips = [(0, moves.flip()), (1, moves.flip())]
    state = client.replay_match({"ruleset": "battle", "seed": "tea"}, flips).update.state
    assert (
        refusal(client.apply_move, state, 0, moves.flip(), seen_revision=0).reason == "STALE_MOVE"
    )


def test_a_batch_gives_each_result_in_its_place(client, state):
    move = {"state": state, "seat": 0, "move": moves.timeout(), "seenRevision": 0}
    early = move | {"seat": 1, "narrate": {"language": "ar"}}
    unreadable = move | {"move": {"cheat": 1}}
    unread, played, refused, empty = client.batch_apply_moves([unreadable, move, early, {}])
    assert re.fullmatch(
        r"MALFORMED_REQUEST requests\[0].*cheat.*", f"{unread.reason} {unread.detail}"
    )
    assert played == client.apply_move(state, 0, moves.timeout())
    assert (type(refused), empty.reason) == (IllegalMoveError, "MALFORMED_REQUEST")
    assert re.match("[^a-z]+$", refused.message)
    assert refusal(client.batch_apply_moves, [move] * 65).reason == "MALFORMED_REQUEST"


@pytest.mark.parametrize("zero", [0.0, "0"])
def test_a_phones_number_is_read_as_the_gateway_reads_it(client, state, zero):
    update = client.apply_move(state, zero, moves.timeout(), seen_revision=zero)
    assert update == client.apply_move(state, 0, moves.timeout())


@pytest.mark.parametrize("wrong", [0.5, "nought", 2**40, True, [], {}, float("nan"), float("inf")])
def test_a_wrong_number_is_refused_by_name(client, state, wrong):
    move, start = moves.timeout(), {"ruleset": "ronda-classic", "seed": "tea"}
    for name, error in {
        "seat": refusal(client.suggest_move, state, wrong),
        "seen_revision": refusal(client.apply_move, state, 0, move, seen_revision=wrong),
        "expected_revision": refusal(client.apply_move, state, 0, move, expected_revision=wrong),
        "seat_count": refusal(client.start_match, "kdoub", seat_count=wrong),
        "max_moves": refusal(client.play_bots, state, max_moves=wrong),
        "moves[0].seat": refusal(client.replay_match, start, [(wrong, move)]),
    }.items():
        assert (error.reason, error.detail.split()[0]) == ("MALFORMED_REQUEST", name)


def test_words_come_in_each_players_language(client, server, state):
    narrate = {"language": "es", "players": ({"name": "{Zineb}", "language": "ar"}, {})}
    move = {"state": state, "seat": 1, "move": {"timeout": {}}, "narrate": narrate}
    error = pickle.loads(pickle.dumps(refusal(client.apply_move, **move)))
    assert error.message == server.post("applyMove", move)[1]["message"] != error.detail
    viewed = client.view_match(state, narrate=narrate)
    assert to_dict(viewed) == server.post("view", {"state": state, "narrate": narrate})[1]
    assert viewed.seats[0].prompt
    assert client.list_rulesets(language="fr") != client.list_rulesets()


def test_a_position_goes_in_and_comes_back(client):
    hands = [{"cards": ("5-cups",), "count": 3}, {"count": 3}]
    position = {"table": ["5-coins", "6-coins", "7-coins", "10-coins"], "hands": hands}
    position["lastCapture"] = {"seat": 0, "rank": 7}
    update = client.start_match("ronda-classic", setup={"position": position}, seed="tea")
    assert "5-cups" in update.seats[0].hand
    assert client.inspect_match(update.state).setup.position.last_capture.rank == "7"


def test_shares_give_the_matchs_seed_and_a_changed_one_is_noticed(client):
    shares = [draw_share() for _ in range(3)]
    promised = [commitment_of(share) for share in shares]
    first = client.start_match("battle", seed_shares=shares)
    seed = client.apply_move(first.state, 0, moves.resign()).public.result.seed
    assert first.public.seed_commitment == commitment_of(seed)
    assert check_shares(shares, promised, seed)
    assert not check_shares(shares, promised, draw_share())
    for other in (shares[::-1], shares[:2], [*shares, shares[0]], [draw_share(), *shares[1:]]):
        assert not check_shares(other, promised, seed_of_shares(other))
    for junk in (None, shares[:1], [share.upper() for share in shares], [1, 2], shares * 6):
        assert not check_shares(junk, promised, seed)
        with pytest.raises(ValueError, match="2 to 16"):
            seed_of_shares(junk)
