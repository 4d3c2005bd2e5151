// @ts-check
// The referee on the player's device: `new RondaClient({ fetch: await openReferee() })`.

/** @import { Asked, Respond } from "./referee/python.js" */

/**
 * Starts the referee, and gives a function that behaves as `fetch` does against the gateway.
 * If it cannot start, the error's `reason` is `DOWNLOAD`, `UNSUPPORTED` or `START`.
 * @param {{onProgress?: (fraction: number) => void}} [options] In a page, told how much has loaded, from 0 to 1.
 * @returns {Promise<(input: RequestInfo | URL, init?: RequestInit) => Promise<Response>>}
 */
export async function openReferee({ onProgress } = {}) {
  /** @type {Respond | null} */
  let respond = await start(onProgress);
  /** @type {Promise<unknown>} */
  let earlier = Promise.resolve();

  /** @param {Request} request */
  async function answer(request) {
    const { method, headers, signal } = request;
    const { pathname, search } = new URL(request.url);
    /** @type {Asked} */
    const asked = [method, pathname, search.slice(1), headers.get("content-encoding") ?? "", await request.arrayBuffer()];
    signal.throwIfAborted();
    try {
      const [body, status, given] = await (respond ??= await start())(asked);
      return new Response(method === "HEAD" ? null : body, { status, headers: given });
    } catch (error) {
      // Python answers for its own errors, so this one has ended it. The next call starts another.
      respond = null;
      const detail = `the referee stopped: ${/** @type {Error} */ (error).message}`;
      const problem = { type: "about:blank", title: "Internal Server Error", status: 500, reason: "INTERNAL", detail, requestId: "" };
      return new Response(JSON.stringify(problem), { status: 500, headers: { "content-type": "application/problem+json; charset=utf-8" } });
    }
  }

  return (input, init) => new Promise((resolve, reject) => {
    const request = new Request(input instanceof Request ? input : new URL(input, "http://localhost/"), init);
    request.signal.throwIfAborted();
    request.signal.onabort = () => reject(request.signal.reason);
    earlier = earlier.then(() => answer(request)).then(resolve, reject);
  });
}

/** @param {(fraction: number) => void} [onProgress] @returns {Promise<Respond>} */
async function start(onProgress) {
  if (!globalThis.Worker) return (await import(new URL("referee/node.mjs", import.meta.url).href)).start();
  const worker = new Worker(new URL("referee/worker.js", import.meta.url), { type: "module" });
  /** @returns {Promise<any>} */
  const heard = () => new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ reason, /** @type {string} */ detail) => {
      worker.terminate();
      reject(Object.assign(new Error(detail), { reason }));
    };
    // A script that did not arrive gives no message; one that this browser cannot run does.
    worker.onerror = ({ message }) => (message ? fail("UNSUPPORTED", message) : fail("DOWNLOAD", "the scripts in referee/ could not be loaded"));
    worker.onmessage = ({ data }) => {
      if (data.failed) fail(data.failed.reason, data.failed.detail);
      else if ("progress" in data) onProgress?.(data.progress);
      else resolve(data.answer);
    };
  });
  await heard();
  return (asked) => {
    worker.postMessage(asked);
    return heard();
  };
}
