"""The titles of Ronda's rulesets and options."""

from ronda_narration.common import RACE, YES_OR_NO
from ronda_narration.language import _
from ronda_narration.words import Heading, OptionWords

RULESETS = {
    "ronda-classic": Heading(_("Ronda"), _("Three cards each and four on the table; first to 41.")),
    "ronda-morocco-play": Heading(
        _("Ronda (Morocco Play)"),
        _("Four-card deals, called declarations and a last-capture bonus; first to 41."),
    ),
    "ronda-family": Heading(
        _("Family Ronda"), _("One round, with bonuses paid in cards; the largest pile wins.")
    ),
}
OPTIONS = {
    "deal": OptionWords(
        _("Cards in a deal"),
        _("Three cards each with four on the table, or four each onto an empty table."),
        {"threes": _("Three each"), "fours": _("Four each")},
    ),
    "declarations": OptionWords(
        _("Declarations"),
        _("Whether sets are paid as dealt, announced without their rank, or called by the player."),
        {"automatic": _("Automatic"), "secret": _("Rank kept secret"), "called": _("Called")},
    ),
    "best-tringa": OptionWords(
        _("Best Tringa"),
        _("Which of two Tringas wins."),
        {"highest": _("The highest"), "lowest": _("The lowest")},
    ),
    "four-of-a-kind": OptionWords(
        _("Four of a rank"),
        _("What four cards of a rank in one hand count as."),
        {"two-rondas": _("Two Rondas"), "tringa": _("One Tringa")},
    ),
    "last-card-missa": OptionWords(
        _("Missa with the last card"),
        _("Whether a round's very last card can earn a missa."),
        YES_OR_NO,
    ),
    "target": OptionWords(_("Points to win"), _("The score that wins a leg.")),
    "race": RACE,
    "two-seat-counters": OptionWords(
        _("Counters with two players"),
        _("Whether a darba can be countered with two seats."),
        YES_OR_NO,
    ),
    "chain-points": OptionWords(
        _("Points before a counter"),
        _("Whether the points before a counter are kept or cancelled by it."),
        {"kept": _("Kept"), "replaced": _("Cancelled")},
    ),
    "chain-missa": OptionWords(
        _("Missa after a counter"),
        _("Whether a missa made by a darba stays with its side or moves with each counter."),
        {"stays": _("Stays with its side"), "travels": _("Goes with the counter")},
    ),
    "last-capture": OptionWords(
        _("Last-capture bonus"),
        _("Who earns 5 points for the last capture of a round."),
        {
            "off": _("No bonus"),
            "capturer": _("To whoever captures last"),
            "against-dealer": _("Against the dealer"),
            "last-card": _("By the very last card"),
        },
    ),
    "milestone": OptionWords(
        _("Milestone (Df3 Sghir)"),
        _("The score that is called out as “Df3 Sghir”, for no points, or 0 for none."),
    ),
    "teams": OptionWords(_("Teams"), _("Whether four seats play as two teams."), YES_OR_NO),
    "tied-sets": OptionWords(
        _("Equal sets"),
        _("Whether equal best sets of different sides share the points or pay nobody."),
        {"shared": _("Share the points"), "unpaid": _("Pay nobody")},
    ),
    "card-points": OptionWords(
        _("Cards that score"),
        _("Whether only the cards above a side's share score at the count, or all of them."),
        {"above-share": _("Those above an even share"), "every-card": _("Every card")},
    ),
    "rounds": OptionWords(
        _("Rounds in a leg"),
        _("Rounds after which the side in the lead wins the leg, or 0 for none."),
    ),
    "declare-until": OptionWords(
        _("Time to declare"),
        _("Whether a set can be called while it is whole, or only before the seat's first card."),
        {"broken": _("While the set is whole"), "first-card": _("Before your first card")},
    ),
    "catching": OptionWords(
        _("Catching hidden sets"),
        _("Whether a set that is played undeclared can be caught."),
        YES_OR_NO,
    ),
}
