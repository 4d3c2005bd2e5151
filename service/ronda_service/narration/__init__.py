"""A match in the players' own words: lines, prompts, refusals, rulesets and hints."""

from ronda_service.narration.audience import Audience
from ronda_service.narration.hints import candidate_text, decision_text
from ronda_service.narration.lines import narrate, public_lines
from ronda_service.narration.refusals import refusal_message
from ronda_service.narration.rulesets import describe

__all__ = [
    "Audience",
    "candidate_text",
    "decision_text",
    "describe",
    "narrate",
    "public_lines",
    "refusal_message",
]
