"""Ronda's variants, as data. No code asks which preset it runs."""

from enum import IntEnum

from msgspec.structs import asdict, replace

from ronda_engine.core.errors import Malformed, Reason
from ronda_engine.core.options import TRUE_OR_FALSE, Choice, Number, Option, spelled
from ronda_engine.core.records import Packed


class DealSize(IntEnum):
    THREES = 0
    FOURS = 1


class Declaring(IntEnum):
    AUTOMATIC = 0
    SECRET = 1
    CALLED = 2


class BestTringa(IntEnum):
    HIGHEST = 0
    LOWEST = 1


class FourOfAKind(IntEnum):
    TWO_RONDAS = 0
    TRINGA = 1


class ChainPoints(IntEnum):
    KEPT = 0
    REPLACED = 1


class ChainMissa(IntEnum):
    STAYS = 0
    TRAVELS = 1


class LastCapture(IntEnum):
    OFF = 0
    CAPTURER = 1
    AGAINST_DEALER = 2
    LAST_CARD = 3


class TiedSets(IntEnum):
    SHARED = 0
    UNPAID = 1


class CardPoints(IntEnum):
    ABOVE_SHARE = 0
    EVERY_CARD = 1


class DeclareUntil(IntEnum):
    BROKEN = 0
    FIRST_CARD = 1


class Rules(Packed):
    deal: DealSize = DealSize.THREES
    declarations: Declaring = Declaring.AUTOMATIC
    best_tringa: BestTringa = BestTringa.HIGHEST
    four_of_a_kind: FourOfAKind = FourOfAKind.TWO_RONDAS
    target: int = 41
    race: int = 1
    two_seat_counters: bool = False
    chain_points: ChainPoints = ChainPoints.KEPT
    chain_missa: ChainMissa = ChainMissa.STAYS
    last_card_missa: bool = False
    last_capture: LastCapture = LastCapture.OFF
    milestone: int = 0
    for_points: bool = True
    """Otherwise there is one round, bonuses are paid in cards, and the largest pile wins."""
    teams: bool = True
    darba: bool = True
    opening_row: bool = False
    """Whether the opening table may be four ranks in a row."""
    tied_sets: TiedSets = TiedSets.SHARED
    card_points: CardPoints = CardPoints.ABOVE_SHARE
    rounds: int = 0

    @property
    def declare_until(self) -> DeclareUntil:
        return DeclareUntil.BROKEN

    @property
    def catching(self) -> bool:
        return False


class StrictRules(Rules):
    """The rules of a match with either of these options. Others do not store the fields."""

    declare_until: DeclareUntil = DeclareUntil.BROKEN
    catching: bool = False


_STRICT_FIELDS = ("declare_until", "catching")

CLASSIC = Rules()
MOROCCO_PLAY = Rules(
    deal=DealSize.FOURS,
    declarations=Declaring.CALLED,
    best_tringa=BestTringa.LOWEST,
    two_seat_counters=True,
    chain_points=ChainPoints.REPLACED,
    last_card_missa=True,
    last_capture=LastCapture.CAPTURER,
    milestone=20,
)
FAMILY = Rules(
    declarations=Declaring.SECRET,
    target=0,
    last_card_missa=True,
    for_points=False,
    teams=False,
    darba=False,
    opening_row=True,
)

FAMILY_OPTIONS: tuple[Option, ...] = (
    Choice("deal", spelled(DealSize), conflicts=(("fours", 3),)),
    Choice("declarations", spelled(Declaring)),
    Choice("best-tringa", spelled(BestTringa)),
    Choice("four-of-a-kind", spelled(FourOfAKind)),
    Choice("last-card-missa", TRUE_OR_FALSE),
)
POINTS_OPTIONS: tuple[Option, ...] = (
    *FAMILY_OPTIONS,
    Number("target", 1, 1000),
    Number("race", 1, 99),
    Choice("two-seat-counters", TRUE_OR_FALSE),
    Choice("chain-points", spelled(ChainPoints)),
    Choice("chain-missa", spelled(ChainMissa)),
    Choice(
        "last-capture",
        spelled(LastCapture),
        conflicts=(("capturer", 3), ("against-dealer", 3), ("last-card", 3)),
    ),
    Number("milestone", 0, 1000),
    Choice("teams", TRUE_OR_FALSE),
    Choice("tied-sets", spelled(TiedSets)),
    Choice("card-points", spelled(CardPoints)),
    Number("rounds", 0, 99),
    Choice("declare-until", spelled(DeclareUntil)),
    Choice("catching", TRUE_OR_FALSE),
)


def side_count(rules: Rules, seat_count: int) -> int:
    return 2 if rules.teams and seat_count == 4 else seat_count


def amend(rules: Rules, **changes: int) -> Rules:
    strict = {name: value for name in _STRICT_FIELDS if (value := changes.pop(name, 0))}
    rules = replace(rules, **changes)
    return StrictRules(**asdict(rules), **strict) if strict else rules  # type: ignore[arg-type]


def check_rules(rules: Rules, seat_count: int) -> None:
    if isinstance(rules, StrictRules) and rules.declarations is not Declaring.CALLED:
        option = "catching=true" if rules.catching else "declare-until=first-card"
        raise Malformed(
            Reason.INVALID_OPTION,
            f"options.{option} needs declarations=called: set that too, or leave this out",
        )
    if rules.last_capture is not LastCapture.OFF and side_count(rules, seat_count) > 2:
        raise Malformed(
            Reason.INVALID_OPTION,
            "options.last-capture needs two sides, and teams=false makes four: "
            "set last-capture=off, or teams=true",
        )


def state_format(rules: Rules, from_position: bool) -> int:
    if isinstance(rules, StrictRules):
        return 3
    later_rule = (
        rules.last_capture is LastCapture.LAST_CARD
        or (rules.for_points and not rules.teams)
        or rules.tied_sets is not TiedSets.SHARED
        or rules.card_points is not CardPoints.ABOVE_SHARE
        or rules.rounds > 0
    )
    return 2 if later_rule or from_position else 1
