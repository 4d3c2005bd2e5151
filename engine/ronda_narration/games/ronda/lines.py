"""The events of Ronda, apart from its points."""

from collections import Counter

from ronda_engine.core.events import Dealt, Event, LapsedDebt, MatchEnded, Scored, ScoreReason
from ronda_engine.games.ronda import events
from ronda_engine.games.ronda.events import SetKind
from ronda_engine.games.ronda.rules import TiedSets
from ronda_narration import common, endings
from ronda_narration.games.ronda import catching
from ronda_narration.language import _, plural
from ronda_narration.reader import Reader, Teller, rank_of

_SETS = {SetKind.RONDA: _("a Ronda"), SetKind.TRINGA: _("a Tringa")}
_RANKED_SETS = {SetKind.RONDA: _("a Ronda of {ranks}"), SetKind.TRINGA: _("a Tringa of {ranks}")}
BONUSES = {
    ScoreReason.MISSA: _("a missa"),
    ScoreReason.RONDA: _("a Ronda"),
    ScoreReason.TRINGA: _("a Tringa"),
    # An older release that served the match kept the debt, but not what it was for.
    None: _("an earlier bonus"),
}


def _round_started(r: Reader, event: events.RoundStarted) -> str:
    if event.leg > 1:
        return r.say(_("Round {round} begins, in leg {leg}."), round=event.round, leg=event.leg)
    return r.say(_("Round {round} begins."), round=event.round)


def hands_dealt(r: Reader, event: Dealt) -> str:
    if not event.last_deal:
        return common.hands_dealt(r, event)
    you = _("You deal the last cards of the round.")
    return r.about(event.dealer, you, _("{name} deals the last cards of the round."))


def _card_played(r: Reader, event: events.CardPlayed) -> str:
    you, other = _("You play {card}."), _("{name} plays {card}.")
    return r.about(event.seat, you, other, card=r.cards[event.card])


def _captured(r: Reader, event: events.Captured) -> str:
    if len(event.cards) == 1:
        you, other = _("You take {card}."), _("{name} takes {card}.")
        return r.about(event.seat, you, other, card=r.cards[event.cards[0]])
    # Translators: {low} and {high} are the numbers on the cards.
    you = _("You take the run from {low} to {high}.")
    other = _("{name} takes the run from {low} to {high}.")
    low, *_between, high = map(rank_of, event.cards)
    return r.about(event.seat, you, other, low=low, high=high)


def _darba(r: Reader, event: events.Darba) -> str:
    return r.between(
        event.seat,
        event.victim,
        _("Darba! You match the card that {other} just laid."),
        _("Darba! {name} matches the card that you just laid."),
        _("Darba! {name} matches the card that {other} just laid."),
    )


def _countered(r: Reader, event: events.Countered) -> str:
    if event.length == 3:
        texts = (
            _("Khamsa! You counter and take the darba's cards from {other}."),
            _("Khamsa! {name} counters and takes the darba's cards from you."),
            _("Khamsa! {name} counters and takes the darba's cards from {other}."),
        )
    else:
        texts = (
            _("Achra! You counter and take the khamsa's cards from {other}."),
            _("Achra! {name} counters and takes the khamsa's cards from you."),
            _("Achra! {name} counters and takes the khamsa's cards from {other}."),
        )
    return r.between(event.seat, event.victim, *texts)


def _chain_closed(r: Reader, event: events.ChainClosed) -> str:
    you = _("No counter follows: you keep the cards.")
    return r.about(event.holder, you, _("No counter follows: {name} keeps the cards."))


def _missa(r: Reader, event: events.Missa) -> str:
    you, other = _("Missa! You clear the table."), _("Missa! {name} clears the table.")
    return r.about(event.seat, you, other)


def _declared(r: Reader, event: events.Declared) -> str:
    you, other = _("You declare {set}."), _("{name} declares {set}.")
    if r.last(Event, event) == event:
        you, other = _("You declare a second Ronda."), _("{name} declares a second Ronda.")
    return r.about(event.seat, you, other, set=r.say(_SETS[event.kind]))


def _settled(r: Reader, event: events.DeclarationsSettled) -> str:
    sets = [
        r.about(one.seat, _("{set} for you"), _("{set} for {name}"), set=_set_name(r, one, times))
        for one, times in Counter(event.declarations).items()
    ]
    shared = r.rules.for_points and r.rules.tied_sets is TiedSets.SHARED
    text = (
        _("The best sets are equal, so nobody is paid: {sets}.")
        if len(event.best_sides) > 1 and not shared
        else _("Sets in this deal: {sets}.")
    )
    return r.say(text, sets=r.language.listed(sets))


