// A backend for every game, over gRPC and PostgreSQL. docs/guides/mobile-backend.md explains it
// and gives the SQL that it calls. Copy it to a folder, $OUT, and there:
//
//   npm install ts-proto @bufbuild/protobuf @grpc/grpc-js pg @types/pg
//
// Then generate the stubs from the root of a checkout:
//
//   protoc -I proto proto/ronda/v1/*.proto --ts_proto_out="$OUT" \
//     --plugin="$OUT/node_modules/.bin/protoc-gen-ts_proto" \
//     --ts_proto_opt=outputServices=grpc-js,stringEnums=true,importSuffix=.js

import { setTimeout as sleep } from "node:timers/promises";
import { credentials, Metadata, type ServiceError } from "@grpc/grpc-js";
import pg from "pg";
import * as v1 from "./ronda/v1/service.js";

const retryPolicy = {
  retryableStatusCodes: ["UNAVAILABLE"],
  maxAttempts: 5,
  initialBackoff: "0.25s",
  maxBackoff: "2s",
  backoffMultiplier: 2,
};
const referee = new v1.RefereeServiceClient(
  process.env.REFEREE_TARGET ?? "127.0.0.1:50051",
  credentials.createInsecure(),
  {
    "grpc.service_config": JSON.stringify({ methodConfig: [{ name: [{}], retryPolicy }] }),
    "grpc.enable_http_proxy": 0, // A proxy would see the key and the states.
  },
);
const key = Metadata.fromHttp2Headers({ authorization: `Bearer ${process.env.REFEREE_API_KEY}` });

export const db = new pg.Pool({ connectionString: process.env.DATABASE_URL });
db.on("error", console.error); // Or an idle connection that breaks would end the process.

/** Set `nudge` to your push, which tells a match's phones to read their feed. */
export const app = { nudge: async (_match: string) => {} };

type Users = (string | null)[];

/** Why the referee refused a call, such as `NOT_YOUR_TURN`. */
export const reasonOf = (error: ServiceError) => error.metadata?.get("ronda-reason")[0];

/** `users` is in seat order, with null for a bot. `control` is like `{ turnSeconds: 20 }`. */
export async function start(match: string, ruleset: string, users: Users, narrate?: object, control = {}) {
  const bots = users.flatMap((user, seat) => (user ? [] : [{ seat }]));
  const [{ now }] = await query("SELECT seconds() AS now");
  const start = { ruleset, seatCount: users.length };
  const reply = await ask({ start, control: { bots, ...control }, now, narrate });
  await store(match, users, narrate, null, reply);
}

/** A move, a return or a wake-up. `user` comes from your login, `move` and `seen` from the phone. */
export async function advance(match: string, user?: string, move?: object, seen?: number) {
  const load = "SELECT *, seat(users, $2), seconds() AS now FROM matches WHERE id = $1";
  for (;;) {
    const [row] = await query(load, match, user);
    if (!row) throw new Error("no such match");
    const { users, narrate, state, seat, now } = row;
    const reply = await ask({ state, seat, move, seenRevision: seen, now, narrate });
    if (await store(match, users, narrate, state, reply)) return;
  }
}

/** What to send a phone whose last revision is `after`, or -1. */
export async function feed(match: string, user: string, after: number) {
  return (await query("SELECT feed($1, $2, $3)", match, user, after))[0].feed;
}

/** Run this in every instance, or for 70 s each minute from a serverless scheduler. */
export async function keepSweeping(seconds = Infinity) {
  const sweeps = new Set<Promise<unknown>>();
  for (let count = 0; count < seconds * 4; count++) {
    // Not awaited, so that a slow bot holds up no other match.
    const running: Promise<unknown> = sweep().catch(logged("sweep")).then(() => sweeps.delete(running));
    sweeps.add(running);
    await sleep(250);
  }
  await Promise.all(sweeps);
}

async function sweep() {
  const rows = await query("SELECT due()");
  await Promise.all(rows.map(({ due }) => advance(due).catch(logged(due))));
}

async function store(match: string, users: Users, narrate: unknown, sent: string | null, reply: v1.AdvanceMatchResponse) {
  // Unlike the stubs' own toJSON, JSON.stringify keeps the zeros.
  const row = [match, users, JSON.stringify(narrate ?? null), sent, JSON.stringify(reply)];
  const [{ store: stored }] = await query("SELECT store($1, $2, $3, $4, $5)", ...row);
  if (stored && reply.state !== sent) await app.nudge(match).catch(logged(match));
  return stored;
}

const logged = (name: string) => (error: unknown) => console.error("%s failed", name, error);

async function query(text: string, ...values: unknown[]) {
  return (await db.query(text, values)).rows;
}

function ask(request: object) {
  return new Promise<v1.AdvanceMatchResponse>((resolve, reject) => {
    const deadline = Date.now() + 60_000; // Hard bots may have to queue.
    referee.advanceMatch(v1.AdvanceMatchRequest.fromJSON(request), key, { deadline }, (error, reply) =>
      error ? reject(error) : resolve(reply),
    );
  });
}
