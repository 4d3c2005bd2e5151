// @ts-check
// Acts out an update's events one by one, on a copy of the scene that they started from.

import { commonEvents } from "./games/shared.js";
import { cardsSeen, textOf } from "./journal.js";
import { gameOf } from "./scene.js";
import { kindOf } from "./words.js";

/** @import { Line, PublicView, SeatView } from "./contract.js" */
/** @import { Motion } from "./motion.js" */

const SOUNDS = new Map(Object.entries({
  deal: ["dealt", "tableReplaced"],
  card: ["cardPlayed", "claimed", "cardDrawn", "swapped", "flipped", "discarded"],
  take: ["captured", "leftoversTaken", "pileTaken", "setShed", "pickedUp"],
}).flatMap(([sound, kinds]) => kinds.map((kind) => [kind, sound])));

/**
 * `stage.scene` is changed as it goes, and its `unfolding` is the line for the event in hand.
 * @param {PublicView} view @param {SeatView & {lines: Line[]}} seat
 * @param {{scene: {game: string, unfolding?: string}, who: object, motion: Motion}} stage
 */
export async function actOut({ events }, seat, stage) {
  const { scene, motion } = stage;
  const game = gameOf(scene);
  await motion.shift();
  for (const [index, event] of events.entries()) {
    const [kind, fields] = kindOf(structuredClone(event));
    const line = textOf(seat.lines.filter((one) => one.event === index));
    const tell = () => void (scene.unfolding = line || scene.unfolding);
    if (game.suspense?.includes(kind)) scene.unfolding = "";
    else tell();
    motion.sound(SOUNDS.get(kind));
    await ({ ...commonEvents, ...game.events })[kind]?.(fields, { ...stage, seen: cardsSeen(seat, index), tell });
  }
}
