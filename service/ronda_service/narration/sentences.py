"""One sentence for each event. `side` is the word for what scores: `seat` or `team`."""

from collections.abc import Callable

from ronda_engine.core import events as common
from ronda_engine.core.events import EndReason, Event, ScoreReason, Secret
from ronda_engine.games import battle, kdoub, sota
from ronda_engine.games.kent import records as kent
from ronda_engine.games.ronda import events as ronda
from ronda_service.narration.words import counted, listed, named

SCORE_REASONS = {
    ScoreReason.DARBA: "the darba",
    ScoreReason.KHAMSA: "the khamsa",
    ScoreReason.ACHRA: "the achra",
    ScoreReason.MISSA: "the missa",
    ScoreReason.RONDA: "the best set, a Ronda",
    ScoreReason.TRINGA: "the best set, a Tringa",
    ScoreReason.LAST_CAPTURE: "the last-capture bonus",
    ScoreReason.CARD_COUNT: "the card count",
    ScoreReason.NEW_LEG: "the new leg, which starts from zero",
    ScoreReason.CARDS: "the cards taken",
    ScoreReason.CARD_PAID: "the card paid",
    ScoreReason.WENT_OUT: "going out, one for each seat still in",
    ScoreReason.LEG_WON: "winning the leg",
    ScoreReason.DEAL: "the cards dealt to it",
}
_COUNTERED = {ScoreReason.DARBA, ScoreReason.KHAMSA, ScoreReason.MISSA}
END_REASONS = {
    EndReason.RACE_WON: "enough legs have been won",
    EndReason.PILES_COUNTED: "the round is played out and the piles are counted",
    EndReason.FIRST_OUT: "the first seat is out",
    EndReason.ONE_SEAT_LEFT: "only one seat still has cards",
    EndReason.ALL_CARDS: "one seat holds every card",
    EndReason.TURN_LIMIT: "the last allowed turn has been played",
    EndReason.BOTH_SHORT: "both seats are equally short of cards at a tie",
    EndReason.RESIGNATION: "a seat resigned",
}


def sentence(event: Event | Secret, side: str) -> str:
    for teller in _TELLERS:
        if text := teller(event, side):
            return f"{text[0].upper()}{text[1:]}."
    raise NotImplementedError(f"{type(event).__name__} has no sentence")


def _common(event: Event | Secret, side: str) -> str | None:
    match event:
        case common.Dealt(dealer, counts, table, stock_size, last_deal):
            equal = len(set(counts)) == 1
            text = f"seat {dealer} deals " + (
                f"{counted(counts[0], 'card')} each"
                if equal
                else f"hands of {listed(counts)} cards"
            )
            if table:
                text += f" and turns up {listed(table)}"
            if stock_size:
                return f"{text}, leaving {stock_size} in the stock"
            return f"{text}; this deck has no more" if last_deal else text
        case common.Scored(number, points, reason) if points < 0 and reason in _COUNTERED:
            earned = f"the {-points} it scored for {SCORE_REASONS[reason]}"
            return f"{side} {number} is countered, and loses {earned}"
        case common.Scored(number, points, reason):
            change = f"{'scores' if points >= 0 else 'loses'} {abs(points)}"
            return f"{side} {number} {change} for {SCORE_REASONS[reason]}"
        case common.TimedOut(seat):
            return f"seat {seat} runs out of time, and the referee moves for it"
        case common.Resigned(seat):
            return f"seat {seat} resigns"
        case common.WentOut(seat):
            return f"seat {seat} has no cards left and is out"
        case common.LegEnded(leg, winners):
            return f"leg {leg} goes to {named(side, winners) if winners else 'nobody'}"
        case common.MatchEnded(winners, losers, why):
            outcome = f"Won by {named(side, winners)}; lost by {named(side, losers)}"
            return f"the match is over: {END_REASONS[why]}. {outcome if losers else 'It is a draw'}"
        case common.CardsReceived(cards):
            return f"receives {listed(cards)}"
        case common.CardsGiven(cards):
            return f"gives up {listed(cards)}"
    return None


