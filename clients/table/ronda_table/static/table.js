// The table: shows one seat's updates in order and hands its moves to whoever hosts it.
// It knows no rule. What may be done comes from `legalMoves`, and what happened from `events`.

import { checkDeals } from "./check.js";
import { button, redraw } from "./dom.js";
import { drawFelt, prompt } from "./felt.js";
import * as battle from "./games/battle.js";
import * as kdoub from "./games/kdoub.js";
import * as kent from "./games/kent.js";
import * as ronda from "./games/ronda.js";
import { commonEvents } from "./games/shared.js";
import * as sota from "./games/sota.js";
import { Frame } from "./frame.js";
import { Journal } from "./journal.js";
import { Keyboard } from "./keyboard.js";
import { Motion } from "./motion.js";
import { resultPanel, verdict } from "./result.js";
import { drawSheet, drawStory } from "./sheet.js";
import { cardsSeen, narrate } from "./story.js";
import { explain } from "./trouble.js";
import { kindOf, naming } from "./words.js";

const GAMES = { ronda, kdoub, sota, kent, battle };
// With more updates than this waiting, the table stops animating until it has caught up.
const MOST_BEHIND = 3;
const AUTOMATIC_PACE = 0.12;

function sceneOf(view, seat, terms) {
  const [game, board] = kindOf(view.board);
  const { hand, side, legalMoves } = seat;
  return { ...view, ...terms, game, board, hand, side, legalMoves, me: seat.seat, notes: seat.notes?.[game] };
}

/** The scene that a match's first events start from. */
function beforeDeal(scene) {
  const board = { ...scene.board, handSizes: scene.board.handSizes?.map(() => 0) };
  board.table &&= [];
  const scores = [...scene.scores];
  for (const { scored } of scene.events) if (scored) scores[scored.side] -= scored.points;
  return { ...scene, board: GAMES[scene.game].beforeDeal?.(board) ?? board, scores, hand: [], result: null };
}

export class Table {
  #onMove;
  #again;
  #frame;
  #motion;
  #keyboard;
  #journal = new Journal();
  #names = [];
  #terms = {};
  #scene = null;
  #picks = {};
  #caption = "";
  #check = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #sending = false;
  #movedAt = -1;
  #automatic = false;

