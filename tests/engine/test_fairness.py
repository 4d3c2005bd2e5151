"""docs/fairness.md, its vectors and real matches all say the same."""

import hmac
import itertools
import json
import math
import re
from pathlib import Path

import pytest

import ronda_engine as engine
from ronda_engine import fairness
from ronda_engine.core.cards import FRENCH, NAMES, SPANISH
from ronda_engine.core.chance import Chance, Stream
from ronda_engine.core.events import CardsReceived, Dealt

DOCS = Path(__file__).parents[2] / "docs"
PAGE = (DOCS / "fairness.md").read_text(encoding="utf-8")
VECTORS = json.loads((DOCS / "fairness-vectors.json").read_text(encoding="utf-8"))
VECTORS["deals"] += json.loads((DOCS / "fairness-hez2.json").read_text(encoding="utf-8"))["deals"]
SHARES = json.loads((DOCS / "fairness-shares.json").read_text(encoding="utf-8"))["shares"]
RANKS = ["1", "2", "3", "4", "5", "6", "7", "10", "11", "12"]

_page_code = {}
exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], _page_code)
commitment, stream, below, shuffle = map(
    _page_code.get, ["commitment", "stream", "below", "shuffle"]
)


def rank(card):
    return card.partition("-")[0]


def misfit(table, rows_allowed):
    ranks = [RANKS.index(rank(card)) for card in table]
    repeats = [index for index in range(4) if ranks[index] in ranks[:index]]
    if repeats:
        return repeats[0]
    in_a_row = sorted(ranks) == list(range(min(ranks), min(ranks) + 4))
    return 3 if in_a_row and not rows_allowed else None


def deals_by_the_page(case):
    """The page's prose, written without the engine."""
    seats, dealer, game, options = case["seatCount"], case["dealer"], case["game"], case["options"]
    stock = shuffle(stream(case["seed"], f"deck:{case['round']}"), case["deck"])

    def take(count):
        return [stock.pop(0) for _ in range(count)]

    def deal(size, table=0):
        hands = {(dealer + 1 + step) % seats: take(size) for step in range(seats)}
        return {"dealer": dealer, "hands": [hands[s] for s in range(seats)], "table": take(table)}

    if game == "kent":
        return [deal(4, 4)]
    if game != "ronda":
        hands = [[] for _ in range(seats)]
        dealt = take(int(options["hand"]) * seats if game == "hez2" else len(stock))
        for index, card in enumerate(dealt):
            hands[(dealer + 1 + index) % seats].append(card)
        if game != "battle":
            hands = [sorted(hand, key=case["deck"].index) for hand in hands]
        words = stream(case["seed"], "table:1")
        while stock and rank(stock[0]) in ("1", "2", "7"):
            stock[:] = shuffle(words, [*stock[1:], stock[0]])
        return [{"dealer": dealer, "hands": hands, "table": stock[:1]}]
    fours = options["deal"] == "fours"
    deals = [deal(4) if fours else deal(3, 4)]
    table, words = deals[0]["table"], stream(case["seed"], f"table:{case['round']}")
    while table and (index := misfit(table, case["ruleset"] == "ronda-family")) is not None:
        stock[:] = shuffle(words, [*stock, table.pop(index)])
        table += take(1)
    while stock:
        deals.append(deal(4 if fours and seats == 2 else 3))
    return deals


def deals_as_played(case):
    """What the players of a real match are given in that round."""
    seats, wanted = case["seatCount"], case["round"]
    longer = {name: most for name, most in [("target", 1000), ("race", 99)] if wanted > 1}
    match, events = engine.start(
        case["ruleset"],
        seed=case["seed"],
        seat_count=seats,
        options={name: longer.get(name, value) for name, value in case["options"].items()},
        setup=engine.Setup(dealer=(case["dealer"] - wanted + 1) % seats),
    )
    if case["game"] == "battle":
        stacks = [[NAMES[card] for card in one] for one in match.state.stacks]
        return [{"dealer": events.public[0].dealer, "hands": stacks, "table": []}]
    deals, number = [], 1
    while True:
        for index, event in enumerate(events.public):
            if isinstance(event, Dealt):
                hands = [
                    list(told.secret.cards)
                    for told in events.private
                    if told.follows == index and isinstance(told.secret, CardsReceived)
                ]
                deals.append({"dealer": event.dealer, "hands": hands, "table": list(event.table)})
                if event.last_deal:
                    if number == wanted:
                        return deals
                    deals, number = [], number + 1
        move = engine.CallKent() if case["game"] == "kent" else engine.Timeout()
        match, events = engine.play(match, engine.awaiting(match)[0], move)


