// The table: shows one seat's updates in order and hands its moves to whoever hosts it.
// It knows no rule. What may be done comes from `legalMoves`, what happened from `events`, and
// the words for both from the referee's `lines` and `prompt`.

import { actOut } from "./acting.js";
import { checkDeals } from "./check.js";
import { Coach } from "./coach.js";
import { redraw, sleep } from "./dom.js";
import { drawFelt, prompt } from "./felt.js";
import { Frame } from "./frame.js";
import { Journal, textOf } from "./journal.js";
import { Keyboard } from "./keyboard.js";
import { language, t } from "./language.js";
import { Motion } from "./motion.js";
import { Outbox } from "./outbox.js";
import { drawResult, verdict } from "./result.js";
import { beforeDeal, gameOf, promptOf, sceneOf, seatOf } from "./scene.js";
import { tapActed } from "./taps.js";
import { explain } from "./trouble.js";
import { kindOf, naming } from "./words.js";

// With more updates than this waiting, the table stops animating until it has caught up.
// Those that the host has paced are meant to wait, so each counts for a quarter.
const MOST_BEHIND = 3;
const AUTOMATIC_PACE = 0.3;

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
  #check = null;
  #queue = Promise.resolve();
  #waiting = 0;
  #behind = 0;
  #begunAt = 0;
  #movedAt = -1;
  #automatic = false;

  /** docs/table.md describes what a host may pass. Only `onMove` is needed. */
  constructor(root, host) {
    const draw = () => this.#draw();
    this.#host = host;
    this.#journal = new Journal(host.memory);
    this.#outbox = new Outbox(host, draw);
    this.#frame = new Frame(root, this.#journal, { ...host, onChange: draw, onQuit: (move) => this.#move(move) });
    this.#coach = new Coach(host, this.#frame, draw);
    this.#keyboard = new Keyboard(this.#frame.felt);
    this.#motion = new Motion(this.#frame.felt, draw, () => this.#hurriedPace);
  }

  /** What the player wants every duration multiplied by. */
  get pace() {
    return this.#motion.silent ? 0 : this.#frame.pace * (this.#automatic ? AUTOMATIC_PACE : 1);
  }

  get #hurriedPace() {
    return this.#behind > MOST_BEHIND ? 0 : this.pace;
  }

  /** Whether the player, being out, has asked to skip to the end. */
  get skipping() {
    return this.#motion.silent;
  }

  /** Whether the menu, a dialog or another tab hides the cards from the player. */
  get covered() {
    return this.#frame.covered;
  }

  /** Adds a button of the host's to the menu. A `quiet` one goes at its foot. */
  addTool(label, onclick, { quiet = false } = {}) {
    this.#frame.tools.push({ label, onclick, quiet });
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
  show({ public: view, seat: entry, pauseMs = 0 }) {
    // Recorded at once, so that a reload in the middle of an animation loses nothing.
    this.recall([{ public: view, seat: entry }]);
    const seat = seatOf(view, entry);
    const scene = sceneOf(view, seat, this.#terms);
    const weight = pauseMs ? 0.25 : 1;
    this.#waiting += 1;
    this.#behind += weight;
    const shown = this.#queue.then(async () => {
      if (!document.hidden) await sleep(this.#begunAt + pauseMs * this.#hurriedPace - performance.now());
      this.#begunAt = performance.now();
      await this.#present(scene, seat);
    }).finally(() => {
      this.#waiting -= 1;
      this.#behind -= weight;
      this.#draw();
      this.#goOn();
    });
    this.#queue = shown.catch(() => {});
    return shown;
  }

  /** Takes earlier updates into the story, the score sheet and the check of the deal, and shows none. */
  recall(updates) {
    for (const { public: view, seat } of updates) {
      if (view.deck) this.#terms = { deck: view.deck, options: view.options };
      this.#frame.learnRules(view);
      this.#journal.record(view, seatOf(view, seat));
    }
  }

  /** Takes the words of updates that have been shown, narrated again in the present language. */
  async retell(updates) {
    const told = language();
    updates.forEach((update) => this.#frame.learnRules(update.public));
    this.#journal.retell(updates.map((update) => ({ ...update, seat: seatOf(update.public, update.seat) })));
    await this.#queue;
    const now = updates.find((update) => update.public.revision === this.#scene?.revision);
    if (now) Object.assign(this.#scene, { prompt: now.seat?.prompt, language: told });
    this.#draw();
  }

  /** Sends again the moves that `onUnanswered` was last given. */
  async resend(unanswered) {
    await this.#queue;
    for (const { move, seenRevision } of unanswered) this.#move(move, { seenRevision });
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
    this.#check = null;
    this.#dropStalePicks();
    const ui = this.#ui();
    const next = scene.result ? promptOf(scene) ?? verdict(ui) : !game.turnless && scene.legalMoves.length && prompt(ui);
    if (scene.result || !this.#automatic) this.#frame.announce([textOf(scene.lines), next].filter(Boolean).join(" "));
    if (scene.result) await this.#conclude(scene);
  }

  #actOut(scene, update, seat) {
    const game = gameOf(scene);
    if (!game.turnless || !this.#scene) Object.assign(scene, { legalMoves: [], awaiting: [], prompt: "" });
    if (!game.keepsRecap) scene.recap = null;
    this.#scene = scene;
    return actOut(update, seat, { scene, who: naming(this.#names, scene), motion: this.#motion });
  }

  async #conclude(scene) {
    this.#motion.hush();
    this.#automatic = this.#motion.silent = false;
    if (scene.events.length) this.#motion.sound(scene.result.losers.includes(scene.side) ? "lost" : "won");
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

  async #move(move, { rests = true, seenRevision } = {}) {
    if (rests && seenRevision === undefined && this.#outbox.blocks(move)) return;
    tapActed();
    const picks = this.#picks;
    const needs = gameOf(this.#scene).needs?.[kindOf(move)[0]];
    this.#movedAt = this.#scene.revision;
    this.#picks = {};
    this.#frame.complain(null);
    try {
      await this.#outbox.add(move, seenRevision ?? this.#scene.revision, { needs, rests });
    } catch (error) {
      if (error.name === "AbortError") return;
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
      skip: this.#host.canSkip && !this.#motion.silent && (() => {
        this.#motion.silent = true;
        this.#draw();
      }),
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
      caption: scene.unfolding ?? this.#journal.captionAt(scene.revision),
      onCaption: () => this.#frame.open(true),
      result: scene.result && !ui.lesson && drawResult(this.#frame, ui, this.#check, this.#host),
    };
    this.#frame.describe(ui, { busy: this.#waiting > 0 || this.#outbox.sending });
    this.#keyboard.around(() => redraw(this.#frame.cloth, drawFelt(ui, shown)));
    const caption = this.#frame.cloth.querySelector(".caption");
    caption?.classList.toggle("cut", caption.scrollHeight > caption.clientHeight + 4);
  }
}
