// @ts-check
// `node main.mjs PYTHON` builds dist/offline afresh. An empty folder may be named after PYTHON instead.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ROOT } from "./files.mjs";
import { writeApp } from "./app.mjs";
import { writeReferee } from "./referee.mjs";

const [python, given] = process.argv.slice(2);
const out = resolve(given ?? join(ROOT, "dist/offline"));
if (!given) rmSync(out, { recursive: true, force: true });
mkdirSync(out, { recursive: true });
await writeReferee(out, python);
await writeApp(out);
// Node reads .js as a module only when it is told to.
writeFileSync(join(out, "package.json"), '{"type": "module"}\n');
console.log(`Built ${out}`);
