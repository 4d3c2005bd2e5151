// Play against the computer: the welcome page, a new match, a lesson, or the match that a reload left.

import { requestDrawer } from "./drawer.js";
import { language, setLanguage } from "./language.js";
import { LESSONS, Lesson } from "./lessons.js";
import { ME, Record, names, narrate } from "./record.js";
import { connect } from "./referee.js";
import { Solo } from "./solo.js";
import { recall } from "./store.js";
import { Table } from "./table.js";
import { explain } from "./trouble.js";
import { Welcome } from "./welcome.js";

await setLanguage();

const root = document.getElementById("app");
const drawer = requestDrawer();
const call = connect(drawer.record);
const welcome = new Welcome({ onDeal: deal, onLesson: teach, onBack: resume, onLanguage: drawWelcome });
const catalogues = new Map();
let playing;

const notify = (text) => (playing?.table ?? welcome).notify(text);
const ask = (name, request) => call(name, request, { notify });

/** The rulesets in the present language, even if that changes while they are on their way. */
async function rulesets() {
  for (let code; !catalogues.has((code = language())); ) catalogues.set(code, (await ask("listRulesets", { language: code })).rulesets);
  return catalogues.get(language());
}

/** Runs one step between matches, and takes no other until it is done. */
async function attempt(step) {
  if (root.matches("[aria-busy]")) return;
  root.setAttribute("aria-busy", true);
  try {
    await step();
  } catch (error) {
    if (playing) await offerChoices();
    welcome.complain(error);
  } finally {
    root.removeAttribute("aria-busy");
  }
}

async function drawWelcome() {
  welcome.draw(await rulesets(), { resumable: Boolean(recall("match")) });
}

async function offerChoices() {
  playing?.solo.leave();
  await drawWelcome();
  if (playing) root.replaceChildren(welcome.element);
  playing = null;
}

function play(update, saved, lesson) {
  const record = new Record(saved, lesson);
  const label = async () => {
    table.setNames(names(update.public.seatCount));
    table.setRuleset((await rulesets()).find(({ name }) => name === update.public.ruleset));
  };
  const retell = async () => {
    const requests = record.retelling();
    const tell = (updates) => table.retell(updates.map((one) => ({ public: one.public, seat: one.seats[ME] })));
    await Promise.all([
      label(),
      solo.ask("viewMatch").then((now) => tell([now])),
      requests.length && ask("batchApplyMoves", { requests }).then(({ results }) => tell(results.flatMap((one) => one.update ?? []))),
    ]);
  };
  playing?.solo.leave();
  const table = new Table(root, {
    onMove: (move, seenRevision) => solo.move(move, seenRevision),
    onAgain: () => deal(record.game, saved.level),
    onLanguage: () => solo.interrupt(retell).catch((error) => table.notify(explain(error))),
    onHint: () => solo.ask("suggestMove", { seat: ME, explain: true }),
    onReview: record.reviewable(update.public) && (() => ask("reviewMatch", record.review())),
    lesson: lesson?.at,
  });
  const solo = new Solo(call, table, record);
  playing = { solo, table };
  table.addTool("New match", () => attempt(offerChoices).then(() => root.querySelector("input:checked").focus()));
  table.addTool("Requests", drawer.open);
  label();
  solo.begin(update);
  scrollTo(0, 0);
}

function deal(start, level, lesson) {
  return attempt(async () => play(await ask("startMatch", { ...start, narrate: narrate(start.seatCount) }), { level }, lesson));
}

function teach(index) {
  return index === undefined ? attempt(offerChoices) : deal(LESSONS[index].start, "medium", new Lesson(index, teach));
}

function resume() {
  const saved = recall("match");
  return attempt(async () => play(await ask("viewMatch", { state: saved.state, narrate: narrate(saved.seatCount ?? 0) }), saved));
}

root.replaceChildren(welcome.element);
await attempt(offerChoices);
if (catalogues.size && recall("match")) await resume();
