// @ts-check
// What the parts of the build share.

import assert from "node:assert";
import { readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const HERE = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(HERE, "../..");

/** Every file below a folder, as URLs name them. @param {string} folder */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).map((path) => path.replaceAll(sep, "/")).sort();
}

/** Copies a script, and gives values to the constants that it leaves to the build.
 * @param {string} from @param {string} to @param {Record<string, unknown>} constants */
export function fillIn(from, to, constants) {
  let text = readFileSync(from, "utf8");
  for (const [name, value] of Object.entries(constants)) {
    const blank = `${name} = {/* from the build */}`;
    assert(text.includes(blank), `${from} has no ${blank}`);
    text = text.replace(blank, () => `${name} = ${JSON.stringify(value)}`);
  }
  writeFileSync(to, text);
}
