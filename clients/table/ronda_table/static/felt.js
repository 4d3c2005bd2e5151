// Draws a scene: the seats around the table, the game's middle, the hand and its buttons.

import { faceDown, faceUp } from "./cards.js";
import { classes, h, times } from "./dom.js";
import { count, list } from "./words.js";

const MOST_BACKS = 8;
const ROOMY_HAND = 5;

function plate(ui, game, seat) {
  const { scene, who } = ui;
  const side = seat % scene.scores.length;
  const calls = (game.badges?.(ui, seat) ?? []).filter(Boolean);
  const badges = [
    seat !== scene.me && side === scene.side && "Partner",
    !game.turnless && scene.board.dealer === seat && "Dealer",
    !calls.length && scene.board.passed?.includes(seat) && "Passed",
    scene.board.seatsOut?.includes(seat) && "Out",
  ];
  return [
    h("b", { class: classes("name", { awaited: scene.awaiting.includes(seat) }), "data-side": side },
      h("bdi", {}, who.seat(seat))),
    h("span", { class: "badges" },
      badges.filter(Boolean).map((text) => h("small", {}, text)),
      calls.map((text) => h("small", { class: "call" }, text))),
  ];
}

function otherSeat(ui, game, seat) {
  const size = ui.scene.board.handSizes?.[seat];
  return h(
    "div",
    { class: "seat", role: "group", "aria-label": ui.who.seat(seat) },
    size !== undefined &&
      h("span", { class: "fan", "data-anchor": `seat-${seat}`, role: "img", "aria-label": count(size, "card") },
        times(Math.min(size, MOST_BACKS), faceDown),
        size > 4 && h("b", { class: "size" }, size)),
    plate(ui, game, seat),
  );
}

function hand(ui, game) {
  const { hand: cards, deck, me, board } = ui.scene;
  if (!board.handSizes) return null;
  return h(
    "div",
    {
      class: classes("hand", { many: cards.length > ROOMY_HAND }),
      role: "group",
      "aria-label": "Your hand",
      "data-key": "hand",
      "data-row": true,
      "data-anchor": `seat-${me}`,
    },
    cards.map((card) => faceUp(card, deck.name, game.handCard?.(ui, card))),
  );
}

export function prompt(ui, game) {
  const { scene, who } = ui;
  if (scene.result) return "";
  if (scene.legalMoves.length) return game.prompt(ui);
  const others = scene.awaiting.filter((seat) => seat !== scene.me);
  return others.length ? `Waiting for ${list(others.map(who.seat))}…` : "";
}

export function drawFelt(ui, game, { caption, result }) {
  const { me, seatCount } = ui.scene;
  // Play runs anticlockwise, so the next seat is on the right.
  const others = times(seatCount - 1, (index) => (me + seatCount - 1 - index) % seatCount);
  return [
    h("div", { class: "seats", "data-key": "seats", "data-count": others.length },
      others.map((seat) => otherSeat(ui, game, seat))),
    result ?? h("div", { class: "middle", "data-key": "middle" }, game.middle(ui)),
    h("p", { class: "caption", "data-key": "caption" }, caption),
    !(result && !ui.scene.hand.length) && hand(ui, game),
    !result &&
      h("div", { class: "mine", "data-key": "mine" },
        h("div", { class: "seat" }, plate(ui, game, me)),
        h("p", { class: "prompt" }, prompt(ui, game))),
    !result && h("div", { class: "actions", "data-key": "actions" }, game.actions?.(ui)),
  ];
}
