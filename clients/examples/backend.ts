// A backend for every game, over gRPC: people, computer players, turn clocks and leavers.
// docs/guides/mobile-backend.md explains the loop and generates the stubs.

import { randomUUID } from "node:crypto";
import { credentials, Metadata, type ServiceError } from "@grpc/grpc-js";
import { Move, type PublicView, type SeatView, type Update } from "./ronda/v1/match.js";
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
  { "grpc.service_config": JSON.stringify({ methodConfig: [{ name: [{}], retryPolicy }] }) },
);
const key = Metadata.fromHttp2Headers({ authorization: `Bearer ${process.env.REFEREE_API_KEY}` });

type Done<Reply> = (error: ServiceError | null, reply: Reply) => void;
type Method<Request, Reply> = (request: Request, key: Metadata, options: object, done: Done<Reply>) => unknown;

function call<Request, Reply>(method: Method<Request, Reply>, request: Request) {
  return new Promise<Reply>((resolve, reject) => {
    const done: Done<Reply> = (error, reply) => (error ? reject(error) : resolve(reply));
    method.call(referee, request, key, { deadline: Date.now() + 10_000 }, done);
  });
}

/** Why the referee refused a call, such as `NOT_YOUR_TURN`. */
export const reasonOf = (error: ServiceError) => String(error.metadata?.get("ronda-reason") ?? "");

/** Sends one person all that they may see. */
type Person = (view: { public: PublicView; seat: SeatView }) => void;

/** People take the first seats, and computer players the rest. Gives the function that moves. */
export async function openMatch(ruleset: string, seatCount: number, people: Person[], turnMs = 30_000, botMs = 1000) {
  const first = await call(referee.startMatch, v1.StartMatchRequest.create({ ruleset, seatCount }));
  const bots = first.seats.slice(people.length).map(({ seat }) => ({ seat }));
  const seed = randomUUID(); // A secret, so that no one can work out the bots' hands.
  let stored = first.state; // In production, a row of your database.

  /** Asks the referee about the stored state, and goes round again if another move won the swap. */
  async function advance(ask: (state: string) => Promise<Update[]>): Promise<void> {
    const loaded = stored;
    const updates = await ask(loaded);
    if (stored !== loaded) return advance(ask);
    if (updates.length) publish(updates);
  }

  function publish(updates: Update[]) {
    for (const update of updates) {
      stored = update.state;
      people.forEach((push, seat) => {
        const since = update.seats[seat].awaitedSince;
        if (since === update.public!.revision) later(turnMs, () => play(seat, { timeout: {} }, since));
        push({ public: update.public!, seat: update.seats[seat] });
      });
    }
    later(botMs, () => advance(playBots));
  }

  /** `seat` comes from your login. `move` and `seenRevision` come from the phone. */
  function play(seat: number, move: object, seenRevision: number) {
    const request = v1.ApplyMoveRequest.create({ seat, move: Move.fromJSON(move), seenRevision });
    return advance(async (state) => [await call(referee.applyMove, { ...request, state })]);
  }

  async function playBots(state: string) {
    const { steps } = await call(referee.playBots, v1.PlayBotsRequest.create({ state, bots, seed }));
    return steps.map((step) => step.update!);
  }

  publish([first]);
  return play;
}

/** Runs a job after a pause. One that came too late is dropped, and one that failed is run again. */
function later(ms: number, job: () => Promise<void>) {
  const failed = (error: ServiceError) => {
    if (["MATCH_OVER", "NOT_YOUR_TURN", "STALE_MOVE"].includes(reasonOf(error))) return;
    console.error(error);
    later(5000, job);
  };
  setTimeout(() => job().catch(failed), ms);
}
