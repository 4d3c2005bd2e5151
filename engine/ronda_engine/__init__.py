"""The rules of Ronda, Kdoub, Sota, Kent, Battle and Hez2 as pure functions.

>>> import ronda_engine as engine
>>> match, events = engine.start("ronda-classic", seed="tea")
>>> while seats := engine.awaiting(match):
...     match, events = engine.play(match, seats[0], engine.legal_moves(match, seats[0])[0])
>>> max(engine.scores(match)) >= 41
True

The names in `__all__` are the public interface.
"""

from ronda_engine.advice import BotStep, play_bots, suggest, thinks
from ronda_engine.catalog import RULESETS
from ronda_engine.control import Control
from ronda_engine.core.errors import Illegal, Malformed, Reason, Refusal
from ronda_engine.core.events import Event, Events
from ronda_engine.core.moves import Leave, Move, Resign, Timeout
from ronda_engine.core.positions import Holding, LastCapture, Position
from ronda_engine.games.battle import Flip
from ronda_engine.games.hez2.records import Discard, PickUp
from ronda_engine.games.kdoub import Challenge, Claim
from ronda_engine.games.kent.records import CallKent, CounterKent, PassTable, Signal, Swap
from ronda_engine.games.ronda.moves import CatchSet, Declare, Play
from ronda_engine.games.sota import Draw
from ronda_engine.hints import Candidate, Decision, candidates, review
from ronda_engine.match import Match, pack, state_format, unpack
from ronda_engine.referee import (
    Step,
    awaiting,
    ending,
    legal_moves,
    play,
    replay,
    scores,
    seats_left,
    setup_of,
    start,
)
from ronda_engine.running import Advanced, Clock, MatchStep, advance
from ronda_engine.setups import Setup
from ronda_engine.standings import Standing
from ronda_engine.views import Line, PublicView, SeatView, View, view

__all__ = [
    "RULESETS",
    "Advanced",
    "BotStep",
    "CallKent",
    "Candidate",
    "CatchSet",
    "Challenge",
    "Claim",
    "Clock",
    "Control",
    "CounterKent",
    "Decision",
    "Declare",
    "Discard",
    "Draw",
    "Event",
    "Events",
    "Flip",
    "Holding",
    "Illegal",
    "LastCapture",
    "Leave",
    "Line",
    "Malformed",
    "Match",
    "MatchStep",
    "Move",
    "PassTable",
    "PickUp",
    "Play",
    "Position",
    "PublicView",
    "Reason",
    "Refusal",
    "Resign",
    "SeatView",
    "Setup",
    "Signal",
    "Standing",
    "Step",
    "Swap",
    "Timeout",
    "View",
    "advance",
    "awaiting",
    "candidates",
    "ending",
    "legal_moves",
    "pack",
    "play",
    "play_bots",
    "replay",
    "review",
    "scores",
    "seats_left",
    "setup_of",
    "start",
    "state_format",
    "suggest",
    "thinks",
    "unpack",
    "view",
]
