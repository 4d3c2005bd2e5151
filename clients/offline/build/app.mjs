// @ts-check
// Writes the table as an installable app, round a referee that is already in the folder.

import assert from "node:assert";
import { createHash } from "node:crypto";
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Resvg, initWasm } from "@resvg/resvg-wasm";
import { HERE, ROOT, filesIn, fillIn } from "./files.mjs";

const NIGHT = "#10203a";
const ICON_SIZES = [192, 512];
const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; "
  + "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'";
const TABLE_SCRIPT = '<script type="module" src="assets/main.js"></script>';
const HEAD = `<link rel="manifest" href="manifest.json">
<link rel="apple-touch-icon" href="assets/offline/icon-192.png">
<link rel="stylesheet" href="assets/offline/starting.css">
<script defer src="assets/offline/boot.js"></script>`;

/** @param {string} out */
export async function writeApp(out) {
  const assets = join(out, "assets");
  cpSync(join(ROOT, "clients/table/ronda_table/static"), assets, { recursive: true });
  cpSync(join(HERE, "page"), assets, { recursive: true });
  copyFileSync(join(ROOT, "clients/js/ronda.js"), join(assets, "ronda.js"));

  const page = readFileSync(join(assets, "index.html"), "utf8");
  assert(page.includes(TABLE_SCRIPT), `the table's page has no ${TABLE_SCRIPT}`);
  const policy = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">`;
  writeFileSync(join(out, "index.html"), page.replace("<title>", `${policy}\n<title>`).replace(TABLE_SCRIPT, HEAD));
  for (const name of ["index.html", "main.js"]) rmSync(join(assets, name));

  const icons = await writeIcons(out);
  const manifest = { name: "Ronda", start_url: ".", display: "standalone", background_color: NIGHT, theme_color: NIGHT, icons };
  writeFileSync(join(out, "manifest.json"), JSON.stringify(manifest));

  const kept = filesIn(out).filter((name) => !name.includes("/licences/") && !name.endsWith(".mjs"));
  const hash = (/** @type {string} */ name) => createHash("sha256").update(readFileSync(join(out, name))).digest("base64");
  const FILES = Object.fromEntries(kept.map((name) => [name, hash(name)]));
  fillIn(join(HERE, "service-worker.js"), join(out, "service-worker.js"), { FILES });
}

/** The star keeps to the middle, since a phone cuts an icon to its own shape. @param {string} out */
async function writeIcons(out) {
  await initWasm(readFileSync(join(HERE, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));
  const star = readFileSync(join(out, "assets/art/star.svg"), "utf8");
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><g transform="translate(.15 .15) scale(.7)">${star}</g></svg>`;
  return ICON_SIZES.map((size) => {
    const src = `assets/offline/icon-${size}.png`;
    writeFileSync(join(out, src), new Resvg(picture, { background: NIGHT, fitTo: { mode: "width", value: size } }).render().asPng());
    return { src, sizes: `${size}x${size}`, type: "image/png", purpose: "any maskable" };
  });
}
