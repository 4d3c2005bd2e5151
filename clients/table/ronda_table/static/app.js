// @ts-check
// Play against the computer: which screen is shown, and the way from one to the next.

import { onBack } from "./back.js";
import { h } from "./dom.js";
import { requestDrawer } from "./drawer.js";
import { gameScreen, homeScreen, keepChoice, lastChoice, lessonsScreen } from "./home.js";
import { language, setLanguage, t } from "./language.js";
import { LESSONS, Lesson } from "./lessons.js";
import { agree } from "./reader.js";
import { ME, Record, narrate } from "./record.js";
import { connect } from "./referee.js";
import { drawShare } from "./ronda.js";
import { discard, savedMatch, savedMatches } from "./saved.js";
import { keep, recall } from "./store.js";
import "./taps.js";
import { explain } from "./trouble.js";

/** @import { Ruleset, StartMatchRequest, Update } from "./contract.js" */
/** @import { Choice } from "./home.js" */
/** @import { Saved } from "./saved.js" */

/**
 * @typedef {object} Host
 * @property {typeof fetch} [fetch] Reaches the referee. By default it is the page's own server.
 * @property {() => void} [betweenMatches] Called on coming to a screen with no match, when a reload loses nothing.
 */

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const notice = h("p", { class: "alert", role: "alert" });
const drawer = requestDrawer();
/** @type {Map<string, Ruleset[]>} */
const catalogues = new Map();
/** @type {Host} */
let host;
/** @type {ReturnType<typeof connect>} */
let call;
/** Aborts when the player goes elsewhere, and with it all that was being done for the screen before. */
let visit = new AbortController();
/** @type {(() => void) | null} */
let backLeadsHome = null;

/** @param {string | null} text */
const notify = (text) => notice.replaceChildren(text ?? "");
/** @param {string} name @param {object} request */
const ask = (name, request) => call(name, request, { notify, signal: visit.signal });

/** The rulesets in the present language, even if that changes while they are on their way. */
async function rulesets(asking = ask) {
  for (;;) {
    const code = language();
    const known = catalogues.get(code);
    if (known) return known;
    catalogues.set(code, (await asking("listRulesets", { language: code })).rulesets);
  }
}

/** Leaves the present screen for the one that `open` draws.
 * @param {(signal: AbortSignal) => Promise<void>} open @param {(error: any) => boolean} [complain] */
async function go(open, complain) {
  visit.abort();
  const { signal } = (visit = new AbortController());
  notify(null);
  root.setAttribute("aria-busy", "true");
  try {
    await open(signal);
  } catch (error) {
    if (signal.aborted || complain?.(error)) return;
    if (catalogues.has(language()) && !root.querySelector(".home, .step")) await home();
    notify(explain(error));
  } finally {
    if (!signal.aborted) root.removeAttribute("aria-busy");
  }
}

/** Notes where the tab is, for a reload and for Back.
 * @param {{match?: string, lesson?: number, game?: string, lessons?: true} | null} place */
function arrive(place) {
  keep("place", place);
  if (!place) backLeadsHome?.();
  backLeadsHome = place && (backLeadsHome ?? onBack(home));
  scrollTo(0, 0);
  if (!root.querySelector(".table")) host.betweenMatches?.();
}

/** @param {HTMLElement} screen */
function show(screen, focus = "h1") {
  root.replaceChildren(screen);
  /** @type {HTMLElement} */ (screen.querySelector(focus)).focus({ preventScroll: true });
}

/** @param {Ruleset[]} offered */
const running = (offered) => savedMatches().filter(({ over, start }) => !over && offered.some(({ name }) => name === start.ruleset));

/** @type {import("./home.js").Keeper} */
const keeper = {
  onContinue: ({ id }) => resume(savedMatch(id)),
  onDiscard: async (saved) => (await agree(t("Discard this match?"), t("Discard"))) && discard(saved) && home(),
};

/** @param {string} [focus] @returns {Promise<void>} */
const home = (focus) => go(async () => {
  const offered = await rulesets();
  show(homeScreen(offered, running(offered), {
    ...keeper,
    onDeal: deal,
    onLearn: listLessons,
    onGame: choose,
    onLanguage: () => home("select"),
    reference: !host.fetch,
  }), focus);
  arrive(null);
});

