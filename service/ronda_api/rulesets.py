"""ListRulesets: the catalog, in the caller's language."""

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1 import service_pb2 as pb
from ronda_api import requests
from ronda_api.context import Context
from ronda_api.replies import Reply
from ronda_engine.core.options import Choice, Option
from ronda_engine.core.ruleset import Ruleset


def list_rulesets(_context: Context, request: pb.ListRulesetsRequest) -> Reply:
    language = requests.short(request.language, "language")
    return {"rulesets": [_ruleset(one, language) for one in engine.RULESETS.values()]}


def _ruleset(preset: Ruleset, language: str) -> Reply:
    words, defaults = narration.describe(preset, language), preset.describe(preset.rules)
    options = [
        {
            "name": option.name,
            "defaultValue": defaults[option.name],
            "title": words.options[option.name].title,
            "meaning": words.options[option.name].meaning,
            "valueTitles": words.options[option.name].values,
        }
        | _values(preset, option)
        for option in preset.options
    ]
    return {
        "name": preset.name,
        "game": preset.game.name,
        "seatCounts": preset.seat_counts,
        "options": options,
        "aliases": preset.aliases,
        "title": words.title,
        "summary": words.summary,
        "howToPlay": words.how_to_play,
        "counts": [{"name": name, "title": words.counts[name]} for name in preset.game.count_names],
    }


def _values(preset: Ruleset, option: Option) -> Reply:
    conflicts = [
        {"choice": choice, "seatCount": seats}
        for choice, seats in option.conflicts
        if seats in preset.seat_counts
    ]
    if not isinstance(option, Choice):
        limits = {"min": option.low, "max": option.high}
        return {"values": [], "conflicts": conflicts, "range": limits}
    return {"values": list(option.values), "conflicts": conflicts}
