// The table: shows one seat's updates in order and hands its moves to whoever hosts it.
// It knows no rule. What may be done comes from `legalMoves`, what happened from `events`, and
// the words for both from the referee's `lines` and `prompt`.

import { checkDeals } from "./check.js";
import { Coach } from "./coach.js";
import { redraw } from "./dom.js";
import { drawFelt, prompt } from "./felt.js";
import { Frame } from "./frame.js";
import { commonEvents } from "./games/shared.js";
import { Journal, cardsSeen, textOf } from "./journal.js";
import { Keyboard } from "./keyboard.js";
import { language, t } from "./language.js";
import { Motion } from "./motion.js";
import { Outbox } from "./outbox.js";
import { drawResult, verdict } from "./result.js";
import { beforeDeal, gameOf, promptOf, sceneOf } from "./scene.js";
import { explain } from "./trouble.js";
import { kindOf, naming } from "./words.js";

// With more updates than this waiting, the table stops animating until it has caught up.
const MOST_BEHIND = 3;
const AUTOMATIC_PACE = 0.12;

export class Table {
  #host;
  #frame;
  #motion;
  #keyboard;
  #outbox;
  #coach;
  #journal;
  #names = [];
  #seats = [];
  #ticking;
  #terms = {};
  #scene = null;
  #picks = {};
  #unfolding = null;
  #check = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #movedAt = -1;
  #automatic = false;

  /** docs/table.md describes what a host may pass. Only `onMove` is needed. */
  constructor(root, host) {
    const draw = () => this.#draw();
    this.#host = host;
    this.#journal = new Journal({ kept: !host.lesson });
    this.#outbox = new Outbox(host.onMove, draw);
    this.#frame = new Frame(root, this.#journal, { ...host, onChange: draw, onQuit: (move) => this.#move(move) });
    this.#coach = new Coach(host, this.#frame, draw);
    this.#keyboard = new Keyboard(this.#frame.felt);
    this.#motion = new Motion(this.#frame.felt, draw, () => (this.#waiting > MOST_BEHIND ? 0 : this.pace));
  }

  /** What the player wants every duration multiplied by. */
  get pace() {
    return this.#frame.pace * (this.#automatic ? AUTOMATIC_PACE : 1);
  }

  /** Adds a button of the host's to the menu. */
  addTool(label, onclick) {
    this.#frame.tools.push({ label, onclick });
    this.#draw();
  }

  setNames(names) {
    this.#names = [...names];
    this.#draw();
  }

  /** The match's entry of ListRulesets, for its title and its rules. */
  setRuleset(ruleset) {
    this.#frame.ruleset = ruleset;
    this.#draw();
  }

