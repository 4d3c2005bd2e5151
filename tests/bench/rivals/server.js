// node server.js PORT: boardgame.io's own socket server on loopback, with in-memory storage.

// Set before boardgame.io loads: its development mode checks every state, which is far slower.
process.env.NODE_ENV = "production";
delete process.env.FLATFILE_DIR;

const { Server } = require("boardgame.io/server");
const { Ronda } = require("./game.js");

const port = Number(process.argv[2]);
if (!(Number.isInteger(port) && port > 0)) {
  console.error("usage: node server.js PORT");
  process.exit(2);
}

// `run` has no host setting, but hands `port` to Node's `listen`, which takes both.
Server({ games: [Ronda], origins: false }).run({ port: { port, host: "127.0.0.1" } }, () =>
  console.log("ready"),
);
