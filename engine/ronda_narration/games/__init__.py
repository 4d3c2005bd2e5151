"""Each game's words, by the game's name."""

from importlib import import_module

from ronda_engine.catalog import GAMES
from ronda_narration.words import GameWords

WORDS: dict[str, GameWords] = {name: import_module(f"{__name__}.{name}").WORDS for name in GAMES}
