"""Starting Kent from any hands and table, and writing them down before a pass or a discard."""

from ronda_engine.core import positions
from ronda_engine.core.cards import PACKS, names
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal
from ronda_engine.core.events import Events, Scored, ScoreReason
from ronda_engine.core.game import Opening
from ronda_engine.core.positions import Position
from ronda_engine.games.kent.flow import open_leg
from ronda_engine.games.kent.records import HAND_SIZE, TABLE_SIZE, Rules, State


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    positions.require_only(position, "hands", "table", "stock", "legsWon")
    layout = positions.lay_out(position, PACKS[rules.deck], opening.seat_count, chance)
    for seat, hand in enumerate(layout.hands):
        if len(hand) != HAND_SIZE:
            raise positions.invalid(f"hands[{seat}] must hold {HAND_SIZE} cards, not {len(hand)}")
    if len(layout.table) != TABLE_SIZE:
        raise positions.invalid(f"table must hold {TABLE_SIZE} cards, not {len(layout.table)}")
    legs = positions.legs_of(position, opening.seat_count // 2, rules.race)
    deal = Deal(opening.dealer, layout.hands, layout.table, layout.stock)
    state = open_leg(
        rules, opening._replace(round=sum(legs) + 1, scores=legs), deal, chance, events
    )
    for side, won in enumerate(legs):
        if won:
            events.tell_all(Scored(side, won, ScoreReason.DEAL))
    return state


def position(state: State) -> Position | None:
    if state.passed or state.discards:
        return None
    hands = positions.holdings(state.hands)
    return Position(
        hands, table=names(state.table), stock=names(state.stock), legs_won=state.scores
    )
