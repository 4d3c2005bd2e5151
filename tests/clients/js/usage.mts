// Compiled, never run. tsc fails if a line marked as an error compiles.

import type { Event, Move, Update } from "../../../clients/js/contract.js";
import { RondaClient, RondaError } from "../../../clients/js/ronda.js";

const client = new RondaClient({ baseUrl: "http://127.0.0.1:8080", retries: 0 });
const update: Update = await client.startMatch({ ruleset: "kent", options: { race: "2" } });
const { state } = update;
const move: Move = update.seats[0].legalMoves[0];
await client.applyMove({ state, seat: 0, move, expectedRevision: update.public.revision });
await client.applyMove({ state, seat: 0, move: (await client.suggestMove({ state, seat: 0 })).move });
await client.applyMove({ state, seat: 0, move: { passTable: {} } }, { signal: AbortSignal.abort() });
await client.replayMatch({ start: { ruleset: "kent", seed: "tea" }, moves: [{ seat: 0, move }] });
const { steps } = await client.playBots({ state, bots: [{ seat: 1 }], narrate: { language: "ar" } });
await client.replayMatch({ state: steps[0].update.state, moves: [{ seat: 0, move: { leave: {} } }] });
await client.batchApplyMoves({ requests: [{ state, seat: 0, move, seenRevision: 0 }] });
const { wakeAt = 0 } = await client.advanceMatch({ start: { ruleset: "kent" }, control: { bots: [{ seat: 1, level: 7 }] } });
const advanced = await client.advanceMatch({ state, seat: 0, move, seenRevision: 0, now: wakeAt });
export const place = advanced.steps[0].update.public.result?.standings[0].place;
export const darbas: number | undefined = update.public.result?.standings[0].counts.darbas;
export const words: (string | undefined)[] = [update.seats[0].caption, ...update.public.howToPlay];
export const story = update.public.lines.filter((line) => !line.repeats);
const [decision] = (await client.reviewMatch({ state, moves: [{ seat: 0, move }], seat: 0 })).decisions;
export const saw: [number, string[], string[]] = [decision.round, decision.hand, decision.table];
await client.listRulesets({ language: "fr" });

export const points = (event: Event): number => (event.scored ? event.scored.points : 0);
export const late = (error: unknown) => error instanceof RondaError && error.reason === "TIMEOUT";

// @ts-expect-error: only the reply has a state
advanced.steps[0].update.state;
// @ts-expect-error: the ruleset is required
await client.startMatch({});
// @ts-expect-error: a misspelt field
await client.startMatch({ ruleset: "kent", seatcount: 4 });
// @ts-expect-error: options are text
await client.startMatch({ ruleset: "kent", options: { race: 2 } });
// @ts-expect-error: the seat is required
await client.applyMove({ state, move });
// @ts-expect-error: a seat is a number
await client.applyMove({ state, seat: "0", move });
// @ts-expect-error: no move
await client.applyMove({ state, seat: 0, move: {} });
// @ts-expect-error: two moves
await client.applyMove({ state, seat: 0, move: { flip: {}, resign: {} } });
// @ts-expect-error: no such move
await client.applyMove({ state, seat: 0, move: { cheat: {} } });
// @ts-expect-error: a flip takes nothing
await client.applyMove({ state, seat: 0, move: { flip: { card: "7-coins" } } });
// @ts-expect-error: a draw needs its position
await client.applyMove({ state, seat: 0, move: { draw: {} } });
// @ts-expect-error: the state, not the whole update
await client.viewMatch({ state: update });
// @ts-expect-error: there is no result until the match is over
update.public.result.winners;
// @ts-expect-error: the board may be another game's
update.public.board.ronda.table;
// @ts-expect-error: no such reason
export const misspelt = (error: RondaError) => error.reason === "NOT_YOUR_MOVE";
// @ts-expect-error: no such option
new RondaClient({ url: "http://127.0.0.1:8080" });
