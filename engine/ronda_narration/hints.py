"""Why a Ronda card is good or bad, for hints and reviews."""

from ronda_engine import Declare
from ronda_engine.hints import Candidate, Decision, Flaw, Outlook, Why
from ronda_narration.audience import Audience
from ronda_narration.cards import card_names
from ronda_narration.language import Language, Text, _, plural

OUTLOOKS = {
    # Translators: here and below, "it" is a card of the Spanish deck that has just been named.
    Outlook.WINS_LEG: _("It wins the leg."),
    Outlook.ALL_GONE: _("It leaves no darba: the other three {rank}s have gone."),
    Outlook.NO_MATCH: _("The next player cannot match it."),
    Outlook.BAITS_DARBA: _("If it draws a darba, your side can counter."),
    Outlook.LAYS_PAIR: _("You hold another {rank} to take it back."),
}
FLAWS = {
    Flaw.MISSES_CAPTURE: (
        _("It passes up a better capture."),
        _("It gains more at once than {rival}."),
    ),
    Flaw.RISKS_LEG: (
        _("The next player's reply may win the leg."),
        _("It is less likely than {rival} to let the next player win the leg."),
    ),
    Flaw.RISKS_COUNTER: (
        _("The next player may counter it."),
        _("It is less likely than {rival} to be countered."),
    ),
    Flaw.RISKS_DARBA: (
        _("The next player may match it for a darba."),
        _("It is safer from a darba than {rival}."),
    ),
    Flaw.RISKS_MISSA: (
        _("The next player may then clear the table."),
        _("It is less likely than {rival} to let the next player clear the table."),
    ),
    Flaw.LEAVES_MORE: (
        _("It leaves the next player more to take."),
        _("It leaves the next player less to take than {rival}."),
    ),
    Flaw.SPENDS_CAPTURE: (
        _("It would be worth more later in the deal."),
        _("You keep {rival} for a later capture."),
    ),
    Flaw.SPENDS_CARD: (
        _("It leaves you a weaker hand for the rest of the deal."),
        _("You keep {rival}, which should be of more use later in the deal."),
    ),
    Flaw.LOSES_LAST_CAPTURE: (
        _("It makes the last capture of the round harder to get."),
        _("It does more than {rival} to win the last capture of the round."),
    ),
}
"""Each as it is said of the card that has it, and of a card whose rival has it."""


def candidate_text(candidate: Candidate, audience: Audience, seat: int) -> str:
    """Names the card, and says what it does and why it is better than the next."""
    language, why = audience.language_for(seat), candidate.why
    if isinstance(candidate.move, Declare):
        return language.say(_("Declare first: playing a card of your set would forfeit it."))
    name = card_names(language).cards[candidate.move.card]
    if why.flaw:
        points = decimal(language, why.behind)
        opening = language.say(_("Worse by {points} points: {card}."), card=name, points=points)
        said = [opening, _does(language, why), _flaw(language, why), _edge(language, why)]
    else:
        said = [language.say(_("Play {card}."), card=name)]
        said += _merits(language, candidate.move.card, why)
        said.append(_edge(language, why) or language.say(_("It is your last card.")))
    return " ".join(filter(None, said))


def decision_text(decision: Decision, audience: Audience, seat: int) -> str:
    """The verdict on a played card and, if there was one, the better card."""
    language = audience.language_for(seat)
    cards = card_names(language).cards
    played, best = cards[decision.played.card], cards[decision.best.card]
    merits = _merits(language, decision.best.card, decision.best_why)
    if decision.loss:
        points = decimal(language, decision.loss)
        said = [
            language.say(_("You played {card}."), card=played),
            _flaw(language, decision.played_why),
            language.say(_("Better by {points} points: {card}."), card=best, points=points),
            *merits,
        ]
    else:
        verdict = language.say(_("Well played: {card}."), card=played)
        edge = _edge(language, decision.played_why)
        said = [verdict, *merits, edge or language.say(_("No other card was clearly better."))]
    return " ".join(filter(None, said))


def decimal(language: Language, number: float) -> str:
    whole, tenths = f"{number:.1f}".split(".")
    # Translators: a number such as 1.5.
    return language.say(_("{whole}.{tenths}"), whole=whole, tenths=tenths)


def _merits(language: Language, card: str, why: Why) -> list[str]:
    rank = card_names(language).ranks[card.partition("-")[0]]
    outlook = language.say(OUTLOOKS[why.outlook], rank=rank) if why.outlook else ""
    return [_does(language, why), outlook]


def _flaw(language: Language, why: Why) -> str:
    return language.say(FLAWS[why.flaw][0]) if why.flaw else ""


def _edge(language: Language, why: Why) -> str:
    if why.rival is None:
        return ""
    text = FLAWS[why.rival_flaw][1] if why.rival_flaw else _("It is as good as {rival}.")
    return language.say(text, rival=card_names(language).cards[why.rival])


def _does(language: Language, why: Why) -> str:
    count = why.points if why.counters else len(why.takes)
    return language.say(_capture(why), count=count) if why.takes else ""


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
