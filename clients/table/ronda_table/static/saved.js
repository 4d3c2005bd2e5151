// @ts-check
// The matches that this browser keeps. Each has a key of its own, and one tab at a time plays it.

import { drawShare } from "./ronda.js";
import { keep, recall, recallAll } from "./store.js";

/** @import { ApplyMoveRequest, Move, RecordedMove, StartMatchRequest } from "./contract.js" */

/**
 * This is stored, so later releases must go on reading it.
 * @typedef {object} Saved
 * @property {string} id
 * @property {StartMatchRequest} start With `moves` it rebuilds the match, should `state` not open.
 * @property {RecordedMove[]} moves
 * @property {string} state
 * @property {string} level
 * @property {{move: Move, seenRevision: number}[]} unanswered The player's moves that are still on their way.
 * @property {{revision: number, scored: boolean, request: ApplyMoveRequest}[]} recent To tell again in another language.
 * @property {object} [journal]
 * @property {number[]} scores
 * @property {boolean} [over]
 * @property {string} [holder] Changes whenever a tab opens the match.
 * @property {number} [savedAt]
 */

const DEVICE = "localStorage";

/** @param {string} id @returns {Saved | null} */
export const savedMatch = (id) => recall(`match.${id}`, DEVICE);

/** @param {Saved} saved */
export const discard = ({ id }) => keep(`match.${id}`, null, DEVICE);

/** The latest first. @returns {Saved[]} */
export function savedMatches() {
  return recallAll("match.", DEVICE).filter((one) => one?.start).sort((a, b) => b.savedAt - a.savedAt);
}

/**
 * Takes a match for this tab until `signal` aborts, and gives the function that stores it, or says
 * that it could not. If another tab takes the match, `onTaken` is called and nothing more is stored.
 * @param {Saved} saved @param {AbortSignal} signal @param {() => void} onTaken
 */
export function hold(saved, signal, onTaken) {
  const holder = (saved.holder = drawShare());
  const store = () => keep(`match.${saved.id}`, Object.assign(saved, { savedAt: Date.now() }), DEVICE);
  const check = () => {
    if (!signal.aborted && (savedMatch(saved.id)?.holder ?? holder) !== holder) onTaken();
  };
  // If the browser will not store the new holder, the old one must not pass for another tab.
  const held = !savedMatch(saved.id) || store();
  if (held) addEventListener("storage", check, { signal });
  return () => {
    if (held) check();
    return signal.aborted || store();
  };
}
