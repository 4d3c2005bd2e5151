// A scene is one seat's update in the shape that the table draws.

import * as battle from "./games/battle.js";
import * as hez2 from "./games/hez2.js";
import * as kdoub from "./games/kdoub.js";
import * as kent from "./games/kent.js";
import * as ronda from "./games/ronda.js";
import * as sota from "./games/sota.js";
import * as unknown from "./games/unknown.js";
import { language } from "./language.js";
import { kindOf } from "./words.js";

const GAMES = { ronda, kdoub, sota, kent, battle, hez2 };

/** The module that draws a scene's game. */
export const gameOf = (scene) => GAMES[scene.game] ?? unknown;

/** A spectator has no entry, and a seat that has left only a bare one. Both read the public lines. */
export function seatOf(view, seat) {
  const lines = seat?.lines?.length ? seat.lines : view.lines ?? [];
  return { seat: 0, hand: [], legalMoves: [], events: [], ...seat, lines, watching: !seat };
}

/** `terms` are the deck, the options and how to play, which only a start or a view carries. */
export function sceneOf(view, seat, terms) {
  const [game, board] = kindOf(view.board);
  const { seat: me, hand, side, prompt, lines, watching } = seat;
  const { seatsLeft = [] } = view;
  const present = !watching && !seatsLeft.includes(me);
  const playing = present && !view.result && !board.seatsOut?.includes(me);
  const own = { me, watching, present, playing, hand, side, legalMoves: present ? seat.legalMoves : [], notes: seat.notes?.[game] };
  return { ...view, ...terms, ...own, game, board, seatsLeft, lines, prompt, language: language() };
}

/** The scene that a match's first events start from. */
export function beforeDeal(scene) {
  const board = { ...scene.board, handSizes: scene.board.handSizes?.map(() => 0) };
  board.table &&= [];
  const scores = [...scene.scores];
  for (const { scored } of scene.events) if (scored) scores[scored.side] -= scored.points;
  return { ...scene, board: gameOf(scene).beforeDeal?.(board) ?? board, scores, hand: [], result: null, playing: scene.present };
}

/** How long a computer player should seem to think about its next move, at the normal pace. */
export const thinkingMs = (view) => GAMES[kindOf(view.board)[0]]?.thinkingMs?.(view) ?? 1000;

/** Whether the computer, though it may move, lets the player at seat `me` go first. */
export const yieldsTo = (me, view) => GAMES[kindOf(view.board)[0]]?.playerFirst && view.awaiting.includes(me);

/** The referee's prompt, unless it is in a language that the player has left. */
export const promptOf = (scene) => (scene.language === language() ? scene.prompt : undefined);
