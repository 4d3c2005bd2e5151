// node load.js PORT SECONDS MATCHES: plays against server.js with four sockets a match.
//
// Prints `start`, then {"moves": N}. No move is in flight when either line is printed, so the
// server's CPU time between them is that of exactly those moves. A move counts once all four
// seats have been sent the state after it. Any refusal or lost socket ends the run with status 1.
// It speaks boardgame.io's protocol directly, so that the load tool is not the bottleneck.

const { randomUUID } = require("node:crypto");
const { io } = require("socket.io-client");

const SEATS = ["0", "1", "2", "3"];
const WARM_UP_MOVES = 6000; // Enough for V8 to compile the server's hot code.
const GRACE_SECONDS = 90;

const [port, seconds, matchCount] = process.argv.slice(2).map(Number);

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** One match. The server creates it when its first seat asks for it. */
class Match {
  id = randomUUID();
  sockets = [];
  states = [];
  #waiting = 0;
  #allAnswered = () => {};

  async join() {
    for (const seat of SEATS) {
      const options = { transports: ["websocket"], forceNew: true, reconnection: false };
      const socket = io(`http://127.0.0.1:${port}/ronda`, options);
      socket.on("connect_error", (error) => fail(`cannot connect: ${error.message}`));
      socket.on("disconnect", (reason) => fail(`a socket closed: ${reason}`));
      socket.on("update", (_, state) => this.#receive(seat, state));
      socket.emit("sync", this.id, seat, undefined, SEATS.length);
      this.sockets[seat] = socket;
      this.states[seat] = await new Promise((resolve) =>
        socket.once("sync", (_, { state }) => resolve(state)),
      );
    }
  }

  move() {
    const playerID = this.states[0].ctx.currentPlayer;
    const { G, _stateID } = this.states[playerID];
    const card = G.hand[_stateID % G.hand.length];
    const action = { type: "MAKE_MOVE", payload: { type: "play", args: [card], playerID } };
    this.#waiting = SEATS.length;
    this.sockets[playerID].emit("update", action, _stateID, this.id, playerID);
    return new Promise((resolve) => (this.#allAnswered = resolve));
  }

  #receive(seat, state) {
    // A refused move is broadcast too, with the state's number unchanged.
    if (state._stateID !== this.states[seat]._stateID + 1) fail("the server refused a move");
    if (state.G.hands || state.G.stock) fail("the server sent hidden cards");
    this.states[seat] = state;
    if (--this.#waiting === 0) this.#allAnswered();
  }
}

async function playWhile(matches, goOn) {
  let moves = 0;
  await Promise.all(
    matches.map(async (match) => {
      while (goOn(moves)) {
        await match.move();
        moves += 1;
      }
    }),
  );
  return moves;
}

async function main() {
  if (!(port > 0 && seconds > 0 && matchCount >= 1))
    fail("usage: node load.js PORT SECONDS MATCHES");
  setTimeout(() => fail("the server stopped answering"), (seconds + GRACE_SECONDS) * 1000);
  const matches = Array.from({ length: matchCount }, () => new Match());
  for (const match of matches) await match.join();
  await playWhile(matches, (moves) => moves < WARM_UP_MOVES);
  console.log("start");
  const end = performance.now() + seconds * 1000;
  const moves = await playWhile(matches, () => performance.now() < end);
  console.log(JSON.stringify({ moves }));
  // Closing the sockets costs the server CPU, so the caller gets time to read its clock first.
  setTimeout(() => process.exit(0), 200);
}

main();
