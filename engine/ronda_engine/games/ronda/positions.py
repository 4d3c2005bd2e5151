"""Starting Ronda in the middle of a round, and writing such a moment down."""

from msgspec.structs import replace

from ronda_engine.core import positions
from ronda_engine.core.cards import (
    NAMES,
    RANK_NAMES,
    RANK_OF,
    SPANISH,
    SPANISH_RANKS,
    Card,
    Cards,
    names,
)
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, announce
from ronda_engine.core.errors import Malformed, Reason, one_of
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.game import Opening
from ronda_engine.core.positions import LastCapture, Layout, Position, invalid
from ronda_engine.core.seats import from_leader, sizes
from ronda_engine.games.ronda import declarations, flow, scoring
from ronda_engine.games.ronda.dealing import hand_sizes
from ronda_engine.games.ronda.events import RoundStarted
from ronda_engine.games.ronda.payment import score
from ronda_engine.games.ronda.rules import Rules
from ronda_engine.games.ronda.state import LastCapturer, State, StrictState

_FAMILY_FIELDS = ("hands", "piles", "table", "stock", "turn", "lastCapture")


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    state = _read(flow.before_the_deal(rules, opening), position, chance)
    events.tell_all(RoundStarted(state.leg, state.round, state.dealer))
    announce(
        Deal(state.dealer, state.hands, state.table, state.stock), events, last=not state.stock
    )
    if not rules.for_points:
        for side, pile in enumerate(state.piles):
            state = score(state, Scored(side, len(pile), ScoreReason.DEAL), events)
    if state.sets_count:
        state = scoring.mark_milestones(declarations.on_deal(state, events), events)
    return flow.settle_legs(state, chance, events)


def position(state: State) -> Position | None:
    # A fresh deal's sets would be paid a second time, and no position holds a set's claim.
    sets_of = declarations.whole_sets if _is_fresh(state) else declarations.callable_sets
    holds_set = any(sets_of(state, seat) for seat in range(len(state.hands)))
    if state.chain is not None or any(state.debts) or state.sets_waiting or holds_set:
        return None
    if isinstance(state, StrictState) and _has_a_past(state):
        return None
    unseen, last = state.unseen or (0,) * len(state.piles), state.last_capturer
    return Position(
        hands=positions.holdings(state.hands),
        piles=tuple(map(positions.holding, state.piles, unseen)),
        table=names(state.table),
        stock=names(state.stock),
        turn=state.turn,
        legs_won=state.legs_won if state.rules.for_points else (),
        last_capture=None if last is None else _written_capture(last),
        darba_card=None if state.just_left is None else NAMES[state.just_left],
    )


def _has_a_past(state: StrictState) -> bool:
    """Whether declaring or catching depends on moves that a position would forget."""
    midway = state.sets_count and not _is_fresh(state)
    return midway or state.catch_made or any(state.last_deal)


def _read(state: State, position: Position, chance: Chance) -> State:
    rules, seat_count, side_count = state.rules, len(state.hands), len(state.scores)
    if not rules.for_points:
        positions.require_only(position, *_FAMILY_FIELDS)
    if scoring.leg_winner(state) is not None:
        raise Malformed(
            Reason.INVALID_SETUP,
            f"setup.scores has a winner already: the highest must be {rules.target - 1} or less, "
            "or be shared",
        )
    if len(position.piles) not in (0, side_count):
        raise invalid(f"piles must hold {side_count} piles, one for each side")
    layout = positions.lay_out(position, SPANISH, seat_count, chance)
    _check_table(layout.table)
    turn = _turn(state, layout)
    if position.turn not in (None, turn):
        raise invalid(f"turn must be {turn} with these hands, since seat {state.dealer} deals")
    last = position.last_capture
    state = replace(
        state,
        turn=turn,
        round=1,
        legs_won=positions.legs_of(position, side_count, rules.race),
        hands=layout.hands,
        played=(b"",) * seat_count,
        table=layout.table,
        stock=layout.stock,
        piles=layout.piles or (b"",) * side_count,
        last_capturer=None if last is None else _read_capture(last, seat_count),
        unseen=tuple(
            len(pile) - len(named.cards)
            for pile, named in zip(layout.piles, position.piles, strict=True)
        ),
    )
    return replace(state, just_left=_darba_card(state, position), sets_count=_is_fresh(state))


def _check_table(table: Cards) -> None:
    ranks = table.translate(RANK_OF)
    for index, rank in enumerate(ranks):
        if (first := ranks.index(rank)) < index:
            raise invalid(
                f"table[{index}] has the rank of table[{first}], which it would have taken: "
                "give the table at most one card of each rank"
            )


def _turn(state: State, layout: Layout) -> int:
    """The seat to play, if the hands and the stock are those of some moment of a round."""
    deals = hand_sizes(state.rules, len(layout.hands))
    order = from_leader(state.dealer, len(layout.hands))
    held = [len(layout.hands[seat]) for seat in order]
    full = deals.get(len(layout.stock), max(deals.values()))
    if held != sorted(held) or held[-1] - held[0] > 1 or not 1 <= held[-1] <= full:
        most = min(max(*held, 1), full)
        fit = [most - (seat == order[0]) for seat in range(len(order))]
        raise invalid(
            f"hands hold {list(sizes(layout.hands))} cards, but seat {order[0]} plays first and "
            f"each seat is dealt {full}: {[most] * len(order)} or {fit} would fit"
        )
    if (stock := len(layout.stock)) not in deals:
        spare = stock - max(size for size in deals if size < stock)
        raise invalid(
            f"stock would hold {stock} cards, but whole deals take {one_of(deals)}: "
            f"put {spare} more in the piles or on the table"
        )
    return order[held.index(held[-1])]


def _is_fresh(state: State) -> bool:
    full = hand_sizes(state.rules, len(state.hands))[len(state.stock)]
    return all(len(hand) == full for hand in state.hands)


def _darba_card(state: State, position: Position) -> Card | None:
    if position.darba_card is None:
        return None
    if _is_fresh(state):
        raise invalid("darbaCard must be left out while every hand is full")
    card = SPANISH.card(position.darba_card, "setup.position.darbaCard")
    if card not in state.table:
        raise invalid("darbaCard must be one of the table's cards, or be left out")
    return card


def _read_capture(last: LastCapture, seat_count: int) -> LastCapturer:
    seat = positions.seat_named(last.seat, "lastCapture.seat", seat_count)
    if not last.rank:
        return LastCapturer(seat, None)
    if (rank := SPANISH.rank(last.rank)) is None:
        raise invalid(f"lastCapture.rank must be {one_of(SPANISH_RANKS)}")
    return LastCapturer(seat, rank)


def _written_capture(last: LastCapturer) -> LastCapture:
    return LastCapture(last.seat, None if last.rank is None else RANK_NAMES[last.rank])