def _set_name(r: Reader, one: events.Declaration, times: int) -> str:
    if one.rank is None:
        return r.say(_("two Rondas") if times > 1 else _SETS[one.kind])
    text = _("two Rondas of {ranks}") if times > 1 else _RANKED_SETS[one.kind]
    return r.say(text, ranks=r.plurals[one.rank])


def _leftovers(r: Reader, event: events.LeftoversTaken) -> str:
    bonus = any(type(one) is Scored and one.capturer is not None for one in r.after(event))
    # A bonus tells who captured last. From a position, perhaps nobody has.
    if bonus or event.rank is None:
        you, other = _("You take what is left."), _("{name} takes what is left.")
    else:
        you = _("You captured last, and take what is left.")
        other = _("{name} captured last, and takes what is left.")
    return r.about(event.seat, you, other)


def _piles_counted(r: Reader, event: events.PilesCounted) -> str:
    return r.say(_("Cards won: {tally}."), tally=r.tally(event.pile_sizes))


def _milestone(r: Reader, event: events.MilestoneReached) -> str:
    you = _("Df3 Sghir! You reach {score}: a milestone, worth no points.")
    others = plural(
        "Df3 Sghir! {name} reaches {score}: a milestone, worth no points.",
        "Df3 Sghir! {name} reach {score}: a milestone, worth no points.",
    )
    return r.about_sides((event.side,), you, others, score=event.milestone)


def _card_owed(r: Reader, event: events.CardOwed) -> str:
    return _debt(
        r,
        event,
        _("You owe {other} a card for {bonus}."),
        _("{name} owes you a card for {bonus}."),
        _("{name} owes {other} a card for {bonus}."),
    )


def _card_paid(r: Reader, event: events.CardPaid) -> str:
    return _debt(
        r,
        event,
        _("You pay {other} a card for {bonus}."),
        _("{name} pays you a card for {bonus}."),
        _("{name} pays {other} a card for {bonus}."),
    )


def _match_ended(r: Reader, event: MatchEnded) -> str:
    lapsed = [_lapsed(r, debt) for debt in dict.fromkeys(event.lapsed_debts)]
    return " ".join([endings.outcome(r), *lapsed])


def _lapsed(r: Reader, debt: LapsedDebt) -> str:
    return _debt(
        r,
        debt,
        _("You never paid {other} for {bonus}: that debt lapses."),
        _("{name} never paid you for {bonus}: that debt lapses."),
        _("{name} never paid {other} for {bonus}: that debt lapses."),
    )


def _debt(r: Reader, debt: events.CardOwed | events.CardPaid | LapsedDebt, *texts: str) -> str:
    return r.between(debt.debtor, debt.creditor, *texts, bonus=r.say(BONUSES[debt.reason]))


def repeats(r: Reader, event: object) -> bool:
    match event:
        case Scored(reason=reason):
            return reason in (ScoreReason.CARDS, ScoreReason.CARD_PAID, ScoreReason.NEW_LEG)
        case events.CardOwed(debtor, creditor, reason):
            return events.CardPaid(debtor, creditor, reason) in r.after(event)
        case events.ChainClosed():
            return r.last(events.Countered, event) is not None
        case events.DeclarationsSettled(declarations, best_sides):
            # Without ranks it only lists the sets that were just declared.
            return len(best_sides) == 1 and declarations[0].rank is None
    return common.is_only_leg(r, event)


LINES: dict[type, Teller] = {
    Dealt: lambda r, event: (common.dealt if event.table else hands_dealt)(r, event),
    MatchEnded: _match_ended,
    events.RoundStarted: _round_started,
    events.CardPlayed: _card_played,
    events.Captured: _captured,
    events.Darba: _darba,
    events.Countered: _countered,
    events.ChainClosed: _chain_closed,
    events.Missa: _missa,
    events.Declared: _declared,
    events.DeclarationsSettled: _settled,
    events.CatchCalled: catching.called,
    events.LeftoversTaken: _leftovers,
    events.PilesCounted: _piles_counted,
    events.MilestoneReached: _milestone,
    events.CardOwed: _card_owed,
    events.CardPaid: _card_paid,
}
