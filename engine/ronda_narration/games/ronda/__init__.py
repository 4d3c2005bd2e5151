"""Ronda in words."""

from collections import Counter

from ronda_engine import Declare, Move, SeatView
from ronda_engine.core.events import Dealt, EndReason, Scored, ScoreReason, TimedOut
from ronda_engine.core.game import best_sides
from ronda_engine.games.ronda import events
from ronda_engine.games.ronda.rules import DeclareUntil, Declaring, FourOfAKind
from ronda_engine.games.ronda.view import RondaBoard, RondaNotes
from ronda_narration import common, endings
from ronda_narration.common import line
from ronda_narration.games.ronda import catching, lines, options, points, rules
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, rank_of
from ronda_narration.words import GameWords


def _prompt(r: Reader, own: SeatView, _board: RondaBoard) -> str:
    if not isinstance(own.notes, RondaNotes):
        return common.waiting(r)
    if Declare() in own.legal_moves:
        if r.rules.declare_until is DeclareUntil.FIRST_CARD:
            return r.say(_("Declare your set now: after your first card it is too late."))
        most = max(Counter(map(rank_of, own.hand)).values())
        if most == 3 or (most == 4 and r.rules.four_of_a_kind is FourOfAKind.TRINGA):
            return r.say(_("Declare your Tringa first: playing one of its cards forfeits it."))
        return r.say(_("Declare your Ronda first: playing one of its cards forfeits it."))
    for preview in own.notes.captures:
        if preview.counters:
            text = plural(
                "Your turn: counter with {card} for {count} point.",
                "Your turn: counter with {card} for {count} points.",
            )
            return r.say(text, card=r.cards[preview.card], count=preview.points)
        if preview.darba:
            darba = _("Your turn: take the card just laid with {card} for a darba.")
            return r.say(darba, card=r.cards[preview.card])
    if any(preview.takes for preview in own.notes.captures):
        return r.say(_("Your turn: match a rank on the table to take it and the run above it."))
    return r.say(_("Your turn: nothing matches, so lay a card on the table."))


def _sets_paid(r: Reader, event: Scored) -> str:
    return line(r, event) if event.reason in (ScoreReason.RONDA, ScoreReason.TRINGA) else ""


def _race_won(r: Reader, board: RondaBoard) -> str:
    if r.rules.race > 1:
        return endings.legs_won(r, board.legs_won)
    target, leader = r.rules.target, best_sides(board.legs_won)
    reached = [side for side, score in enumerate(r.public.scores) if score >= target]
    if reached == list(leader):
        others = plural("{name} reached {target} first.", "{name} reached {target} first.")
        return r.about_sides(leader, _("You reached {target} first."), others, target=target)
    text = (
        _("The higher score past {target} decides: {tally}.")
        if reached
        else _("Points after the last round: {tally}.")
    )
    return r.say(text, target=target, tally=r.tally(r.public.scores))


def _piles_counted(r: Reader, _board: RondaBoard) -> str:
    return r.say(_("Cards won: {tally}."), tally=r.tally(r.public.scores))


def _nothing_to_declare(r: Reader, _move: Move) -> str:
    if r.rules.declare_until is DeclareUntil.FIRST_CARD:
        return r.say(_("You can declare only a set that you hold, before your first card."))
    if r.rules.declarations is Declaring.CALLED:
        return r.say(_("You have no Ronda or Tringa left to declare."))
    return r.say(_("Sets are declared for you in this match. Play a card."))


WORDS = GameWords(
    rulesets=options.RULESETS,
    options=options.OPTIONS,
    counts={
        "captures": _("Captures"),
        "darbas": _("Darbas"),
        "khamsas": _("Khamsas"),
        "achras": _("Achras"),
        "missas": _("Missas"),
        "rondas": _("Rondas"),
        "tringas": _("Tringas"),
    },
    how_to_play=rules.how_to_play,
    lines={**lines.LINES, Scored: points.scored},
    repeats=lines.repeats,
    captions={
        events.CatchCalled: line,
        events.Countered: line,
        events.Darba: line,
        events.Missa: line,
        events.MilestoneReached: line,
        events.PilesCounted: line,
        Scored: _sets_paid,
        events.CardPaid: line,
        events.Captured: line,
        events.Declared: line,
        Dealt: lines.hands_dealt,
        TimedOut: common.own_line,
        events.CardPlayed: line,
    },
    prompt=_prompt,
    endings={EndReason.RACE_WON: _race_won, EndReason.PILES_COUNTED: _piles_counted},
    refusals={
        "NOTHING_TO_DECLARE": _nothing_to_declare,
        "NOTHING_TO_CATCH": catching.nothing_to_catch,
        "INVALID_MOVE": catching.invalid_move,
    },
)