def deals_as_verified(case):
    last = fairness.rounds(
        case["ruleset"],
        seed=case["seed"],
        seat_count=case["seatCount"],
        options=case["options"],
        dealer=(case["dealer"] - case["round"] + 1) % case["seatCount"],
        count=case["round"],
    )[-1]
    return [
        {"dealer": last.dealer, "hands": list(map(list, deal.hands)), "table": list(deal.table)}
        for deal in last.deals
    ]


@pytest.mark.parametrize("case", VECTORS["commitments"], ids=lambda case: case["seed"][:8])
def test_commitments(case):
    public = engine.view(*engine.start("battle", seed=case["seed"])).public
    assert public.seed_commitment == commitment(case["seed"]) == case["commitment"]
    assert hmac.digest(b"ronda/v1/chance", case["seed"].encode(), "sha256").hex() == case["key"]


def test_seeds_from_shares():
    for case in SHARES:
        shares = case["shares"]
        assert fairness.seed_of_shares(shares) == _page_code["seed_of"](shares) == case["seed"]
        assert list(map(commitment, shares)) == case["commitments"]
        assert commitment(case["seed"]) == case["commitment"]
    assert len({case["seed"] for case in SHARES}) == len(SHARES)


@pytest.mark.parametrize(
    ("shares", "detail"),
    [
        (["0" * 64], "seedShares must hold from 2 to 16"),
        (["0" * 64] * 17, "seedShares must hold from 2 to 16"),
        *(
            (["0" * 64, other], "seedShares[1] must be 64 lower-case hex digits")
            for other in ("", "0" * 63, "0" * 65, "A" * 64, "0" * 64 + "\n", "\u0660" * 64)
        ),
    ],
)
def test_other_shares_are_refused(shares, detail):
    with pytest.raises(engine.Malformed, match=re.escape(f"MALFORMED_REQUEST: {detail}")):
        fairness.seed_of_shares(shares)


def test_a_position_is_filled_as_documented():
    hands = [engine.Holding(["5-cups"], 3), engine.Holding([], 3)]
    position = engine.Position(hands, [engine.Holding([], 9), engine.Holding()], ["6-cups"])
    match, _ = engine.start("ronda-classic", seed="tea", setup=engine.Setup(position=position))
    unnamed = [card for card in SPANISH.deck.cards if card not in ("5-cups", "6-cups")]
    state = match.state
    placed = [NAMES[card] for card in b"".join([*state.hands, *state.piles, state.stock])]
    assert placed == ["5-cups", *shuffle(stream("tea", "position:1"), unnamed)]


def test_words():
    for case in VECTORS["words"]:
        ours = Stream(case["seed"], case["label"])
        assert [ours.below(2**32) for _ in range(10)] == case["words"]
        assert list(itertools.islice(stream(case["seed"], case["label"]), 10)) == case["words"]


def test_numbers_below_a_bound():
    for case in VECTORS["below"]:
        ours, words = Stream(case["seed"], case["label"]), stream(case["seed"], case["label"])
        assert [ours.below(bound) for bound in case["bounds"]] == case["values"]
        assert [below(words, bound) for bound in case["bounds"]] == case["values"]


def test_shuffles():
    for case in VECTORS["shuffles"]:
        cards, number = case["cards"], case["round"]
        order = Chance(case["seed"], 0).deck(bytes(range(len(cards))), number)
        assert [cards[index] for index in order] == case["shuffled"]
        assert shuffle(stream(case["seed"], f"deck:{number}"), cards) == case["shuffled"]


@pytest.mark.parametrize("deals", [deals_by_the_page, deals_as_played, deals_as_verified])
def test_frozen_deals(deals):
    for case in VECTORS["deals"]:
        assert deals(case) == case["deals"], (case["ruleset"], case["note"])


def test_the_vectors_cover_every_seat_count_of_their_rulesets():
    frozen = {(case["ruleset"], case["seatCount"]) for case in VECTORS["deals"]}
    assert frozen == {(name, n) for name, one in engine.RULESETS.items() for n in one.seat_counts}


def test_the_page_predicts_matches_with_other_seeds():
    for number, frozen in enumerate(VECTORS["deals"] * 4):
        case = frozen | {"seed": f"other {number}", "dealer": number % frozen["seatCount"]}
        assert deals_by_the_page(case) == deals_as_played(case) == deals_as_verified(case)


def test_the_vectors_on_the_page_are_the_frozen_ones():
    first, second, *_ = VECTORS["deals"][0]["deals"]
    expected = [
        [VECTORS["commitments"][0]["commitment"]],
        [VECTORS["commitments"][0]["key"]],
        VECTORS["words"][0]["words"][:3],
        VECTORS["below"][0]["values"][:3],
        VECTORS["shuffles"][0]["shuffled"][:10],
        first["hands"][0],
        first["table"],
        second["hands"][0],
    ]
    table = PAGE.partition("For the seed `tea`:")[2].split("\n\n")[1]
    assert re.findall(r"\| `([^`]*)` \|$", table, re.MULTILINE) == [
        " ".join(map(str, row)) for row in expected
    ]


