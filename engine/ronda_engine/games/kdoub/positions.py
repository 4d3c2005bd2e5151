"""Starting Kdoub from any hands, and writing them down while there is no pile."""

from ronda_engine.core import positions
from ronda_engine.core.cards import SPANISH, in_order
from ronda_engine.core.chance import Chance
from ronda_engine.core.dealing import Deal, announce
from ronda_engine.core.events import Events
from ronda_engine.core.game import Opening
from ronda_engine.core.positions import Position
from ronda_engine.games.kdoub.records import Rules, State


def resume(
    rules: Rules, opening: Opening, position: Position, chance: Chance, events: Events
) -> State:
    positions.require_only(position, "hands", "turn")
    layout = positions.lay_out(position, SPANISH, opening.seat_count, chance)
    positions.require_cards_in_each(layout.hands)
    positions.require_all_in_hands(layout)
    hands, turn = tuple(map(in_order, layout.hands)), positions.turn_of(position, opening.dealer)
    announce(Deal(opening.dealer, hands), events)
    return State(rules, opening.dealer, turn, hands, (b"",) * opening.seat_count)


def position(state: State) -> Position | None:
    if state.last is not None or state.out:
        return None
    return Position(positions.holdings(state.hands), turn=state.turn)
