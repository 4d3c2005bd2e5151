// @ts-check
// The table, with the referee on the device.

import { openReferee } from "../../referee.js";
import { start } from "../app.js";
import { button, h } from "../dom.js";
import { addLabels, setLanguage, t } from "../language.js";
import { install, renew } from "./versions.js";

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const bar = h("progress", { "aria-labelledby": "starting" });

/** @param {...HTMLElement} parts */
const show = (...parts) => root.replaceChildren(h("div", { class: "starting" }, h("img", { src: "assets/art/star.svg", alt: "" }), ...parts));

/** @param {string} reason */
function explain(reason) {
  if (reason === "DOWNLOAD") return t("The game did not finish downloading. It needs a connection this once.");
  if (reason === "UNSUPPORTED") return t("This browser cannot run the game. Update it, or try another.");
  return t("The game could not start. Close other apps to free some memory.");
}

// Once all has come, Python takes a moment more, of unknown length.
const opening = openReferee({ onProgress: (part) => (part < 1 ? bar.setAttribute("value", String(part)) : bar.removeAttribute("value")) })
  .then((fetch) => ({ fetch, error: null }), (error) => ({ fetch: undefined, error }));
addLabels((/** @type {string} */ code) => new URL(`${code}.json`, import.meta.url));
await setLanguage();
show(h("p", { id: "starting" }, t("Getting the game ready…")), bar);

const { fetch, error } = await opening;
if (error) {
  show(
    h("p", { role: "alert" }, explain(error.reason)),
    h("code", { dir: "ltr" }, error.message),
    button(t("Try again"), () => location.reload(), { class: "primary" }),
  );
  // A later version may be the cure.
  renew();
} else {
  install().then((kept) => {
    if (kept === undefined) return;
    const text = kept ? t("You can now play without a connection.") : t("The game could not be kept on this device, so it still needs a connection.");
    document.body.append(h("p", { class: "kept", role: "status", onanimationend: (/** @type {any} */ event) => event.target.remove() }, text));
  });
  await start({ fetch, betweenMatches: renew });
}
