// A backend in another language: nothing of this project but its .proto files. The referee is at
// GRPC_TARGET, with the key in API_KEY.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const root = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const require = createRequire(root("clients/js/package.json"));
const grpc = require("@grpc/grpc-js");
const loader = require("@grpc/proto-loader");

const definition = loader.loadSync("ronda/v1/service.proto", {
  includeDirs: [root("proto")],
  defaults: true,
  enums: String,
});
const { RefereeService } = grpc.loadPackageDefinition(definition).ronda.v1;
const referee = new RefereeService(process.env.GRPC_TARGET, grpc.credentials.createInsecure(), {
  "grpc.enable_http_proxy": 0,
});
const key = new grpc.Metadata();
key.set("authorization", `Bearer ${process.env.API_KEY}`);
after(() => referee.close());

// The two standard messages of google/rpc, which most gRPC libraries ship.
const { Status, ErrorInfo } = loader.fromJSON({
  nested: {
    Any: { fields: { typeUrl: { id: 1, type: "string" }, value: { id: 2, type: "bytes" } } },
    Status: { fields: { details: { id: 3, type: "Any", rule: "repeated" } } },
    ErrorInfo: {
      fields: {
        reason: { id: 1, type: "string" },
        domain: { id: 2, type: "string" },
        metadata: { id: 3, keyType: "string", type: "string" },
      },
    },
  },
});

const call = (method, request, metadata = key) =>
  new Promise((resolve, reject) =>
    referee[method](request, metadata, (error, reply) => (error ? reject(error) : resolve(reply))),
  );

function infoOf(error) {
  const [{ typeUrl, value }] = Status.deserialize(
    error.metadata.get("grpc-status-details-bin")[0],
  ).details;
  assert.equal(typeUrl, "type.googleapis.com/google.rpc.ErrorInfo");
  return ErrorInfo.deserialize(value);
}

function nextMove({
  state,
  seats,
  public: {
    awaiting: [seat],
    revision,
  },
}) {
  return { state, seat, move: seats[seat].legalMoves[0], expectedRevision: revision };
}

const START = { ruleset: "ronda-classic", seatCount: 4, options: { target: "21" }, seed: "tea" };

test("a match is played to its end, and the points add up", async () => {
  let update = await call("StartMatch", START);
  const events = [...update.public.events];
  while (!update.public.result) {
    update = await call("ApplyMove", nextMove(update));
    events.push(...update.public.events);
  }
  const points = [0, 0];
  for (const { scored } of events) if (scored) points[scored.side] += scored.points;
  const { result, scores } = update.public;
  assert.deepEqual(points, scores);
  assert.deepEqual([result.reason, result.seed], ["END_REASON_RACE_WON", "tea"]);
  assert.ok(scores[result.winners[0]] >= 21);
});

test("an error's reason is read from the standard details", async () => {
  const request = nextMove(await call("StartMatch", START));
  const refusals = [
    [{ ...request, seat: 1 }, key, "FAILED_PRECONDITION", "NOT_YOUR_TURN"],
    [{ ...request, seat: undefined }, key, "INVALID_ARGUMENT", "MALFORMED_REQUEST"],
    [{ ...request, expectedRevision: 1 }, key, "ABORTED", "STALE_REVISION"],
    [request, new grpc.Metadata(), "UNAUTHENTICATED", "UNAUTHENTICATED"],
  ];
  for (const [wrong, metadata, code, reason] of refusals) {
    await assert.rejects(call("ApplyMove", wrong, metadata), (error) => {
      const info = infoOf(error);
      assert.deepEqual(
        [grpc.status[error.code], info.reason, info.domain],
        [code, reason, "ronda.v1"],
      );
      assert.match(info.metadata.requestId, /./);
      return true;
    });
  }
});

test("a stream answers in order and outlives a refusal", async () => {
  const request = nextMove(await call("StartMatch", START));
  const stream = referee.StreamMoves(key);
  stream.write({ id: "early", request: { ...request, seat: 1 } });
  stream.end({ id: "on turn", request });
  const [early, onTurn, ...more] = await stream.toArray();
  assert.deepEqual([early.id, early.error.reason, more], ["early", "NOT_YOUR_TURN", []]);
  assert.deepEqual([onTurn.id, onTurn.update], ["on turn", await call("ApplyMove", request)]);
});