def _ronda(event: Event | Secret, side: str) -> str | None:
    match event:
        case ronda.RoundStarted(leg, number, dealer):
            return f"round {number} begins, in leg {leg}, with seat {dealer} as dealer"
        case ronda.CardPlayed(seat, card):
            return f"seat {seat} plays {card}"
        case ronda.Captured(seat, card, cards):
            run = f", and the run above it: {listed(cards[1:])}" if cards[1:] else ""
            return f"seat {seat} captures {cards[0]} with {card}{run}"
        case ronda.Darba(seat, victim):
            return f"darba: seat {seat} matched the card that seat {victim} had just left"
        case ronda.Countered(seat, victim, card, cards, length):
            name = "khamsa" if length == 3 else "achra"
            taken = f"takes {listed(cards)} from seat {victim}"
            return f"{name}: seat {seat} counters with {card} and {taken}"
        case ronda.ChainClosed(holder):
            return f"the darba chain closes, so seat {holder} keeps its cards and points"
        case ronda.Missa(seat):
            return f"missa: seat {seat} cleared the table"
        case ronda.Declared(seat, kind):
            return f"seat {seat} declares a {kind.name.title()}"
        case ronda.DeclarationsSettled(sets, best):
            held = listed(
                f"seat {one.seat}'s {one.kind.name.title()}{f' of {one.rank}s' if one.rank else ''}"
                for one in sets
            )
            return f"declarations are settled: {held}. The best is held by {named(side, best)}"
        case ronda.LeftoversTaken(seat, cards):
            return f"seat {seat} captured last, so it takes the leftovers: {listed(cards)}"
        case ronda.PilesCounted(sizes, share):
            piles = listed(f"{side} {number} has {size}" for number, size in enumerate(sizes))
            return f"the piles are counted: {piles}. Each card above {share} scores a point"
        case ronda.MilestoneReached(number, milestone):
            return f"Df3 Sghir: {side} {number} has reached {milestone}"
        case ronda.CardOwed(debtor, creditor, reason):
            return f"seat {debtor} owes seat {creditor} a card for {SCORE_REASONS[reason]}"
        case ronda.CardPaid(debtor, creditor):
            return f"seat {debtor} pays seat {creditor} a card from its pile"
    return None


def _kdoub(event: Event | Secret, _side: str) -> str | None:
    match event:
        case kdoub.Claimed(seat, count, rank):
            return f"seat {seat} lays {counted(count, 'card')} face down and claims rank {rank}"
        case kdoub.Challenged(seat, claimant, rank, cards, truthful):
            shown = f"{listed(cards)}, so it was {'true' if truthful else 'a lie'}"
            return (
                f"seat {seat} challenges seat {claimant}'s claim of rank {rank}, and sees {shown}"
            )
        case kdoub.PileTaken(seat, count):
            return f"seat {seat} picks up the pile of {counted(count, 'card')}"
    return None


def _sota(event: Event | Secret, _side: str) -> str | None:
    match event:
        case sota.CardDrawn(seat, giver, position):
            return f"seat {seat} draws from seat {giver}, at position {position}"
        case sota.SetShed(seat, cards):
            return f"seat {seat} sheds {listed(cards)}"
        case sota.TurnedToPairs():
            return "too many draws have passed without a set, so pairs are shed from now on"
    return None


def _kent(event: Event | Secret, side: str) -> str | None:
    match event:
        case kent.Swapped(seat, gave, took):
            return f"seat {seat} puts down {listed(gave)} and takes {listed(took)}"
        case kent.Passed(seat):
            return f"seat {seat} passes"
        case kent.TableReplaced(table, reshuffled):
            refill = " the discards are shuffled into the stock and" if reshuffled else ""
            return f"all have passed, so{refill} a new table is turned: {listed(table)}"
        case kent.Signalled(seat, gesture):
            return f"seat {seat} makes gesture {gesture}"
        case kent.KentCalled(seat, partner, correct):
            verdict = f"rightly: seat {partner} holds"
            verdict = verdict if correct else f"wrongly: seat {partner} does not hold"
            return f"seat {seat} calls Kent, {verdict} four of a rank"
        case kent.KentCountered(seat, accused, correct):
            verdict = "rightly: one" if correct else "wrongly: neither"
            return f"seat {seat} counters {side} {accused}, {verdict} of them holds four of a rank"
        case kent.GestureSuggested(gesture):
            return f"is suggested gesture {gesture}"
    return None


def _battle(event: Event | Secret, _side: str) -> str | None:
    match event:
        case battle.Flipped(seat, card, face_down):
            hidden = f" lays {counted(face_down, 'card')} face down and" if face_down else ""
            return f"seat {seat}{hidden} flips {card}"
        case battle.Tied():
            return "the cards are tied"
        case battle.TurnWon(seat, count):
            return f"seat {seat} wins the turn and takes {counted(count, 'card')}"
        case battle.RanShort(seat):
            return f"seat {seat} has too few cards to go on, and gives them all up"
    return None


_TELLERS: tuple[Callable[[Event | Secret, str], str | None], ...] = (
    _common,
    _ronda,
    _kdoub,
    _sota,
    _kent,
    _battle,
)
