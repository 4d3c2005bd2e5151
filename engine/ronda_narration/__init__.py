"""A match in the players' own words: lines, prompts, refusals, rulesets and hints."""

from ronda_narration.audience import Audience
from ronda_narration.hints import candidate_text, decision_text
from ronda_narration.lines import narrate, public_lines
from ronda_narration.refusals import refusal_message
from ronda_narration.rulesets import describe

__all__ = [
    "Audience",
    "candidate_text",
    "decision_text",
    "describe",
    "narrate",
    "public_lines",
    "refusal_message",
]
