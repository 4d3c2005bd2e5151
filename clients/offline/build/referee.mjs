// @ts-check
// Writes referee.js and referee/: Pyodide, and the referee compiled for it.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { loadPyodide } from "pyodide";
import { HERE, ROOT, fillIn } from "./files.mjs";
import { writeLicences } from "./licences.mjs";

const PYODIDE = join(HERE, "node_modules/pyodide");
const OURS = ["proto/ronda", "engine/ronda_engine", "engine/ronda_narration", "service/ronda_api", "clients/offline/referee/ronda_device.py"];
// At the versions that the server runs. msgspec is native, so it needs a wheel for this Pyodide.
const PACKAGES = ["acceptlang", "marshmallow", "msgspec", "polib", "protobuf"];
const LARGE = ["pyodide.asm.wasm", "python_stdlib.zip", "ronda.zip"];

/** @param {string} out @param {string} python An interpreter with pip. */
export async function writeReferee(out, python) {
  const folder = join(out, "referee");
  const { info } = JSON.parse(readFileSync(join(PYODIDE, "pyodide-lock.json"), "utf8"));
  const site = mkdtempSync(join(tmpdir(), "ronda-site-"));
  mkdirSync(folder);
  try {
    execFileSync(python, [
      "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile", "--only-binary", ":all:",
      "--platform", `pyemscripten_${info.abi_version}_${info.arch}`, "--python-version", info.python,
      "--target", site, "--constraint", join(ROOT, "requirements.lock"), ...PACKAGES,
    ], { stdio: "inherit" });
    for (const path of OURS) {
      cpSync(join(ROOT, path), join(site, basename(path)), { recursive: true, filter: (from) => !from.endsWith("__pycache__") });
    }
    await pack(site, folder);
    writeLicences(join(folder, "licences"), site);
  } finally {
    rmSync(site, { recursive: true });
  }
  // Renamed, since many hosts do not know that .mjs is JavaScript.
  copyFileSync(join(PYODIDE, "pyodide.mjs"), join(folder, "pyodide.js"));
  copyFileSync(join(PYODIDE, "pyodide.asm.mjs"), join(folder, "pyodide.asm.js"));
  copyFileSync(join(PYODIDE, "pyodide.asm.wasm"), join(folder, "pyodide.asm.wasm"));
  for (const name of ["referee.js", "referee/worker.js", "referee/node.mjs"]) copyFileSync(join(HERE, name), join(out, name));
  const sizes = Object.fromEntries(LARGE.map((name) => [name, statSync(join(folder, name)).size]));
  fillIn(join(HERE, "referee/python.js"), join(folder, "python.js"), { SIZES: sizes, PYODIDE: info });
}

/** @param {string} site @param {string} folder */
async function pack(site, folder) {
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" } });
  pyodide.mountNodeFS("/site", site);
  pyodide.mountNodeFS("/out", folder);
  pyodide.runPython(readFileSync(join(HERE, "build/pack.py"), "utf8"));
  pyodide.runPython('pack(Path("/site"), Path("/out"))');
}
