// Wraps the compiled backend.ts. A connection makes one call, as a line of JSON.

import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";
import { advance, app, feed, keepSweeping, reasonOf, start } from "./backend.js";

app.nudge = async (match) => {
  console.log(match);
  if (Math.random() < Number(process.env.FAILING_NUDGES)) throw new Error("the push failed");
};

const calls = { start, advance, feed, sweep: keepSweeping };

createServer(async (socket) => {
  const [line] = await once(createInterface(socket), "line");
  const [name, ...given] = JSON.parse(line);
  const outcome = await calls[name](...given).then(
    (reply = null) => ({ reply }),
    (error) => ({ reason: reasonOf(error) ?? error.message }),
  );
  socket.end(JSON.stringify(outcome));
}).listen(process.env.PORT, "127.0.0.1");

if (process.env.SWEEPING) await keepSweeping();
