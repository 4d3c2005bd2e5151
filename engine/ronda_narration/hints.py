"""Why a Ronda card is good or bad, for hints and reviews."""

from ronda_engine.hints import Candidate, Decision, Outlook, Why
from ronda_narration.audience import Audience
from ronda_narration.cards import card_names
from ronda_narration.language import Language, Text, _, plural

# Translators: here and below, "it" is the card that the player might play.
_STAYS = _("It stays on the table.")
OUTLOOKS = {
    Outlook.WINS_LEG: _("It wins the leg."),
    Outlook.ALL_GONE: _("It leaves no darba: the other three {rank}s have gone."),
    Outlook.NO_MATCH: _("The next player cannot match it."),
    Outlook.UNLIKELY_MATCH: _("It is the card that the next player is least likely to match."),
    Outlook.BAITS_DARBA: _("If it draws a darba, your side can counter."),
    Outlook.LAYS_PAIR: _("You hold another {rank} to take it back."),
    Outlook.KEEPS_CAPTURE: _("You keep your {rank} for a later capture."),
    Outlook.LEAVES_LITTLE: _("It leaves your opponents little to take."),
    Outlook.LAST_CAPTURE: _("It plays for the last capture of the round."),
    Outlook.RISKS_LEG: _("The next player's reply may win the leg."),
    Outlook.RISKS_COUNTER: _("The next player may counter it."),
    Outlook.RISKS_DARBA: _("The next player may match it for a darba."),
    Outlook.RISKS_MISSA: _("The next player may then clear the table."),
    Outlook.LEAVES_MORE: _("It leaves your opponents more to take."),
    Outlook.MISSES_CAPTURE: _("It passes up a better capture with your {rank}."),
    Outlook.SPENDS_CARD: _("It would be worth more later in the deal."),
    Outlook.LOSES_LAST_CAPTURE: _("It makes the last capture of the round harder to get."),
}


def candidate_text(candidate: Candidate, audience: Audience, seat: int) -> str:
    """What a card does at once, and what follows from it."""
    return _reason(audience.language_for(seat), candidate.why)


def decision_text(decision: Decision, audience: Audience, seat: int) -> str:
    """The verdict on a played card and, if there was one, the better card."""
    language = audience.language_for(seat)
    cards = card_names(language).cards
    played, best = cards[decision.played.card], cards[decision.best.card]
    if not decision.loss:
        verdict = language.say(_("Well played: {card}."), card=played)
        return f"{verdict} {_reason(language, decision.played_why)}"
    sentences = [
        language.say(_("You played {card}."), card=played),
        _outlook(language, decision.played_why),
        language.say(
            _("Better by {points} points: {card}."),
            card=best,
            points=decimal(language, decision.loss),
        ),
        _reason(language, decision.best_why),
    ]
    return " ".join(filter(None, sentences))


def decimal(language: Language, number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    # Translators: a number such as 1.5.
    return language.say(_("{whole}.{tenths}"), whole=whole, tenths=tenths)


def _reason(language: Language, why: Why) -> str:
    outlook = _outlook(language, why)
    if not why.takes:
        return outlook or language.say(_STAYS)
    count = why.points if why.counters else len(why.takes)
    return f"{language.say(_capture(why), count=count)} {outlook}".rstrip()


def _capture(why: Why) -> Text:
    if why.counters:
        return plural("It counters, for {count} point.", "It counters, for {count} points.")
    if why.darba and why.missa:
        return plural(
            "It makes a darba, takes {count} card and clears the table.",
            "It makes a darba, takes {count} cards and clears the table.",
        )
    if why.darba:
        return plural(
            "It makes a darba and takes {count} card.", "It makes a darba and takes {count} cards."
        )
    if why.missa:
        return plural(
            "It takes {count} card and clears the table.",
            "It takes {count} cards and clears the table.",
        )
    return plural("It takes {count} card.", "It takes {count} cards.")


def _outlook(language: Language, why: Why) -> str:
    if why.outlook is Outlook.NOTHING:
        return ""
    return language.say(OUTLOOKS[why.outlook], rank=card_names(language).ranks[why.rank])
