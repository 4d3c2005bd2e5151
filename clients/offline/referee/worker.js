// @ts-check
// The referee's own thread in a page. It says how the download goes, then that it is ready, and
// then answers one request at a time.

import { SIZES, failure, readAll, startPython } from "./python.js";

const network = fetch;
const total = Object.values(SIZES).reduce((sum, size) => sum + size);
let loaded = 0;

/** @param {any} error */
const fail = (error) => postMessage({ failed: { reason: error?.reason ?? "START", detail: error?.message ?? String(error) } });

/** @param {string} name */
async function download(name) {
  const { ok, status, body } = await network(new URL(name, import.meta.url));
  if (!ok || !body) throw new Error(`HTTP ${status}`);
  const counted = new TransformStream({
    transform(part, stream) {
      postMessage({ progress: Math.min((loaded += part.length) / total, 1) });
      stream.enqueue(part);
    },
  });
  return new Uint8Array(await new Response(body.pipeThrough(counted)).arrayBuffer());
}

/** Pyodide is handed its files. Left to itself it shows no progress, needs the host to know the type
 * of `.wasm`, and hangs when that fails. */
async function start() {
  if (!globalThis.WebAssembly) throw failure("UNSUPPORTED", "WebAssembly is missing or switched off");
  const files = await readAll(download);
  const compiled = await WebAssembly.compile(files["pyodide.asm.wasm"]).catch((cause) => {
    throw failure("UNSUPPORTED", cause.message);
  });
  const library = new Response(files["python_stdlib.zip"]);
  const ronda = files["ronda.zip"];
  for (const name in files) delete files[name];
  globalThis.fetch = async () => library;
  WebAssembly.instantiateStreaming = async (_, imports) => {
    const instance = WebAssembly.instantiate(compiled, imports);
    instance.catch(fail);
    return { module: compiled, instance: await instance };
  };
  const respond = await startPython(new URL(".", import.meta.url).href, ronda);
  onmessage = async ({ data }) => {
    try {
      postMessage({ answer: await respond(data) });
    } catch (error) {
      fail(error);
    }
  };
  postMessage({ ready: true });
}

start().catch(fail);
