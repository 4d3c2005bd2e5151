"""The rules of Ronda, Kdoub, Sota, Kent and Battle as pure functions.

>>> import ronda_engine as engine
>>> match, events = engine.start("ronda-classic", seed="tea")
>>> while seats := engine.awaiting(match):
...     match, events = engine.play(match, seats[0], engine.legal_moves(match, seats[0])[0])
>>> max(engine.scores(match)) >= 41
True

The names in `__all__` are the public interface.
"""

from ronda_engine.advice import suggest
from ronda_engine.catalog import RULESETS
from ronda_engine.core.errors import Illegal, Malformed, Reason, Refusal
from ronda_engine.core.events import Event, Events
from ronda_engine.core.moves import Move, Resign, Timeout
from ronda_engine.games.battle import Flip
from ronda_engine.games.kdoub import Challenge, Claim
from ronda_engine.games.kent.records import CallKent, CounterKent, PassTable, Signal, Swap
from ronda_engine.games.ronda.moves import Declare, Play
from ronda_engine.games.sota import Draw
from ronda_engine.match import Match, pack, unpack
from ronda_engine.referee import Step, awaiting, ending, legal_moves, play, replay, scores, start
from ronda_engine.setups import Setup
from ronda_engine.views import PublicView, SeatView, View, view

__all__ = [
    "RULESETS",
    "CallKent",
    "Challenge",
    "Claim",
    "CounterKent",
    "Declare",
    "Draw",
    "Event",
    "Events",
    "Flip",
    "Illegal",
    "Malformed",
    "Match",
    "Move",
    "PassTable",
    "Play",
    "PublicView",
    "Reason",
    "Refusal",
    "Resign",
    "SeatView",
    "Setup",
    "Signal",
    "Step",
    "Swap",
    "Timeout",
    "View",
    "awaiting",
    "ending",
    "legal_moves",
    "pack",
    "play",
    "replay",
    "scores",
    "start",
    "suggest",
    "unpack",
    "view",
]
