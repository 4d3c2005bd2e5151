// Written by `npm run generate`. Do not edit.

/** Exactly one of the fields of T. Testing a field narrows the type. */
export type OneOf<T> = {
  [K in keyof T]: Pick<T, K> & { [Other in Exclude<keyof T, K>]?: never };
}[keyof T];

/** A start, a person's move, a person who has come back, or a wake-up. */
export type AdvanceMatchRequest = {
  /** The match to deal. Give either this or `state`. */
  start?: StartMatchRequest;
  /** The stored state. One from any other call is taken over. */
  state?: string;
  /** Kept in the state, so send it only to start, to take over or to change it. */
  control?: Control;
  /** This person is here. A bot's seat, or one that has left, is `NOT_YOUR_TURN`. */
  seat?: number;
  /** That seat's move: any but `timeout`. A refusal refuses the whole call. */
  move?: Move;
  /** The revision that the player was looking at. Every move but `resign` and `leave` needs it, and is refused as `STALE_MOVE` if what it answered has passed. */
  seenRevision?: number;
  /** Seconds since 1970, best from the clock that you compare with `wakeAt`. By default the replica's. */
  now?: number;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** All that happened, and when to call again. */
export type AdvanceMatchResponse = {
  /** Store it if the stored state is still the one that you sent; otherwise call again with the stored one. With nothing to do, it is the same text. */
  state: string;
  /** The deal or the person's move, then all that was due: at most 100. */
  steps: MatchStep[];
  /** When to call again, within 2 s, in seconds since 1970. Absent once the match is over. */
  wakeAt?: number;
  /** The clock after the last step. */
  clock: Clock;
};

/** The move to judge. */
export type ApplyMoveRequest = {
  /** The state from the match's latest Update. */
  state: string;
  /** The seat that moves. */
  seat: number;
  /** The move. */
  move: Move;
  /** If given, the move is refused unless the state is at this revision. */
  expectedRevision?: number;
  /** The revision that the player was looking at. The move is refused as `STALE_MOVE` if what it answered has passed. For a `timeout`, send the seat's `awaitedSince`. `resign` and `leave` ignore it. */
  seenRevision?: number;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** The moves to judge. */
export type BatchApplyMovesRequest = {
  /** At most 64. Each is judged on its own state. */
  requests?: ApplyMoveRequest[];
};

/** The answers to a batch. */
export type BatchApplyMovesResponse = {
  /** Entry `i` answers `requests[i]`. */
  results: MoveResult[];
};

/** What everyone sees of a Battle match. */
export type BattleBoard = {
  /** Cards in each seat's stack. */
  stackSizes: number[];
  /** What each seat has laid in this turn. */
  laid: LaidCards[];
  /** Turns finished so far. */
  turns: number;
  /** Ties so far in this turn. */
  ties: number;
  /** The seat that dealt. */
  dealer: number;
};

/** All that is needed to draw the table. A hidden card is only ever a count. */
export type Board = OneOf<{
  ronda: RondaBoard;
  kdoub: KdoubBoard;
  sota: SotaBoard;
  kent: KentBoard;
  battle: BattleBoard;
  hez2: Hez2Board;
}>;

/** A seat that a computer plays. */
export type Bot = {
  /** The seat. */
  seat: number;
  /** `1` to `10`, or `easy` (1), `medium` (5) or `hard` (10). By default `medium`. */
  level?: string | number;
};

/** One move of a computer player. */
export type BotStep = {
  /** The seat that moved. */
  seat: number;
  /** Its move. */
  move: Move;
  /** What ApplyMove gives for that move. */
  update: Update;
};

/** Kent: says that the partner holds four of a rank. */
export type CallKent = {
  /** The leg this is meant for. If it has ended, the move is refused. */
  leg?: number;
};

/** One card that a seat could play, or its declaration. */
export type Candidate = {
  /** The move. */
  move: Move;
  /** What it is worth in points, from what the seat may know. */
  value: number;
  /** Names it and says why it beats the next, in the seat's language. Present with `narrate`. */
  text?: string;
};

/** What one card of the hand would do if played now. */
export type CapturePreview = {
  /** The card in hand. */
  card: string;
  /** The cards it would take: none if it would stay on the table. */
  takes: string[];
  /** True if it would counter the open chain, taking its cards from a pile. */
  counters: boolean;
  /** What it would earn at once as a darba, a counter or a missa. */
  points: number;
  /** True if it would be a darba. */
  darba: boolean;
  /** True if it would be a missa. */
  missa: boolean;
};

/** The played card took cards from the table into its side's pile. */
export type Captured = {
  /** The capturing seat. */
  seat: number;
  /** The card it played. */
  card: string;
  /** The match, then the run above it. */
  cards: string[];
};

/** A card passed between two hands. Those two seats learn it from private events. */
export type CardDrawn = {
  /** The seat that drew. */
  seat: number;
  /** The seat it drew from. */
  giver: number;
  /** The place it chose. */
  position: number;
};

/** Family Ronda: a bonus earned one card from the next seat's pile. `cardPaid` follows at once, or as soon as that pile has a card. */
export type CardOwed = {
  /** The seat that owes. */
  debtor: number;
  /** The seat that is owed. */
  creditor: number;
  /** The bonus that earned it. */
  reason: ScoreReason;
};

/** Family Ronda: one owed card passed from pile to pile. */
export type CardPaid = {
  /** The seat that paid. */
  debtor: number;
  /** The seat that was paid. */
  creditor: number;
  /** The bonus that it was owed for, however long ago. The oldest debt is paid first. Absent if an older release has forgotten it. */
  reason?: ScoreReason;
};

/** A card was played. It stays on the table unless `captured` or `countered` follows. */
export type CardPlayed = {
  /** The seat that played it. */
  seat: number;
  /** The card. */
  card: string;
};

/** Private: cards left this seat's hand face down. */
export type CardsGiven = {
  /** The cards. */
  cards: string[];
};

/** Private: cards came into this seat's hand. */
export type CardsReceived = {
  /** The cards. */
  cards: string[];
};

/** A seat accused another of playing a set undeclared. Any change of score follows. */
export type CatchCalled = {
  /** The catcher. */
  seat: number;
  /** The seat that it named. */
  accused: number;
  /** What the played cards show to be still unpaid. With 0 the catch was wrong. */
  worth: number;
};

/** Ronda with `catching`: says that an opposing seat has played a set without declaring it. It may be sent once in a turn, and the seat keeps the turn. */
export type CatchSet = {
  /** A seat of another side. */
  seat: number;
};

/** The open chain closed, so its provisional points are final. */
export type ChainClosed = {
  /** The seat that keeps the chain. */
  holder: number;
};

/** Kdoub: doubts the last claim. */
export type Challenge = Record<string, never>;

/** The last claim was challenged and its cards were shown. */
export type Challenged = {
  /** The challenger. */
  seat: number;
  /** The seat that made the claim. */
  claimant: number;
  /** The rank it had named. */
  rank: string;
  /** The cards it had laid. */
  cards: string[];
  /** True if every card was of that rank. */
  truthful: boolean;
};

/** Kdoub: lays cards face down and names a rank, truthfully or not. */
export type Claim = {
  /** One to three cards from the hand. */
  cards?: string[];
  /** The rank claimed. May be left out when the pile already has one. */
  rank?: string;
};

/** A seat laid cards face down. It alone gets a private `cardsGiven`. */
export type Claimed = {
  /** The claimant. */
  seat: number;
  /** How many cards it laid. */
  count: number;
  /** The rank it named. */
  rank: string;
};

/** Time and presence, for everyone. */
export type Clock = {
  /** When the awaited people's time runs out, in seconds since 1970. Present while it is running. */
  deadline?: number;
  /** The people who are away. */
  away: number[];
  /** The seats of `control.bots`. */
  bots: number[];
};

/** Who plays each seat, and how long people have. Lengths are kept to the millisecond. */
export type Control = {
  /** Each seat at most once. Every other seat is a person. */
  bots?: Bot[];
  /** How long a person has to move, from 0 to 604,800. By default 30. With 0 no one is timed out, and a person who does not move within `leaveSeconds` leaves. */
  turnSeconds?: number;
  /** How long players take to watch one move of a bot, from 0 to 60. By default 1. */
  botSeconds?: number;
  /** How long a person may be away before they leave, from 1 to 2,592,000. By default 180, or 86,400 when `turnSeconds` is 0. */
  leaveSeconds?: number;
};

/** Kent: says that someone in an opposing team holds four of a rank. */
export type CounterKent = {
  /** A seat of the accused team. May be left out when there are two teams. */
  seat?: number;
  /** The leg this is meant for. If it has ended, the move is refused. */
  leg?: number;
};

/** The played card took the chain's cards out of the previous holder's pile. */
export type Countered = {
  /** The countering seat. */
  seat: number;
  /** The seat that held the chain. */
  victim: number;
  /** The card it played. */
  card: string;
  /** The cards taken from the victim's pile. */
  cards: string[];
  /** 3 for a khamsa, 4 for an achra. */
  length: number;
};

/** The capture matched the card that the previous seat had just left. */
export type Darba = {
  /** The capturing seat. */
  seat: number;
  /** The seat that had left the card. */
  victim: number;
};

/** Cards were dealt. Each seat learns its own from a private `cardsReceived`. */
export type Dealt = {
  /** The seat that dealt. */
  dealer: number;
  /** How many cards each seat was given. */
  counts: number[];
  /** Cards turned face up on the table by this deal. */
  table: string[];
  /** Cards left in the stock. */
  stockSize: number;
  /** True when no more cards will be dealt from this deck. */
  lastDeal: boolean;
};

/** Family Ronda: cards that an empty pile owes. */
export type Debt = {
  /** The seat that owes. */
  debtor: number;
  /** The seat that is owed. */
  creditor: number;
  /** How many cards. */
  count: number;
};

/** One card that the seat chose among several. */
export type Decision = {
  /** Its index in `moves`. */
  index: number;
  /** What the seat played. */
  played: Move;
  /** The best card, by what the seat knew then. */
  best: Move;
  /** The points that the choice gave up, on average. */
  loss: number;
  /** The verdict in the seat's language. Present with `narrate`. */
  text?: string;
  /** The round, as the board showed it. */
  round: number;
  /** The seat's hand, just before it played. */
  hand: string[];
  /** The cards on the table then. */
  table: string[];
};

/** The cards a match is played with. */
export type Deck = {
  /** `spanish` or `french`. */
  name: string;
  /** Every card, in the order from which shuffles start. */
  cards: string[];
  /** Every rank, in that order. */
  ranks: string[];
};

/** A set that a seat has declared in this deal. */
export type Declaration = {
  /** The seat that holds it. */
  seat: number;
  /** Ronda or Tringa. */
  kind: SetKind;
  /** Its rank, absent while the rules keep it secret. */
  rank?: string;
};

/** The declared sets were compared. Their payment follows. */
export type DeclarationsSettled = {
  /** The sets, with their ranks where the rules show them. */
  declarations: Declaration[];
  /** The sides that hold the best set. */
  bestSides: number[];
};

/** Ronda with called declarations: declares every set of the hand that is still whole. The seat keeps the turn. */
export type Declare = Record<string, never>;

/** A seat announced one set. Its rank is not said. */
export type Declared = {
  /** The seat. */
  seat: number;
  /** Ronda or Tringa. */
  kind: SetKind;
};

/** Hez2: lays a card of the top card's rank, or of the suit in force. */
export type Discard = {
  /** The card. */
  card: string;
  /** The suit to follow, such as `coins`. A 7 must name one, and no other card may. */
  suit?: string;
};

/** A seat laid a card on the pile. */
export type Discarded = {
  /** The seat. */
  seat: number;
  /** The card. */
  card: string;
  /** The suit named with a 7. */
  suit?: string;
};

/** Sota: draws one card, blind, from the next seat still in. */
export type Draw = {
  /** A place in that hand, from 0. The hand is shuffled first. */
  position: number;
};

/** Why a match ended.
 *
 * - `END_REASON_RACE_WON`: A side won as many legs as the race asks for.
 * - `END_REASON_PILES_COUNTED`: Family Ronda: the round was played out and the piles were counted.
 * - `END_REASON_FIRST_OUT`: Kdoub and Hez2: the first seat went out.
 * - `END_REASON_ONE_SEAT_LEFT`: Kdoub, Sota and Hez2: only one seat still has cards.
 * - `END_REASON_ALL_CARDS`: Battle: one seat holds every card.
 * - `END_REASON_TURN_LIMIT`: Battle and Hez2: the last allowed turn was played.
 * - `END_REASON_BOTH_SHORT`: Battle: both seats were equally short of cards at a tie.
 * - `END_REASON_RESIGNATION`: A seat resigned.
 * - `END_REASON_DESERTION`: So many seats have left that at most one side still plays.
 * - `END_REASON_BLOCKED`: Hez2: every seat still in passed in a row, with no card left to draw. */
export type EndReason =
  | "END_REASON_RACE_WON"
  | "END_REASON_PILES_COUNTED"
  | "END_REASON_FIRST_OUT"
  | "END_REASON_ONE_SEAT_LEFT"
  | "END_REASON_ALL_CARDS"
  | "END_REASON_TURN_LIMIT"
  | "END_REASON_BOTH_SHORT"
  | "END_REASON_RESIGNATION"
  | "END_REASON_DESERTION"
  | "END_REASON_BLOCKED";

/** Something that everyone saw happen. Skip kinds you do not know: more may be added. */
export type Event = OneOf<{
  dealt: Dealt;
  scored: Scored;
  timedOut: TimedOut;
  resigned: Resigned;
  wentOut: WentOut;
  legEnded: LegEnded;
  matchEnded: MatchEnded;
  seatLeft: SeatLeft;
  roundStarted: RoundStarted;
  cardPlayed: CardPlayed;
  captured: Captured;
  darba: Darba;
  countered: Countered;
  chainClosed: ChainClosed;
  missa: Missa;
  declared: Declared;
  declarationsSettled: DeclarationsSettled;
  leftoversTaken: LeftoversTaken;
  pilesCounted: PilesCounted;
  milestoneReached: MilestoneReached;
  cardOwed: CardOwed;
  cardPaid: CardPaid;
  catchCalled: CatchCalled;
  claimed: Claimed;
  challenged: Challenged;
  pileTaken: PileTaken;
  cardDrawn: CardDrawn;
  setShed: SetShed;
  turnedToPairs: TurnedToPairs;
  swapped: Swapped;
  passed: Passed;
  tableReplaced: TableReplaced;
  signalled: Signalled;
  kentCalled: KentCalled;
  kentCountered: KentCountered;
  flipped: Flipped;
  tied: Tied;
  turnWon: TurnWon;
  ranShort: RanShort;
  discarded: Discarded;
  pickedUp: PickedUp;
  turnLost: TurnLost;
  stockRemade: StockRemade;
}>;

/** Battle: turns the top card of the stack. After a tie it first lays one face down. */
export type Flip = Record<string, never>;

/** A seat turned a card. */
export type Flipped = {
  /** The seat. */
  seat: number;
  /** The face-up card. */
  card: string;
  /** Cards laid face down before it: 1 after a tie, otherwise 0. */
  faceDown: number;
};

/** Private: the gesture suggested to this seat's team for the new leg. */
export type GestureSuggested = {
  /** From 1 to 16. No other team is given the same. */
  gesture: number;
};

/** What everyone sees of a Hez2 match. */
export type Hez2Board = {
  /** The top card of the pile. */
  topCard: string;
  /** The suit in force: the top card's, or the one named with it. */
  suit: string;
  /** The cards that the seat on turn must pick up, unless it discards a 2. */
  penalty: number;
  /** With `ones=answered`: the 1s that the seat on turn must answer or accept. */
  ones: number;
  /** Cards in hand, per seat. */
  handSizes: number[];
  /** Cards left to draw. */
  stockSize: number;
  /** Cards in the pile, with its top card. */
  pileSize: number;
  /** The seats that are out, first out first. */
  seatsOut: number[];
  /** The seat that dealt. */
  dealer: number;
};

/** A hand or a pile in a position. */
export type Holding = {
  /** The cards that are named. */
  cards?: string[];
  /** If given, it is filled up to this many cards with cards named nowhere. */
  count?: number;
};

/** The state to open. */
export type InspectMatchRequest = {
  /** A state from an Update. */
  state: string;
};

/** Everything in a state. Never show it to a player. */
export type InspectMatchResponse = {
  /** The match as it stands, with every seat's entry. */
  update: Update;
  /** The seed. */
  seed: string;
  /** Where every card is. */
  places: Place[];
  /** Every field of the game's record, as text. Its keys may change between releases. */
  fields: Record<string, string>;
  /** The version of the state's format. */
  format: number;
  /** The id of the key that sealed it. */
  keyId: string;
  /** Present when the match is at a position. StartMatch takes it back under the same options. */
  setup?: Setup;
};

/** What everyone sees of a Kdoub match. */
export type KdoubBoard = {
  /** Cards in hand, per seat. */
  handSizes: number[];
  /** Face-down cards in the pile. */
  pileSize: number;
  /** The seats that are out, first out first. */
  seatsOut: number[];
  /** The seat that dealt. */
  dealer: number;
  /** The claim that may be challenged, whose rank is the pile's. Absent on an empty pile. */
  lastClaim?: Claimed;
};

/** What a Kdoub seat alone knows besides its hand. */
export type KdoubNotes = {
  /** The cards it has laid in the pile. */
  laid: string[];
};

/** What everyone sees of a Kent match. */
export type KentBoard = {
  /** The four face-up cards. */
  table: string[];
  /** Starts at 1 and grows whenever the table changes, across legs too. */
  tableVersion: number;
  /** The leg, counted from 1. */
  leg: number;
  /** Cards in hand, per seat. */
  handSizes: number[];
  /** Cards not yet turned. */
  stockSize: number;
  /** Cards discarded from the table. */
  discardSize: number;
  /** The seats that have passed on this table. */
  passed: number[];
  /** Each seat's last gesture in this leg, or 0 for none. */
  gestures: number[];
  /** The seat that dealt this leg. */
  dealer: number;
  /** The call of Kent that ended the match, if one did. */
  finalCall?: KentCalled;
  /** The counter that ended the match, if one did. */
  finalCounter?: KentCountered;
};

/** A seat called Kent. */
export type KentCalled = {
  /** The caller. */
  seat: number;
  /** Its partner. */
  partner: number;
  /** True if the partner held four of a rank. */
  correct: boolean;
};

/** A seat accused another team. */
export type KentCountered = {
  /** The caller. */
  seat: number;
  /** The accused team. */
  accusedSide: number;
  /** True if one of that team held four of a rank. */
  correct: boolean;
};

/** What a Kent seat alone knows besides its hand. */
export type KentNotes = {
  /** The gesture suggested to its team for this leg. */
  suggestedGesture: number;
};

/** What one seat has laid in this turn. */
export type LaidCards = {
  /** The face-up cards, in the order laid. A face-down card lies between each two. */
  faceUp: string[];
  /** How many lie face down. */
  faceDown: number;
};

/** Family Ronda: one card that was still owed at the end, and is never paid. */
export type LapsedDebt = {
  /** The seat that owed it. */
  debtor: number;
  /** The seat that was owed. */
  creditor: number;
  /** The bonus that had earned it. Absent if an older release has forgotten it. */
  reason?: ScoreReason;
};

/** The last capture so far in a round of Ronda. */
export type LastCapture = {
  /** The seat that made it, and would take the leftovers. */
  seat: number;
  /** The rank it was made with. By default neither a 1 nor a 12. */
  rank?: string;
};

/** Leaves the match, which goes on. The seat is still awaited in its turn, and a computer player or timeouts move for it. A side all of whose seats have left loses. Legal at any time for a seat that is still in. */
export type Leave = Record<string, never>;

/** The last seat to capture took what was left on the table. */
export type LeftoversTaken = {
  /** The seat: the dealer if no one has captured since a position. */
  seat: number;
  /** The cards. */
  cards: string[];
  /** The rank that made its last capture. Absent if a position did not say. */
  rank?: string;
};

/** A leg of Ronda or Kent ended. */
export type LegEnded = {
  /** The leg, counted from 1. */
  leg: number;
  /** The sides that won it: none when a leg of Kent ran out of cards. */
  winners: number[];
};

/** Something that happened, in words. */
export type Line = {
  /** The index in `public.events` of the event that it tells, or that a private event follows. */
  event: number;
  /** Plain text, with the players' names as they were given. */
  text: string;
  /** Present, and true, if another line of this update tells the same thing. A running story leaves this one out, and a score sheet does not. */
  repeats?: boolean;
};

/** The language to list the rulesets in. */
export type ListRulesetsRequest = {
  /** `en`, `fr`, `ar` or `es`, as any tag (`fr-MA`, `ary`) or an `Accept-Language` value, of at most 256 characters. Any other gives English. */
  language?: string;
};

/** The catalog. */
export type ListRulesetsResponse = {
  /** Every ruleset. */
  rulesets: Ruleset[];
};

/** The match ended. Always the last event. */
export type MatchEnded = {
  /** The sides that won: all of them in a draw. */
  winners: number[];
  /** The sides that lost. */
  losers: number[];
  /** Why it ended. */
  reason: EndReason;
  /** Family Ronda: the debts that lapse now that the round is played out. */
  lapsedDebts: LapsedDebt[];
};

/** The deal, or one move. */
export type MatchStep = {
  /** The seat that moved. Absent from the deal. */
  seat?: number;
  /** Its move, for the record: secret until the match ends. Absent from the deal. */
  move?: Move;
  /** The match after it. */
  update: StepUpdate;
};

/** Df3 Sghir: a side reached the milestone for the first time in this leg. */
export type MilestoneReached = {
  /** The side. */
  side: number;
  /** The milestone. */
  milestone: number;
};

/** A capture emptied the table and earned a missa. */
export type Missa = {
  /** The capturing seat. */
  seat: number;
};

/** One move. A card is written RANK-SUIT, as in `7-coins` or `q-hearts`. */
export type Move = OneOf<{
  timeout: Timeout;
  resign: Resign;
  leave: Leave;
  play: Play;
  declare: Declare;
  catchSet: CatchSet;
  claim: Claim;
  challenge: Challenge;
  draw: Draw;
  swap: Swap;
  passTable: PassTable;
  signal: Signal;
  callKent: CallKent;
  counterKent: CounterKent;
  flip: Flip;
  discard: Discard;
  pickUp: PickUp;
}>;

/** The answer to one move of a batch. */
export type MoveResult = OneOf<{
  /** The move was accepted. */
  update: Update;
  /** The move was refused. */
  error: StreamError;
}>;

/** Asks for lines, prompts and refusals in the players' own words. */
export type Narrate = {
  /** `en`, `fr`, `ar` or `es`, as any tag (`fr-MA`, `ary`) or an `Accept-Language` value, of at most 256 characters. Any other gives English. */
  language?: string;
  /** Entry `i` is for seat `i`. */
  players?: Player[];
};

/** What one seat is told besides its hand. */
export type Notes = OneOf<{
  ronda: RondaNotes;
  kdoub: KdoubNotes;
  kent: KentNotes;
}>;

/** The whole numbers an option accepts, both ends included. */
export type NumberRange = {
  /** The lowest. */
  min: number;
  /** The highest. */
  max: number;
};

/** A darba that the next seat may still counter. */
export type OpenChain = {
  /** The rank that would counter. */
  rank: string;
  /** The seat that holds the chain's cards. */
  holder: number;
  /** How many cards of the rank have fallen: 2 after a darba, 3 after a khamsa. */
  length: number;
  /** The cards a counter would take. */
  cards: string[];
  /** Points in the holder's score that a counter would take away. */
  provisionalPoints: number;
};

/** A value that cannot be used with some number of seats. */
export type OptionConflict = {
  /** The option's value. */
  choice: string;
  /** The number of seats. */
  seatCount: number;
};

/** Kent: wants nothing from this table. */
export type PassTable = {
  /** The table this answers. If the table has changed since, the move is refused. */
  tableVersion?: number;
};

/** A seat passed. */
export type Passed = {
  /** The seat. */
  seat: number;
};

/** Hez2: draws one card or the whole penalty, and ends the turn. Against a 1 it draws nothing, and accepts the loss of the turn. */
export type PickUp = Record<string, never>;

/** A seat drew from the stock. It alone gets a private `cardsReceived`. */
export type PickedUp = {
  /** The seat. */
  seat: number;
  /** How many cards it drew. With 0 there were none to draw, which is a pass. */
  count: number;
  /** The penalty that it faced, or 0 for a free draw. */
  penalty: number;
};

/** A seat picked up the pile. It alone gets a private `cardsReceived`. */
export type PileTaken = {
  /** The seat. */
  seat: number;
  /** How many cards it took. */
  count: number;
};

/** The piles were counted at the end of a round for points. */
export type PilesCounted = {
  /** Cards per side. */
  pileSizes: number[];
  /** Each card above this number scores a point. */
  share: number;
};

/** Somewhere cards lie. */
export type Place = {
  /** For example `stock` or `hand 2`. */
  name: string;
  /** The cards there; for a stock or a stack, top first. */
  cards: string[];
};

/** Ronda: plays one card from the hand. */
export type Play = {
  /** The card. */
  card: string;
};

/** The seats to play for. */
export type PlayBotsRequest = {
  /** The state from the match's latest Update. */
  state: string;
  /** Each seat at most once. A seat that has left and is not listed plays at `medium`. */
  bots?: Bot[];
  /** Text of at most 64 bytes that varies the computer players' own randomness. */
  seed?: string;
  /** The most moves to make, from 1 to 100. By default 100. */
  maxMoves?: number;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** The computer players' moves. */
export type PlayBotsResponse = {
  /** In order. Empty when none of them has anything to do. */
  steps: BotStep[];
};

/** How one seat is named and spoken to. */
export type Player = {
  /** At most 64 code points. It appears as it is, so show lines as plain text. */
  name?: string;
  /** If it is empty or not offered, the `language` of `narrate`. */
  language?: string;
};

/** A match in the middle of play. Name each card at most once, and leave out the fields that the game does not use. Cards named nowhere are shuffled from the seed: they fill the hands, then the piles, and the rest go under the stock. */
export type Position = {
  /** Per seat. In Battle they are the stacks, top first. */
  hands?: Holding[];
  /** Ronda: the captured cards, per side. */
  piles?: Holding[];
  /** Ronda and Kent: the cards face up. Hez2: the pile, with its top card last. */
  table?: string[];
  /** Ronda, Kent and Hez2: the top cards of the stock, top first. */
  stock?: string[];
  /** Ronda, Kdoub, Sota and Hez2: the seat to move. */
  turn?: number;
  /** Ronda and Kent: the legs won, per side. */
  legsWon?: number[];
  /** Ronda: who would take the leftovers. */
  lastCapture?: LastCapture;
  /** Ronda: the card of the table that the previous seat has just left. */
  darbaCard?: string;
};

/** Something that one seat alone learned. */
export type PrivateEvent = {
  /** The index in `public.events` of the event that this one follows. */
  follows: number;
} & OneOf<{
  cardsReceived: CardsReceived;
  cardsGiven: CardsGiven;
  gestureSuggested: GestureSuggested;
}>;

/** What everyone may see, spectators included. */
export type PublicView = {
  /** The ruleset's own name, even if the match was started under another. */
  ruleset: string;
  /** 0 at the start, and one more for each accepted move. */
  revision: number;
  /** Per side. Seat `s` plays for side `s` modulo the number of sides. */
  scores: number[];
  /** What this move caused, in order. */
  events: Event[];
  /** The seats the match is waiting for: none once it is over. */
  awaiting: number[];
  /** The table. */
  board: Board;
  /** The SHA-256 of the seed's text, in hex. */
  seedCommitment: string;
  /** True if the caller chose the seed, the deck or a position, and so may know the deal. */
  callerChoseDeal: boolean;
  /** The number of seats. */
  seatCount: number;
  /** Every option with its resolved value. Empty in the reply to a move. */
  options: Record<string, string>;
  /** The deck in use. Absent from the reply to a move. */
  deck?: Deck;
  /** Present once the match is over. */
  result?: Result;
  /** The seats that have left. AdvanceMatch and PlayBots move for them. */
  seatsLeft: number[];
  /** With `narrate`, the events as a spectator reads them. */
  lines: Line[];
  /** With `narrate`, in the replies that carry `options`: the rules of this very match in a few short paragraphs, in `narrate.language`. */
  howToPlay: string[];
};

/** A seat had too few cards to go on after a tie and gave up all it had. */
export type RanShort = {
  /** The seat. */
  seat: number;
};

/** One move of a record. */
export type RecordedMove = {
  /** The seat that moved. */
  seat: number;
  /** The move. */
  move: Move;
};

/** The first move of a record that the referee refuses. */
export type RefusedMove = {
  /** Its index in `moves`. */
  index: number;
  /** A reason from the error catalogue. */
  reason: string;
  /** The field at fault and what would be right. */
  detail: string;
  /** A sentence for the player who made it. Present with `narrate`. */
  message?: string;
};

/** The record of a match. */
export type ReplayMatchRequest = {
  /** The start request, with the seed that the result revealed, or with its seed shares. Give either this or `state`. */
  start?: StartMatchRequest;
  /** The moves in order: at most 10,000. */
  moves?: RecordedMove[];
  /** A state to go on from, so that a record of any length replays in parts. */
  state?: string;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** A match rebuilt. */
export type ReplayMatchResponse = {
  /** The match after the last legal move. */
  update: Update;
  /** The public events of the first deal. Empty for a replay from a state. */
  startEvents: Event[];
  /** Entry `i` is what `moves[i]` caused, up to the last legal move. */
  steps: ReplayStep[];
  /** Present if a move was refused. Later moves are not tried. */
  refused?: RefusedMove;
  /** With `narrate`, `startEvents` as a spectator reads them. */
  startLines: Line[];
};

/** What one recorded move caused. */
export type ReplayStep = {
  /** Its public events. */
  events: Event[];
  /** With `narrate`, those events as a spectator reads them. */
  lines: Line[];
};

/** Ends the match. The resigning side alone loses. Legal at any time for a seat that is still in. */
export type Resign = Record<string, never>;

/** A seat resigned. */
export type Resigned = {
  /** The seat. */
  seat: number;
};

/** How a match ended. */
export type Result = {
  /** The sides that won: all of them in a draw. */
  winners: number[];
  /** The sides that lost. A side may be in neither list. */
  losers: number[];
  /** The seed behind `seedCommitment`. */
  seed: string;
  /** Why it ended. */
  reason: EndReason;
  /** The seat that resigned, if one did. */
  resigned?: number;
  /** Entry `i` is for seat `i`. */
  standings: Standing[];
};

/** The record to review, and whose play. */
export type ReviewMatchRequest = {
  /** The start request, with its seed or its seed shares. Give either this or `state`. */
  start?: StartMatchRequest;
  /** The moves in order: at most 500. The match may be unfinished. */
  moves?: RecordedMove[];
  /** The seat whose cards are judged. */
  seat: number;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
  /** A state to go on from, so that a long or running match is reviewed in parts. */
  state?: string;
};

/** One seat's play, judged. */
export type ReviewMatchResponse = {
  /** In order of play. Empty in games other than Ronda. */
  decisions: Decision[];
  /** The sum of their losses. */
  totalLoss: number;
};

/** What everyone sees of a Ronda match. */
export type RondaBoard = {
  /** The face-up cards, in the order laid. */
  table: string[];
  /** Captured cards, per side. */
  pileSizes: number[];
  /** Cards not yet dealt. */
  stockSize: number;
  /** The seat that deals this round. */
  dealer: number;
  /** Cards in hand, per seat. */
  handSizes: number[];
  /** The leg, counted from 1. */
  leg: number;
  /** The round, counted from 1 over the whole match. */
  round: number;
  /** Legs won, per side. */
  legsWon: number[];
  /** The sets declared in this deal. */
  declarations: Declaration[];
  /** True while declared sets wait to be paid. */
  declarationsWaiting: boolean;
  /** Family Ronda: the unpaid debts. */
  debts: Debt[];
  /** The sides that have reached the milestone in this leg. */
  milestoneSides: number[];
  /** The chain, while it is open. */
  chain?: OpenChain;
  /** The card the previous seat has just left, while matching it is a darba. */
  darbaCard?: string;
  /** The seat that would take the leftovers, once someone has captured. */
  lastCapturer?: number;
  /** With the `rounds` option: the rounds still to be played in this leg, this one included. It stays at 1 while a shared lead calls for another. */
  roundsLeft?: number;
};

/** What the Ronda seat on turn is told. */
export type RondaNotes = {
  /** One entry for each card in hand. */
  captures: CapturePreview[];
};

/** A fresh deck was shuffled. The table and the piles are empty, unless the match starts from a position. */
export type RoundStarted = {
  /** The leg, counted from 1. */
  leg: number;
  /** The round, counted from 1 over the whole match. */
  round: number;
  /** The seat that deals it. */
  dealer: number;
};

/** One way to play a game. */
export type Ruleset = {
  /** The name to give StartMatch. */
  name: string;
  /** The game, which is also the arm of `board`. */
  game: string;
  /** The numbers of seats it is played with. */
  seatCounts: number[];
  /** Its options. */
  options: RulesetOption[];
  /** Other names that StartMatch accepts for it. */
  aliases: string[];
  /** Its name for players. */
  title: string;
  /** The ruleset in one line. */
  summary: string;
  /** The rules for a newcomer, in a few short paragraphs. */
  howToPlay: string[];
  /** What `result.standings` counts, in an order fit to show. */
  counts: RulesetCount[];
};

/** Something that is counted for each seat. */
export type RulesetCount = {
  /** Its key in a standing's `counts`. */
  name: string;
  /** Its name for players. */
  title: string;
};

/** One option of a ruleset. */
export type RulesetOption = {
  /** Its key in `options`. */
  name: string;
  /** The values it accepts. Empty for a number, which has `range` instead. */
  values: string[];
  /** Its value when left out. */
  defaultValue: string;
  /** What it changes. */
  meaning: string;
  /** The values that do not fit some seat count. */
  conflicts: OptionConflict[];
  /** Present for a number. */
  range?: NumberRange;
  /** Its name for players. */
  title: string;
  /** The name for players of each of `values`. */
  valueTitles: Record<string, string>;
};

/** Why a score changed.
 *
 * - `SCORE_REASON_DARBA`: Ronda: matching the card that the previous seat had just left.
 * - `SCORE_REASON_KHAMSA`: Ronda: the third card of a darba chain.
 * - `SCORE_REASON_ACHRA`: Ronda: the fourth card of a darba chain.
 * - `SCORE_REASON_MISSA`: Ronda: a capture that emptied the table.
 * - `SCORE_REASON_RONDA`: Ronda: the best declared set was a pair.
 * - `SCORE_REASON_TRINGA`: Ronda: the best declared set was three of a rank.
 * - `SCORE_REASON_LAST_CAPTURE`: Ronda: the bonus for the last capture of a round.
 * - `SCORE_REASON_CARD_COUNT`: Ronda: cards above a side's share at the end of a round.
 * - `SCORE_REASON_NEW_LEG`: Ronda: the scores return to zero for the next leg.
 * - `SCORE_REASON_CARDS`: Cards won or lost in play, where the score is a number of cards.
 * - `SCORE_REASON_CARD_PAID`: Family Ronda: a card passed between piles to pay for a missa or a set.
 * - `SCORE_REASON_WENT_OUT`: Kdoub, Sota and Hez2: the seat has no cards left.
 * - `SCORE_REASON_LEG_WON`: Kent: a leg won.
 * - `SCORE_REASON_DEAL`: What a side starts with: its stack in Battle and, from a position, its pile in family Ronda or its legs in Kent.
 * - `SCORE_REASON_CATCH`: Ronda: catching sets that were played undeclared.
 * - `SCORE_REASON_WRONG_CATCH`: Ronda: the point that a wrong catch costs.
 * - `SCORE_REASON_FEWER_CARDS`: Hez2: play stopped, and other seats held more cards. */
export type ScoreReason =
  | "SCORE_REASON_DARBA"
  | "SCORE_REASON_KHAMSA"
  | "SCORE_REASON_ACHRA"
  | "SCORE_REASON_MISSA"
  | "SCORE_REASON_RONDA"
  | "SCORE_REASON_TRINGA"
  | "SCORE_REASON_LAST_CAPTURE"
  | "SCORE_REASON_CARD_COUNT"
  | "SCORE_REASON_NEW_LEG"
  | "SCORE_REASON_CARDS"
  | "SCORE_REASON_CARD_PAID"
  | "SCORE_REASON_WENT_OUT"
  | "SCORE_REASON_LEG_WON"
  | "SCORE_REASON_DEAL"
  | "SCORE_REASON_CATCH"
  | "SCORE_REASON_WRONG_CATCH"
  | "SCORE_REASON_FEWER_CARDS";

/** A score changed. Over a match these add up to `scores` less `setup.scores`. */
export type Scored = {
  /** The side whose score changed. */
  side: number;
  /** The change: negative when points are cancelled or cards are lost. */
  points: number;
  /** What earned the points, or had earned the points now cancelled. */
  reason: ScoreReason;
  /** Present when one seat's act earned the points, or had earned those now cancelled. It is always a seat of `side`. */
  seat?: number;
  /** Ronda: the rank of the darba or counter, or the rank that made the last capture. */
  rank?: string;
  /** Ronda: the seat that made the last capture, which may be of the other side. Absent when the bonus is for a last card that took nothing. */
  capturer?: number;
};

/** A seat left the match. */
export type SeatLeft = {
  /** The seat. */
  seat: number;
};

/** What one seat alone may see. */
export type SeatView = {
  /** The seat, from 0 in order of play. */
  seat: number;
  /** The side it scores for. */
  side: number;
  /** Its cards. Empty in Battle, where a stack is hidden from its owner too. */
  hand: string[];
  /** Moves that can be sent back as they stand, without `timeout`, `resign` and `leave`. For `claim`, `swap` and `signal` there is one example of the kind. */
  legalMoves: Move[];
  /** What this seat alone learned from this move. */
  events: PrivateEvent[];
  /** Present when the game has more to tell this seat. */
  notes?: Notes;
  /** Present while the seat is awaited: the revision at which its present wait began. Restart the seat's clock exactly when this changes. */
  awaitedSince?: number;
  /** With `narrate`, the events as this seat reads them, with what it alone learned. */
  lines: Line[];
  /** With `narrate`, what this seat can do now, or how the match ended for it. */
  prompt?: string;
  /** With `narrate`, whenever there are events: the one thing that this seat most needs to know of the move, in at most 80 characters apart from names. */
  caption?: string;
};

/** The two kinds of set.
 *
 * - `SET_KIND_RONDA`: Two cards of a rank.
 * - `SET_KIND_TRINGA`: Three cards of a rank. */
export type SetKind =
  | "SET_KIND_RONDA"
  | "SET_KIND_TRINGA";

/** A seat laid down one complete set, face up. */
export type SetShed = {
  /** The seat. */
  seat: number;
  /** The set. */
  cards: string[];
};

/** A prepared start, for tutorials, handicaps and tests. */
export type Setup = {
  /** The seat that deals first. By default the last. */
  dealer?: number;
  /** Starting scores per side, in Ronda for points only. Without a position, each is below the target. */
  scores?: number[];
  /** Every card of the first round, top first. */
  deck?: string[];
  /** Starts in the middle of play, instead of from a deck. */
  position?: Position;
};

/** Kent: makes a gesture that everyone sees and that has no effect on the rules. */
export type Signal = {
  /** From 1 to 16. */
  gesture: number;
  /** The leg this is meant for. If it has ended, the move is refused. */
  leg?: number;
};

/** A seat made a gesture. */
export type Signalled = {
  /** The seat. */
  seat: number;
  /** From 1 to 16. */
  gesture: number;
};

/** What everyone sees of a Sota match. */
export type SotaBoard = {
  /** Cards in hand, per seat. */
  handSizes: number[];
  /** Every card shed so far, set after set. */
  shed: string[];
  /** How many cards of a rank make a set now: 4 or 2. */
  setSize: number;
  /** Draws in a row without a shed, while sets are fours. */
  dryDraws: number;
  /** The seats that are out, first out first. */
  seatsOut: number[];
  /** The seat that dealt. */
  dealer: number;
  /** The seat that the next draw is from. Absent once one seat is left. */
  giver?: number;
};

/** How one seat did. */
export type Standing = {
  /** The seat. */
  seat: number;
  /** 1, plus the number of sides that did better. Partners share a place. */
  place: number;
  /** True if the seat resigned or left, even if its side won. */
  quit: boolean;
  /** Each of the ruleset's `counts`, if AdvanceMatch started the match or one ReplayMatch played all of it. Otherwise empty. */
  counts: Record<string, number>;
};

/** The match to deal. */
export type StartMatchRequest = {
  /** A name from ListRulesets, such as `ronda-classic`. */
  ruleset: string;
  /** By default the ruleset's smallest. */
  seatCount?: number;
  /** Departures from the ruleset's defaults, such as `target` set to `21`. */
  options?: Record<string, string>;
  /** Text of at most 64 bytes that fixes every deal, for tests and replays. Leave it out in real play: a guessable seed can be found from its commitment. */
  seed?: string;
  /** A prepared start. */
  setup?: Setup;
  /** Instead of `seed`, for a deal that no one chose: 2 to 16 shares of 64 lower-case hex digits each, the house's first. */
  seedShares?: string[];
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** An Update without a state. Send each player `public` and its own entry of `seats`. */
export type StepUpdate = {
  /** For everyone. */
  public: PublicView;
  /** Entry `i` is for seat `i` alone. That of a bot, or of a seat that has left, is empty but for `seat`, `side` and `awaitedSince`. */
  seats: SeatView[];
};

/** The pile, except its top card, was shuffled and put under the stock. */
export type StockRemade = {
  /** Cards in the stock, before the draw that follows. */
  stockSize: number;
};

/** The refusal of one move on a stream or in a batch. */
export type StreamError = {
  /** A reason from the catalogue, such as `NOT_YOUR_TURN`. */
  reason: string;
  /** The field at fault and what would be right. */
  detail: string;
  /** The number of the gRPC status code that a unary call would have ended with. */
  code: number;
  /** Finds this message in the server's log. */
  requestId: string;
  /** For a refused move with `narrate`: a sentence for the player, in its language. */
  message?: string;
};

/** The seat to think for. */
export type SuggestMoveRequest = {
  /** The state from the match's latest Update. */
  state: string;
  /** A seat that may move now. */
  seat: number;
  /** `1` to `10`, or `easy` (1), `medium` (5) or `hard` (10). By default `medium`, but with `explain` the move is by default the first candidate. */
  level?: string | number;
  /** Text of at most 64 bytes that varies the computer player's own randomness. */
  seed?: string;
  /** Asks for `candidates` too. */
  explain?: boolean;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** The computer player's choice. */
export type SuggestMoveResponse = {
  /** A legal move, to send to ApplyMove. */
  move: Move;
  /** Optional. With `explain`, in Ronda: every legal card, best first, after a `declare` if one is due. */
  candidates?: Candidate[];
};

/** Kent: exchanges cards of the hand for as many on the table. */
export type Swap = {
  /** One to four cards from the hand. */
  give?: string[];
  /** As many cards from the table. */
  take?: string[];
  /** The leg this is meant for. If it has ended, the move is refused. */
  leg?: number;
};

/** A seat exchanged cards with the table, which cancels every pass. */
export type Swapped = {
  /** The seat. */
  seat: number;
  /** The cards it put down. */
  gave: string[];
  /** The cards it took. Each was replaced by the card at the same place in `gave`. */
  took: string[];
};

/** Every seat passed, so the table was discarded and four new cards were turned. */
export type TableReplaced = {
  /** The new table. */
  table: string[];
  /** True if the discards were first shuffled into the stock. */
  reshuffled: boolean;
};

/** The two face-up cards are of equal rank. */
export type Tied = Record<string, never>;

/** A seat's clock ran out. The events of the move made for it follow. */
export type TimedOut = {
  /** The seat. */
  seat: number;
};

/** Asks the referee to move for an awaited seat whose clock ran out. The move it makes betrays nothing about the hand. */
export type Timeout = Record<string, never>;

/** A 1 made a seat lose its turn. */
export type TurnLost = {
  /** The seat. */
  seat: number;
};

/** A seat took everything that was laid. */
export type TurnWon = {
  /** The seat. */
  seat: number;
  /** How many cards it took, its own included. */
  count: number;
};

/** Patience ran out: from now on pairs are shed. */
export type TurnedToPairs = Record<string, never>;

/** A match as it stands. Send each player `public` and its own entry of `seats`. */
export type Update = {
  /** The sealed match, for the caller alone: store it and send it back. */
  state: string;
  /** For everyone. */
  public: PublicView;
  /** Entry `i` is for seat `i` alone. */
  seats: SeatView[];
};

/** The match to show. */
export type ViewMatchRequest = {
  /** A state from an Update. */
  state: string;
  /** Asks for the reply in words too. */
  narrate?: Narrate;
};

/** A seat has no cards left and takes no further part. */
export type WentOut = {
  /** The seat. */
  seat: number;
};

/** A refusal, as in RFC 9457. */
export type Problem = {
  /** Always `about:blank`: act on `reason`. */
  type: string;
  /** The HTTP status's name. */
  title: string;
  /** The HTTP status. */
  status: number;
  /** From the catalogue, which may grow. */
  reason:
  | "MALFORMED_REQUEST"
  | "UNKNOWN_RULESET"
  | "INVALID_OPTION"
  | "INVALID_SEAT_COUNT"
  | "INVALID_SEAT"
  | "INVALID_SETUP"
  | "INVALID_MOVE"
  | "UNKNOWN_CARD"
  | "STATE_INVALID"
  | "STATE_KEY_UNKNOWN"
  | "REPLAY_TOO_LONG"
  | "NOT_YOUR_TURN"
  | "CARD_NOT_IN_HAND"
  | "CARD_NOT_ON_TABLE"
  | "NOTHING_TO_DECLARE"
  | "NOTHING_TO_CHALLENGE"
  | "INVALID_CLAIM"
  | "MOVE_NOT_IN_GAME"
  | "MATCH_OVER"
  | "STALE_REVISION"
  | "STALE_MOVE"
  | "UNAUTHENTICATED"
  | "INSPECT_DISABLED"
  | "NOT_FOUND"
  | "METHOD_NOT_ALLOWED"
  | "REQUEST_TIMEOUT"
  | "REQUEST_TOO_LARGE"
  | "OVERLOADED"
  | "SHUTTING_DOWN"
  | "INTERNAL"
  | "STREAM_EXPIRED"
  | "STATE_TOO_NEW"
  | "UNSUPPORTED_ENCODING"
  | "CARD_DOES_NOT_MATCH"
  | "NOTHING_TO_CATCH";
  /** The field at fault and what would be right. */
  detail: string;
  /** Finds this call in the server's log. */
  requestId: string;
  /** For a refused move with `narrate`: a sentence for the player, in its language. */
  message?: string;
};
