"""Every ruleset, by name."""

from ronda_engine.core.errors import Malformed, Reason, one_of
from ronda_engine.core.moves import Leave, Move, Resign, Timeout
from ronda_engine.core.ruleset import Ruleset
from ronda_engine.games import battle, hez2, kdoub, kent, ronda, sota
from ronda_engine.games.hez2 import records as hez2_records
from ronda_engine.games.kent import records as kent_records
from ronda_engine.games.ronda import rules as ronda_rules

_TABLE = (
    Ruleset(
        name="ronda-classic",
        game=ronda.GAME,
        seat_counts=(2, 3, 4),
        rules=ronda_rules.CLASSIC,
        options=ronda_rules.POINTS_OPTIONS,
    ),
    Ruleset(
        name="ronda-morocco-play",
        game=ronda.GAME,
        seat_counts=(2, 4),
        rules=ronda_rules.MOROCCO_PLAY,
        options=ronda_rules.POINTS_OPTIONS,
    ),
    Ruleset(
        name="ronda-family",
        game=ronda.GAME,
        seat_counts=(2, 3, 4),
        rules=ronda_rules.FAMILY,
        options=ronda_rules.FAMILY_OPTIONS,
    ),
    Ruleset(
        name="kdoub",
        game=kdoub.GAME,
        seat_counts=(2, 3, 4, 5),
        rules=kdoub.Rules(),
        options=kdoub.OPTIONS,
        aliases=("kdbti",),
    ),
    Ruleset(
        name="sota-messkhota",
        game=sota.GAME,
        seat_counts=(3, 4, 5, 6),
        rules=sota.MESSKHOTA,
        options=sota.OPTIONS,
    ),
    Ruleset(
        name="sotta",
        game=sota.GAME,
        seat_counts=(3, 4, 5, 6),
        rules=sota.SOTTA,
        options=sota.OPTIONS,
    ),
    Ruleset(
        name="kent",
        game=kent.GAME,
        seat_counts=(4, 6, 8),
        rules=kent_records.Rules(),
        options=kent_records.OPTIONS,
        aliases=("kems", "kemps"),
    ),
    Ruleset(
        name="battle",
        game=battle.GAME,
        seat_counts=(2,),
        rules=battle.Rules(),
        options=battle.OPTIONS,
        aliases=("war", "bataille"),
    ),
    Ruleset(
        name="hez2",
        game=hez2.GAME,
        seat_counts=(2, 3, 4, 5, 6),
        rules=hez2_records.Rules(),
        options=hez2_records.OPTIONS,
        aliases=("hezz2", "hez-jouj"),
    ),
)

RULESETS = {ruleset.name: ruleset for ruleset in _TABLE}
GAMES = {ruleset.game.name: ruleset.game for ruleset in _TABLE}
MOVES: tuple[type[Move], ...] = (
    Timeout,
    Resign,
    Leave,
    *(kind for game in GAMES.values() for kind in game.moves),
)

_BY_ANY_NAME = {name: ruleset for ruleset in _TABLE for name in (ruleset.name, *ruleset.aliases)}


def find_ruleset(name: str) -> Ruleset:
    ruleset = _BY_ANY_NAME.get(name.strip().lower())
    if ruleset is None:
        raise Malformed(Reason.UNKNOWN_RULESET, f"ruleset must be {one_of(RULESETS)}")
    return ruleset