def test_the_other_luck_of_kent_is_as_documented():
    match, events = engine.start("kent", seed="tea", seat_count=8)
    seen = engine.view(match, events)
    gestures = shuffle(stream("tea", "gestures:1"), range(1, 17))
    assert [seat.notes.suggested_gesture for seat in seen.seats] == gestures[:4] * 2
    stock = list(fairness.rounds("kent", seed="tea", seat_count=8)[0].stock)
    tables = []
    for _ in range(2):
        for seat in range(8):
            match, events = engine.play(match, seat, engine.PassTable())
        tables.append(list(events.public[-1].table))
    refilled = shuffle(stream("tea", "reshuffle:16"), [*seen.public.board.table, *stock])
    assert tables == [stock, refilled[:4]]


def test_the_other_luck_of_sota_is_as_documented():
    match, events = engine.start("sotta", seed="tea")
    hands, words = fairness.rounds("sotta", seed="tea")[0].deals[0].hands, stream("tea", "shed:0")
    groups = [list(group) for hand in hands for _, group in itertools.groupby(hand, rank)]
    kept = [shuffle(words, group)[2] for group in groups if len(group) == 3]
    before = engine.view(match, events)
    assert kept
    assert set(kept).isdisjoint(before.public.board.shed)
    _, events = engine.play(match, 0, engine.Draw(1))
    drawn = shuffle(stream("tea", "draw:1"), before.seats[1].hand)[1]
    assert events.private[0].secret.cards == (drawn,)


def test_the_other_luck_of_hez2_is_as_documented():
    pile = SPANISH.deck.cards[2:]
    position = engine.Position([engine.Holding(count=1)] * 2, table=pile)
    match, _ = engine.start("hez2", seed="tea", setup=engine.Setup(position=position))
    drawn = engine.play(match, 0, engine.PickUp()).events.private[0].secret.cards
    assert drawn == (shuffle(stream("tea", "reshuffle:1"), pile[:-1])[0],)


@pytest.mark.parametrize("ruleset", ["ronda-classic", "kdoub"])
def test_timeouts_are_as_documented(ruleset):
    for seed in map(str, range(10)):
        match, _ = engine.start(ruleset, seed=seed)
        hand, words = engine.view(match).seats[0].hand, stream(seed, "timeout:1")
        card = hand[below(words, len(hand))]
        move = engine.Play(card)
        if ruleset == "kdoub":
            move = engine.Claim((card,), RANKS[below(words, 10)])
        assert engine.play(match, 0, engine.Timeout()).match == engine.play(match, 0, move).match


def unevenness(shuffled, cards, samples=4000):
    """How many standard deviations the card-by-position counts are from a fair shuffle's."""
    size = len(cards)
    counts = [[0] * size for _ in cards]
    for number in range(samples):
        for position, card in enumerate(shuffled(f"seed {number}", cards)):
            counts[position][card - cards[0]] += 1
    mean = samples / size
    pearson = sum((count - mean) ** 2 for row in counts for count in row) / mean
    # Over permutations, it is this multiple of Pearson's sum that is chi-squared.
    statistic, freedom = pearson * (size - 1) / size, (size - 1) ** 2
    return abs(statistic - freedom) / math.sqrt(2 * freedom)


@pytest.mark.parametrize("pack", [SPANISH, FRENCH], ids=["spanish", "french"])
def test_every_card_is_as_likely_at_every_position(pack):
    assert unevenness(lambda seed, cards: Chance(seed, 0).deck(cards, 1), pack.cards) < 4


@pytest.mark.parametrize(
    "bound",
    [lambda last: last, lambda _last: 40],
    ids=["a card never stays in place", "swaps with any position"],
)
def test_that_measure_catches_the_classic_mistakes(bound):
    def biased(seed, cards):
        order, luck = bytearray(cards), Stream(seed, "deck:1")
        for last in range(len(order) - 1, 0, -1):
            other = luck.below(bound(last))
            order[last], order[other] = order[other], order[last]
        return order

    assert unevenness(biased, SPANISH.cards) > 8


@pytest.mark.parametrize(
    ("ruleset", "count"),
    [("battle", 2), ("ronda-family", 2), ("kent", 0), ("kent", fairness.MAX_ROUNDS + 1)],
)
def test_rounds_that_no_match_has_are_refused(ruleset, count):
    with pytest.raises(engine.Malformed, match="rounds must be"):
        fairness.rounds(ruleset, seed="tea", count=count)
