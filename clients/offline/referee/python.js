// @ts-check
// Starts Python with the referee in it, in a worker or in Node.

import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

/** @typedef {[method: string, path: string, query: string, encoding: string, body: ArrayBuffer]} Asked */
/** @typedef {[body: Uint8Array<ArrayBuffer>, status: number, headers: Record<string, string>]} Answered */
/** @typedef {(asked: Asked) => Answered | Promise<Answered>} Respond */

/** The size of each large file, by name. @type {Record<string, number>} */
export const SIZES = {/* from the build */};
const PYODIDE = {/* from the build */};

const START = `
import site, zipfile
zipfile.ZipFile("/ronda.zip").extractall(site.getsitepackages()[0])
from ronda_device import respond
lambda *asked: respond(*asked[:-1], asked[-1].to_bytes())
`;

/** @param {"DOWNLOAD" | "UNSUPPORTED" | "START"} reason @param {string} detail */
export const failure = (reason, detail) => Object.assign(new Error(detail), { reason });

/** @param {(name: string) => Promise<Uint8Array<ArrayBuffer>>} read */
export async function readAll(read) {
  const entries = Object.entries(SIZES).map(async ([name, size]) => {
    const bytes = await read(name).catch((cause) => {
      throw failure("DOWNLOAD", `referee/${name} could not be loaded: ${cause.message}`);
    });
    // Some hosts answer with their home page for a file that they lack.
    if (bytes.length !== size) throw failure("DOWNLOAD", `referee/${name} has ${bytes.length} bytes, and should have ${size}`);
    return /** @type {const} */ ([name, bytes]);
  });
  return Object.fromEntries(await Promise.all(entries));
}

/** @param {string} folder @param {Uint8Array} ronda */
export const startPython = (folder, ronda) => load(folder, ronda).catch((cause) => {
  throw failure("START", cause.message);
});

/** @param {string} folder @param {Uint8Array} ronda @returns {Promise<Respond>} */
async function load(folder, ronda) {
  const lockFileContents = /** @type {any} */ ({ info: PYODIDE, packages: {} });
  const python = await loadPyodide({ indexURL: folder, lockFileContents, createPyodideModule });
  python.FS.writeFile("/ronda.zip", ronda);
  const respond = python.runPython(START);
  python.FS.unlink("/ronda.zip");
  return (asked) => {
    const answer = respond(...asked);
    try {
      return answer.toJs({ dict_converter: Object.fromEntries });
    } finally {
      answer.destroy();
    }
  };
}
