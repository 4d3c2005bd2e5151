// @ts-check
// The referee in Node's own thread.

import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { readAll, startPython } from "./python.js";

export async function start() {
  const files = await readAll((name) => readFile(new URL(name, import.meta.url)));
  return startPython(fileURLToPath(new URL(".", import.meta.url)), files["ronda.zip"]);
}
