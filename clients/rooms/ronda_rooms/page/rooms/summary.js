// A room in words: its game, its costs, its seats and its house rules.

import { h } from "../dom.js";
import { language, t } from "../language.js";
import { hasLevels, levelNumber } from "../levels.js";

/** The code in a link or in what was typed, whatever a message put after it. */
export const codeIn = (text) => text.split("#").at(-1).toUpperCase().replace(/[^A-Z0-9]/g, "").slice(0, 6);

export const botName = (seat) => `Bot\u00a0${seat + 1}`;
/** So that a name in another script does not reorder the sentence around it. */
export const isolated = (name) => `\u2068${name}\u2069`;
export const points = (number) => `\u2066${number}\u00a0MP\u2069`;
export const listOf = (names) => new Intl.ListFormat(language()).format(names.map(isolated));

export const backTo = ({ code, name }) => [t("Back to room {code}", { code }), name && isolated(name)].filter(Boolean).join(" · ");

export const isFull = ({ names, held }) => names.every((name, seat) => name ?? held[seat]);
export const cancelled = () => t("The referee can no longer open this match. Every stake has been returned.");
export const tooFew = (names) => t("Too few MP: {names}. An empty purse is refilled after a day.", { names: listOf(names) });
export const declined = ({ declined: names }) => names.length > 0 && t("Not playing again: {names}.", { names: listOf(names) });

export function lateNotice({ shuffle, names }) {
  if (!shuffle?.late.length) return "";
  return t("No share came from {names}, so the shuffle started over.", { names: listOf(shuffle.late.map((seat) => names[seat])) });
}

const changedIn = ({ options }) => ({ name, defaultValue }) => name in options && options[name] !== defaultValue;

export function game({ settings, names }, ruleset) {
  const { turnSeconds, level } = settings;
  return [
    h("h2", { "data-key": "game" }, ruleset.title),
    h("p", { class: "quiet" }, [
      // A summary tells the usual rules, such as the target, so a changed rule may contradict it.
      !ruleset.options.some(changedIn(settings)) && ruleset.summary,
      turnSeconds ? t("Time for a move: {seconds} s.", { seconds: turnSeconds }) : t("There is no clock."),
      names.includes(null) && hasLevels(ruleset.game) && t("Bots play at level {number}.", { number: levelNumber(level) }),
    ].filter(Boolean).join(" ")),
  ];
}

export function costs({ settings: { entryCost }, hostingCost }, balance) {
  if (!entryCost && !hostingCost) return h("p", { class: "costs" }, t("This room is free."));
  return h("p", { class: "costs" },
    h("b", {}, t("Entry: {cost} each.", { cost: points(entryCost) })), " ",
    hostingCost > 0 && [h("b", {}, t("Hosting: {cost}, paid by the host.", { cost: points(hostingCost) })), " "],
    t("Your purse: {balance}.", { balance: points(balance) }),
    h("small", {}, t("MP is play money. It is taken at the start, and the winners who stay share the entries. Alone against bots, you pay nothing.")));
}

/** `control(seat)` may add a button to a seat. */
export function places({ names, held, gone, short, bots, host, sides, seat: me, result, won }, control) {
  const place = (name, seat) => {
    const side = seat % sides;
    const notes = [
      sides < names.length && t("Team {number}", { number: side + 1 }),
      seat === me && t("you"),
      seat === host && !result && t("host"),
      held[seat] && t("invited"),
      gone.includes(seat) && t("not here"),
      short?.includes(seat) && t("too few MP"),
      result?.winners.includes(side) && (result.losers.length ? t("winner") : t("drew")),
      won[seat] > 0 && points(`+${won[seat]}`),
    ];
    return h("li", { class: name ? "taken" : null },
      h("bdi", {}, name ?? held[seat] ?? (bots ? botName(seat) : t("Empty"))),
      h("small", {}, notes.filter(Boolean).join(" · ")),
      result && h("b", { dir: "ltr" }, String(result.scores[side])),
      control?.(seat));
  };
  return h("ol", { class: "places" }, names.map(place));
}

export function headcount({ names }) {
  return t("Players: {people} of {seats}", { people: names.filter(Boolean).length, seats: names.length });
}

/** Rules that the host changed come first and unfolded. `earlier` is the element that this replaces. */
export function houseRules({ settings }, ruleset, earlier) {
  const changed = changedIn(settings);
  const rule = ({ name, title, meaning, valueTitles }) => {
    const value = settings.options[name];
    return h("li", {}, h("b", {}, t("{rule}: {value}", { rule: title, value: valueTitles[value] ?? value })), h("small", {}, meaning));
  };
  const options = ruleset.options.filter(({ name }) => name in settings.options);
  const usual = options.filter((option) => !changed(option));
  return [
    h("ul", { class: "house-rules" }, options.filter(changed).map(rule)),
    usual.length > 0 && h("details", { open: earlier?.open },
      h("summary", {}, usual.length < options.length ? t("Other house rules") : t("House rules")),
      h("ul", { class: "house-rules" }, usual.map(rule))),
  ];
}
