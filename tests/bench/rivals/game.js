// A small four-seat Ronda for boardgame.io: captures with runs, missa, darba and the card count.
// It does less than the referee (no declarations, counters, events or legal moves), and its cards
// are numbers, all of which favours it. Legs follow one another for ever, so that no match has to
// be set up while it is measured.

const { INVALID_MOVE } = require("boardgame.io/core");

const SEATS = 4;
const TARGET = 41;
const DECK = Array.from({ length: 40 }, (_, card) => card);
const rankOf = (card) => card % 10;

function deal(G) {
  G.hands = Array.from({ length: SEATS }, () => G.stock.splice(0, 3));
  G.justLeft = null;
}

function startRound(G, random) {
  G.stock = random.Shuffle(DECK);
  G.piles = [0, 0];
  G.lastTaker = null;
  deal(G);
  G.table = G.stock.splice(0, 4);
  return G;
}

function endRound(G) {
  if (G.lastTaker !== null) G.piles[G.lastTaker] += G.table.length;
  G.piles.forEach((pile, side) => (G.scores[side] += Math.max(pile - 20, 0)));
  const [first, second] = G.scores;
  if (Math.max(first, second) >= TARGET && first !== second) {
    G.legsWon[first > second ? 0 : 1] += 1;
    G.scores = [0, 0];
  }
}

/** Takes the card's match and the run above it off the table. */
function capture(table, card) {
  const taken = [];
  for (let rank = rankOf(card); ; rank++) {
    const place = table.findIndex((other) => rankOf(other) === rank);
    if (place < 0) return taken;
    taken.push(...table.splice(place, 1));
  }
}

function play({ G, playerID, random }, card) {
  const hand = G.hands[playerID];
  const place = hand.indexOf(card);
  if (place < 0) return INVALID_MOVE;
  hand.splice(place, 1);
  const side = playerID % 2;
  const taken = capture(G.table, card);
  const dealOver = G.hands.every((cards) => cards.length === 0);
  const roundOver = dealOver && G.stock.length === 0;
  if (taken.length > 0) {
    const darba = taken[0] === G.justLeft;
    const missa = G.table.length === 0 && !roundOver;
    G.scores[side] += Number(darba) + Number(missa);
    G.piles[side] += taken.length + 1;
    G.lastTaker = side;
    G.justLeft = null;
  } else {
    G.table.push(card);
    G.justLeft = card;
  }
  if (roundOver) {
    endRound(G);
    startRound(G, random);
  } else if (dealOver) {
    deal(G);
  }
}

exports.Ronda = {
  name: "ronda",
  minPlayers: SEATS,
  maxPlayers: SEATS,
  disableUndo: true,
  setup: ({ random }) => startRound({ scores: [0, 0], legsWon: [0, 0] }, random),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: { play: { move: play, client: false } },
  playerView: ({ G: { hands, stock, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID] ?? [],
    handSizes: hands.map((cards) => cards.length),
    stockSize: stock.length,
  }),
};
