// Floods one gRPC method on loopback, faster than grpcio can, and prints how its calls ended.
// Usage: node flood.mjs '{"port", "method", "connections", "calls", "seconds", "pipelined"}' < message
import { readFileSync } from "node:fs";
import { connect } from "node:http2";

const { port, method, connections, calls, seconds, pipelined } = JSON.parse(process.argv[2]);
const message = readFileSync(0);
const frame = Buffer.concat([Buffer.alloc(5), message]);
frame.writeUInt32BE(message.length, 1);
const train = Buffer.concat(Array(Math.ceil(65536 / frame.length)).fill(frame));
const outcomes = {};

function call(session) {
  if (session.closed || session.destroyed) return;
  const stream = session.request({
    ":method": "POST",
    ":path": `/ronda.v1.RefereeService/${method}`,
    "content-type": "application/grpc",
    te: "trailers",
  });
  let outcome = "BROKEN";
  const note = (headers) => {
    if (!("grpc-status" in headers)) return;
    outcome = headers["ronda-reason"] ?? (headers["grpc-status"] === "0" ? "OK" : "DROPPED");
  };
  stream.on("response", note).on("trailers", note).on("error", () => {});
  stream.on("end", () => stream.destroy()).resume();
  stream.on("close", () => {
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    call(session);
  });
  const pump = () => stream.destroyed || stream.write(train, pump);
  if (pipelined) pump();
  else stream.end(frame);
}

for (let each = 0; each < connections; each++) {
  const session = connect(`http://127.0.0.1:${port}`, {
    maxSessionMemory: 4000,
    peerMaxConcurrentStreams: calls,
  });
  session.on("error", () => {});
  for (let one = 0; one < calls; one++) call(session);
}

function finish() {
  console.log(JSON.stringify(outcomes));
  process.exit();
}
process.on("SIGTERM", finish);
setTimeout(finish, seconds * 1000);