  /** Per seat, null or `{secondsLeft, note}`: a countdown and a short badge. */
  setSeats(seats) {
    const deadlineOf = (seconds) => (typeof seconds === "number" ? performance.now() + seconds * 1000 : null);
    this.#seats = seats.map((seat) => ({ note: seat?.note, deadline: deadlineOf(seat?.secondsLeft) }));
    const tick = () => {
      clearTimeout(this.#ticking);
      if (this.#seats.some(({ deadline }) => deadline > performance.now())) this.#ticking = setTimeout(tick, 1000);
      this.#draw();
    };
    tick();
  }

  /** Puts the host's own nodes or text in the result. */
  setResultNote(...content) {
    this.#frame.resultNote.replaceChildren(...content);
  }

  /** Shows a notice, which is text or a node, or clears it with null. */
  notify(text) {
    this.#frame.notify(text);
  }

  /** Queues one update, and resolves when it has been acted out and drawn. */
  show({ public: view, seat }) {
    if (view.deck) this.#terms = { deck: view.deck, options: view.options };
    const scene = sceneOf(view, seat, this.#terms);
    // Recorded at once, so that a reload in the middle of an animation loses nothing.
    this.#journal.record(view, seat);
    this.#waiting += 1;
    const shown = this.#queue.then(() => this.#present(scene, seat)).finally(() => {
      this.#waiting -= 1;
      this.#draw();
      this.#goOn();
    });
    this.#queue = shown.catch(() => {});
    return shown;
  }

  /** Takes the words of updates that have been shown, narrated again in the present language. */
  async retell(updates) {
    const told = language();
    this.#journal.retell(updates);
    await this.#queue;
    const now = updates.find((update) => update.public.revision === this.#scene?.revision);
    if (now) Object.assign(this.#scene, { prompt: now.seat.prompt, language: told });
    this.#draw();
  }

  async #present(scene, seat) {
    const follows = this.#scene?.seedCommitment === scene.seedCommitment && this.#scene.revision + 1 === scene.revision;
    const game = gameOf(scene);
    // The second half of a double tap on Deal would land on the new table.
    if (scene.revision === 0 && scene.events.length) scene.legalMoves.forEach((move) => this.#outbox.rest(kindOf(move)[0]));
    if (game.events && scene.events.length && (follows || scene.revision === 0)) {
      await this.#actOut(structuredClone(follows ? this.#scene : beforeDeal(scene)), scene, seat);
      // Cards that were shown and taken away in one move stay in sight until the next.
      scene.recap = this.#scene.recap;
    }
    for (const event of scene.events) game.restsAfter?.[kindOf(event)[0]]?.forEach((kind) => this.#outbox.rest(kind));
    this.#scene = scene;
    this.#unfolding = null;
    this.#check = null;
    this.#dropStalePicks();
    const ui = this.#ui();
    const next = scene.result ? promptOf(scene) ?? verdict(ui) : !game.turnless && scene.legalMoves.length && prompt(ui);
    if (scene.result || !this.#automatic) this.#frame.announce([textOf(scene.lines), next].filter(Boolean).join(" "));
    if (scene.result) await this.#conclude(scene);
  }

  async #actOut(scene, { events, lines }, seat) {
    const game = gameOf(scene);
    if (!game.turnless || !this.#scene) Object.assign(scene, { legalMoves: [], awaiting: [], prompt: "" });
    this.#scene = Object.assign(scene, { recap: null });
    await this.#motion.shift();
    for (const [index, event] of events.entries()) {
      const [kind, fields] = kindOf(structuredClone(event));
      const stage = { scene, who: naming(this.#names, scene), motion: this.#motion, seen: cardsSeen(seat, index) };
      this.#unfolding = textOf(lines.filter((line) => line.event <= index).slice(-2));
      await (game.events[kind] ?? commonEvents[kind])?.(fields, stage);
    }
  }

  async #conclude(scene) {
    this.#motion.hush();
    this.#automatic = false;
    this.#draw();
    this.#check = await checkDeals(scene, this.#journal.deals, this.#host.checkSeed);
  }

  #dropStalePicks() {
    const { hand, board } = this.#scene;
    this.#picks.hand &&= this.#picks.hand.filter((card) => hand.includes(card));
    this.#picks.table &&= this.#picks.table.filter((card) => board.table.includes(card));
  }

  #goOn() {
    const idle = this.#automatic && !this.#waiting && !this.#outbox.sending;
    // A host may accept a move before it shows the update; that update then goes on.
    const move = idle && this.#scene.revision > this.#movedAt && gameOf(this.#scene).automatic(this.#scene);
    if (move) this.#move(move, { rests: false });
  }

  async #move(move, { rests = true } = {}) {
    if (rests && this.#outbox.blocks(move)) return;
    const picks = this.#picks;
    const needs = gameOf(this.#scene).needs?.[kindOf(move)[0]];
    this.#movedAt = this.#scene.revision;
    this.#picks = {};
    this.#frame.complain(null);
    try {
      await this.#outbox.add(move, this.#scene.revision, { needs, rests });
    } catch (error) {
      this.#picks = { ...picks, menu: null, ...this.#picks };
      this.#dropStalePicks();
      this.#movedAt = -1;
      this.#automatic = false;
      this.#frame.complain(explain(error) + (error.withheld ? ` ${t("Your next move was not sent.")}` : ""));
    }
    this.#draw();
    this.#goOn();
  }

  /** What a game's module is given to draw with. */
  #ui() {
    const held = (this.#outbox.sending || this.#waiting > 1) && !gameOf(this.#scene).turnless;
    const lesson = this.#host.lesson?.(this.#scene.revision);
    const scene = held || lesson?.buttons ? { ...this.#scene, legalMoves: [], prompt: "" } : this.#scene;
    return {
      scene,
      lesson,
      who: naming(this.#names, scene),
      seats: this.#seats,
      picks: this.#picks,
      coach: this.#coach.at(scene),
      automatic: this.#automatic,
      sending: this.#outbox.sending,
      blocked: (move) => this.#outbox.blocks(move),
      legal: (kind) => scene.legalMoves.filter((move) => kind in move),
      offer: (move) => (move && !this.#outbox.blocks(move) ? () => this.#move(move) : null),
      pick: (picks) => {
        Object.assign(this.#picks, picks);
        // A new choice puts a refusal right; a mouse that passes over a card does not.
        if (!("pointed" in picks)) this.#frame.complain(null);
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
    if (!this.#scene) return;
    const ui = this.#ui();
    const { scene } = ui;
    const shown = {
      caption: this.#unfolding ?? this.#journal.storyAt(scene.revision).at(-1)?.text,
      onCaption: () => this.#frame.open(true),
      result: scene.result && drawResult(this.#frame, ui, this.#check, this.#host),
    };
    this.#frame.describe(ui, { busy: this.#waiting > 0 || this.#outbox.sending });
    this.#keyboard.around(() => redraw(this.#frame.cloth, drawFelt(ui, shown)));
    const caption = this.#frame.cloth.querySelector(".caption");
    caption?.classList.toggle("cut", caption.scrollHeight > caption.clientHeight + 4);
  }
}