/** @param {string} game */
const choose = (game) => go(async () => {
  const offered = await rulesets();
  const screen = gameScreen(offered, running(offered), game, {
    ...keeper,
    onHome: () => home(),
    onDeal: (choice, seed) => deal(choice, seed, screen.complain),
  });
  show(screen.element);
  arrive({ game });
});

const listLessons = () => go(async () => {
  show(lessonsScreen({ onLesson: teach, onHome: () => home() }));
  arrive({ lessons: true });
});

/** The table's code is fetched only now, when the referee has just shown that the line is up.
 * @param {Update} update @param {Record} record @param {AbortSignal} signal */
async function sit(update, record, signal) {
  const { play } = await import("./play.js").catch((cause) => {
    throw Object.assign(new Error("The table's code did not load.", { cause }), { reason: "NOT_LOADED" });
  });
  signal.throwIfAborted();
  play(root, update, record, { call, signal, rulesets, onDeal: deal, onHome: () => home(), onRequests: host.fetch ? null : drawer.open });
}

/** @param {Partial<Saved>} saved @param {AbortSignal} signal */
const recordOf = (saved, signal) =>
  new Record(saved, { signal, onTaken: () => home().then(() => notify(t("This match is now open in another tab."))) });

/** @param {Choice} choice @param {string} [seed] @param {(error: any) => boolean} [complain] */
async function deal(choice, seed, complain) {
  const { level, ...game } = choice;
  const replaced = savedMatches().filter(({ over, start }) => over || start.ruleset === game.ruleset);
  const begun = replaced.some(({ over, moves, unanswered }) => !over && (unanswered.length || moves.some(({ seat }) => seat === ME)));
  if (begun && !(await agree(t("Start a new match?"), t("New match"), t("Your unfinished match of this game will be lost.")))) return;
  await go(async (signal) => {
    const ruleset = /** @type {Ruleset} */ ((await rulesets()).find(({ name }) => name === game.ruleset));
    // The page draws the seed, since only a match whose seed it knows can be rebuilt from its moves.
    const start = { ...game, seatCount: game.seatCount ?? ruleset.seatCounts[0], seed: seed || drawShare() };
    const update = await ask("startMatch", { ...start, narrate: narrate(start.seatCount) });
    const record = recordOf({ start, level }, signal);
    await sit(update, record, signal);
    replaced.forEach(discard);
    keepChoice(ruleset.game, choice);
    arrive({ match: record.id });
  }, complain);
}

/** @param {Partial<Saved> | null} saved */
const resume = (saved) => !saved ? home() : go(async (signal) => {
  await rulesets();
  const record = recordOf(saved, signal);
  await sit(await record.ask(ask, "viewMatch"), record, signal);
  if (!saved.id && record.stored) keep("match", null);
  arrive({ match: record.id });
});

/** After a game's last lesson comes the match that they taught.
 * @param {number} index @returns {Promise<void>} */
const teach = (index) => go(async (signal) => {
  const offered = await rulesets();
  const { start } = LESSONS[index];
  const next = (/** @type {number} */ wanted) =>
    wanted < LESSONS.length ? teach(wanted) : deal({ ruleset: start.ruleset, level: lastChoice(offered, offered.find(({ name }) => name === start.ruleset)?.game).level });
  const update = await ask("startMatch", { ...start, narrate: narrate(start.seatCount) });
  const saved = { start: /** @type {StartMatchRequest} */ (start), level: "medium" };
  await sit(update, new Record(saved, { lesson: new Lesson(index, next) }), signal);
  arrive({ lesson: index });
});

/** Runs the page, and resolves once its first screen is drawn. @param {Host} [given] */
export async function start(given = {}) {
  host = given;
  call = connect(drawer.record, host.fetch);
  root.before(notice);
  await setLanguage();
  const place = recall("place") ?? {};
  // Releases before 1.2.0 kept a tab's one match under this name, with no seed.
  const earlier = recall("match");
  if (place.match) await resume(savedMatch(place.match));
  else if (place.lesson in LESSONS) await teach(place.lesson);
  else if (place.game) await choose(place.game);
  else if (place.lessons) await listLessons();
  else await resume(earlier && { ...earlier, journal: recall("journal") });
}
