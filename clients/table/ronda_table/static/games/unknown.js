// A game that is newer than this table. The referee's words tell it, and each legal move is a button.

import { button } from "../dom.js";
import { t } from "../language.js";
import { kindOf, spelled } from "../words.js";
import { note } from "./shared.js";

export const middle = () => note(t("This table cannot draw this game."));

export const actions = (ui) =>
  ui.scene.legalMoves.map((move) => {
    const [kind, fields] = kindOf(move);
    return button([spelled(kind), ...Object.values(fields)].join(" "), ui.offer(move));
  });