  /** `onAgain`, if given, is offered with the result, as `againLabel`. */
  constructor(root, { onMove, onAgain, againLabel = "Play again" }) {
    this.#onMove = onMove;
    this.#again = onAgain && { label: againLabel, run: onAgain };
    this.#frame = new Frame(root, () => this.#move({ resign: {} }));
    this.#keyboard = new Keyboard(this.#frame.felt);
    const pace = () => (this.#waiting > MOST_BEHIND ? 0 : this.pace);
    this.#motion = new Motion(this.#frame.felt, () => this.#draw(), pace);
  }

  /** What the player wants every duration multiplied by. */
  get pace() {
    return this.#frame.pace * (this.#automatic ? AUTOMATIC_PACE : 1);
  }

  /** Adds a button of the host's to the menu. */
  addTool(label, onclick) {
    this.#frame.addTool(button(label, onclick));
  }

  setNames(names) {
    this.#names = [...names];
    if (this.#scene) this.#draw();
  }

  /** Shows a notice about the connection, or clears it with null. */
  notify(text) {
    this.#frame.notify(text);
  }

  /** Queues one update, and resolves when it has been acted out and drawn. */
  show({ public: view, seat }) {
    if (view.deck) this.#terms = { deck: view.deck, options: view.options };
    const scene = sceneOf(view, seat, this.#terms);
    // Recorded at once, so that a reload in the middle of an animation loses nothing.
    this.#journal.record(view, seat, naming(this.#names, scene));
    this.#waiting += 1;
    const shown = this.#queue.then(() => this.#present(scene, seat)).finally(() => {
      this.#waiting -= 1;
      this.#draw();
      this.#goOn();
    });
    this.#queue = shown.catch(() => {});
    return shown;
  }

  async #present(scene, seat) {
    const who = naming(this.#names, scene);
    const follows = this.#scene?.seedCommitment === scene.seedCommitment && this.#scene.revision + 1 === scene.revision;
    const told = narrate(scene.events, seat, who);
    if (scene.events.length && (follows || scene.revision === 0)) {
      await this.#actOut(structuredClone(follows ? this.#scene : beforeDeal(scene)), scene.events, seat, who);
      // Cards that were shown and taken away in one move stay in sight until the next.
      scene.recap = this.#scene.recap;
    }
    this.#scene = scene;
    this.#caption = told || (this.#journal.story.at(-1)?.text ?? "");
    this.#check = null;
    this.#dropStalePicks();
    const ui = this.#ui();
    drawSheet(this.#frame.sheet, ui, this.#journal);
    drawStory(this.#frame.story, ui, this.#journal);
    const game = GAMES[scene.game];
    const next = scene.result ? verdict(scene, who) : !game.turnless && scene.legalMoves.length && prompt(ui, game);
    if (scene.result || !this.#automatic) this.#frame.announce([told, next].filter(Boolean).join(" "));
    if (scene.result) await this.#conclude(scene);
  }

  async #actOut(scene, events, seat, who) {
    const game = GAMES[scene.game];
    if (!game.turnless || !this.#scene) Object.assign(scene, { legalMoves: [], awaiting: [] });
    this.#scene = Object.assign(scene, { recap: null });
    await this.#motion.shift();
    for (const [index, event] of events.entries()) {
      const [kind, fields] = kindOf(structuredClone(event));
      const stage = { scene, who, motion: this.#motion, seen: cardsSeen(seat, index) };
      await (game.events[kind] ?? commonEvents[kind])?.(fields, stage);
    }
  }

  async #conclude(scene) {
    this.#motion.hush();
    this.#automatic = false;
    this.#draw();
    this.#check = await checkDeals(scene, this.#journal.deals).catch((error) => ({
      fair: null,
      text: `It could not be made: ${error.message}`,
    }));
  }

  #dropStalePicks() {
    const { hand, board } = this.#scene;
    this.#picks.hand &&= this.#picks.hand.filter((card) => hand.includes(card));
    this.#picks.table &&= this.#picks.table.filter((card) => board.table.includes(card));
  }

  #goOn() {
    const move = this.#automatic && !this.#waiting && GAMES[this.#scene.game].automatic(this.#ui());
    if (move) this.#move(move);
  }

  async #move(move) {
    if (this.#sending) return;
    const picks = this.#picks;
    this.#sending = true;
    this.#movedAt = this.#scene.revision;
    this.#picks = {};
    this.#frame.complain(null);
    try {
      const sent = this.#onMove(move);
      this.#draw();
      await sent;
    } catch (error) {
      this.#picks = picks;
      this.#dropStalePicks();
      this.#automatic = false;
      this.#frame.complain(explain(error));
    }
    this.#sending = false;
    this.#draw();
    // A host may accept a move before it shows the update; that update then goes on.
    if (this.#scene.revision > this.#movedAt) this.#goOn();
  }

  /** What a game's module is given to draw with. */
  #ui() {
    const held = (this.#sending || this.#waiting > 1) && !GAMES[this.#scene.game].turnless;
    const scene = held ? { ...this.#scene, legalMoves: [] } : this.#scene;
    return {
      scene,
      who: naming(this.#names, scene),
      picks: this.#picks,
      automatic: this.#automatic,
      legal: (kind) => scene.legalMoves.filter((move) => kind in move),
      move: (move) => this.#move(move),
      pick: (picks) => {
        Object.assign(this.#picks, picks);
        this.#draw();
      },
      automate: (on) => {
        this.#automatic = on;
        this.#draw();
        this.#goOn();
      },
    };
  }

  #draw() {
    const ui = this.#ui();
    const { scene } = ui;
    const result = scene.result && resultPanel(ui, this.#check, this.#again);
    this.#frame.describe(ui, { busy: this.#waiting > 0 || this.#sending });
    this.#keyboard.around(() =>
      redraw(this.#frame.cloth, drawFelt(ui, GAMES[scene.game], { caption: this.#caption, result })));
  }
}
