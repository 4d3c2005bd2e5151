"""How to play Ronda under any options. One that changes nothing at this table is left out."""

from collections.abc import Iterator

from ronda_engine.games.ronda.rules import (
    BestTringa,
    ChainMissa,
    ChainPoints,
    DealSize,
    DeclareUntil,
    Declaring,
    FourOfAKind,
    LastCapture,
    Rules,
    TiedSets,
    side_count,
)
from ronda_engine.games.ronda.scoring import share
from ronda_narration import common
from ronda_narration.games.ronda import catching
from ronda_narration.language import _, plural
from ronda_narration.reader import Voice

_DEALS = {
    DealSize.THREES: _("Each player is dealt three cards, and four lie on the table."),
    DealSize.FOURS: _("Each player starts with four cards, and the table is empty."),
}
_CAPTURING = _(
    "Play one card on your turn. If its rank is on the table, you take that card and the run "
    "above it: a 5 takes the 5, 6 and 7. The 10 follows the 7. Any other card stays on the table."
)
_CHAIN_POINTS = {
    ChainPoints.KEPT: _("A counter takes the cards, but the points before it are kept."),
    ChainPoints.REPLACED: _("A counter takes the cards and cancels the points before it."),
}
_CHAIN_MISSA = {
    ChainMissa.STAYS: _("If the darba was also a missa, that point stays where it is."),
    ChainMissa.TRAVELS: _("If the darba was also a missa, that point goes with the counter."),
}
_FOUR_OF_A_KIND = {
    FourOfAKind.TWO_RONDAS: _("Four of a rank are two Rondas."),
    FourOfAKind.TRINGA: _("Four of a rank are one Tringa."),
}
_DECLARING = {
    Declaring.AUTOMATIC: _("Sets are declared for you, and paid at once."),
    Declaring.SECRET: _(
        "Sets are declared for you, without their rank. Rival sets are compared once the hands "
        "are played."
    ),
    Declaring.CALLED: _("Declare a set on your turn, before you play one of its cards."),
}
_BEST_SET = {
    BestTringa.HIGHEST: _("A Tringa beats a Ronda; otherwise the higher rank wins."),
    BestTringa.LOWEST: _(
        "A Tringa beats a Ronda. Of two Rondas the higher wins, but of two Tringas the lower."
    ),
}
_TIED_SETS = {
    TiedSets.SHARED: _("The best set takes the points of them all, and equal ones share them."),
    TiedSets.UNPAID: _("The best set takes the points of them all, but equal ones get nothing."),
}
_DEALERS_CAPTURE = _("The dealer earns them only with a 12, and gives them away with a 1.")
_LAST_CAPTURE = {
    LastCapture.OFF: (),
    LastCapture.CAPTURER: (_("That last capture is worth 5 points."), _DEALERS_CAPTURE),
    LastCapture.AGAINST_DEALER: (
        _("If anyone but the dealer captures last, 5 points go against the dealer."),
        _DEALERS_CAPTURE,
    ),
    LastCapture.LAST_CARD: (
        _(
            "The dealer's last card earns 5 points if it captures with a 12. If it captures with "
            "a 1, or takes nothing, they go to the other side."
        ),
    ),
}


def how_to_play(v: Voice, seats: tuple[int, ...]) -> list[str]:
    capturing = v.paragraph(_DEALS[v.rules.deal], _CAPTURING)
    if not v.rules.for_points:
        pile = _(
            "The deck is played once, and the last to capture takes what is left. The largest "
            "pile wins."
        )
        return [capturing, v.paragraph(*_sets(v.rules)), v.paragraph(*_cards(v.rules)), v.say(pile)]
    return [
        capturing,
        v.paragraph(*_bonuses(v.rules, seats)),
        v.paragraph(*_sets(v.rules)),
        _round_end(v, seats),
        " ".join(_winning(v, seats)),
    ]


def _missa_with_last_card(rules: Rules) -> str:
    if rules.last_card_missa:
        return _("Even the deck's last card can make a missa.")
    return _("The deck's last card makes no missa.")


def _bonuses(rules: Rules, seats: tuple[int, ...]) -> Iterator[str]:
    yield _(
        "Matching the card just laid is a darba, worth 1 point. Clearing the table is a missa, "
        "also worth 1."
    )
    yield _missa_with_last_card(rules)
    if 2 in seats and not rules.two_seat_counters:
        yield _("With two players, a darba cannot be countered.")
        if seats == (2,):
            return
        yield _(
            "With more, the next player can counter it with the third card of its rank for 5 "
            "points (khamsa), and the next with the fourth for 10 (achra)."
        )
    else:
        yield _(
            "The next player can counter a darba with the third card of its rank for 5 points "
            "(khamsa), and the next with the fourth for 10 (achra)."
        )
    yield _CHAIN_POINTS[rules.chain_points]
    yield _CHAIN_MISSA[rules.chain_missa]


def _sets(rules: Rules) -> Iterator[str]:
    if rules.for_points:
        yield _("A pair in your hand is a Ronda, worth 1, and three of a rank a Tringa, worth 5.")
    else:
        yield _("A pair in your hand is a Ronda, and three of a rank a Tringa.")
    if rules.deal is DealSize.FOURS:
        yield _FOUR_OF_A_KIND[rules.four_of_a_kind]
    if rules.declare_until is DeclareUntil.FIRST_CARD:
        yield _("Declare a set on your turn, before you play your first card of the deal.")
    else:
        yield _DECLARING[rules.declarations]
    yield _BEST_SET[rules.best_tringa]
    if rules.for_points:
        yield _TIED_SETS[rules.tied_sets]
    if rules.catching:
        yield catching.HOW_TO_PLAY


def _cards(rules: Rules) -> Iterator[str]:
    yield _(
        "Clearing the table is a missa. A missa, or the best set of a deal, earns one card from "
        "the next player's pile."
    )
    yield _("Equal best sets earn nothing.")
    yield _missa_with_last_card(rules)


def _round_end(v: Voice, seats: tuple[int, ...]) -> str:
    shares = sorted({share(v.rules, side_count(v.rules, count)) for count in seats}, reverse=True)
    if len(shares) > 1:
        count = _("Each card that you won above {share} scores 1 (above {less} with three sides).")
    elif shares[0]:
        count = _("Each card that you won above {share} scores 1.")
    else:
        count = _("Each card that you won scores 1.")
    return v.paragraph(
        _("When the deck is played out, the last to capture takes what is left."),
        *_LAST_CAPTURE[v.rules.last_capture],
        count,
        share=shares[0],
        less=shares[-1],
    )


def _winning(v: Voice, seats: tuple[int, ...]) -> Iterator[str]:
    rules: Rules = v.rules
    if 4 in seats:
        teams = _("Four players form two teams.")
        yield v.say(teams if rules.teams else _("There are no teams: everyone plays alone."))
    one_leg = _("The first to {target} wins.")
    first = one_leg if rules.race == 1 else _("The first to {target} wins the leg.")
    yield v.say(first, target=rules.target)
    if rules.rounds:
        lead = plural(
            "So does whoever leads once the deck has been played {count} time.",
            "So does whoever leads once the deck has been played {count} times.",
        )
        yield v.say(lead, count=rules.rounds)
    if rules.race > 1:
        yield common.race(v)
    if rules.milestone:
        call = _("Reaching {score} is called “Df3 Sghir”: a milestone, worth no points.")
        yield v.say(call, score=rules.milestone)
