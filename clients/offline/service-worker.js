// @ts-check
// Keeps one whole version of the app on the device, and serves the page from it.

/** Each file's SHA-256, by its path. @type {Record<string, string>} */
const FILES = {/* from the build */};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { registration } = worker;
const { scope } = registration;
const shelf = () => caches.open(`ronda ${scope}`);

/** Versions share the files that they have in common. @param {string} name */
const keyOf = (name) => new URL(`${name}?${encodeURIComponent(FILES[name])}`, scope).href;

/** @param {string} name */
async function kept(name) {
  const cache = await shelf();
  const found = await cache.match(keyOf(name));
  if (found) return found;
  // The hash keeps out another version's file. Pages go unchecked, since hosts add to them.
  const download = async (/** @type {RequestInit} */ how) => {
    const reply = await fetch(name, how);
    if (!reply.ok) throw new Error(`${name} answered with HTTP ${reply.status}`);
    // Made anew, since a browser will not open a page from a reply that was redirected.
    return new Response(reply.body, { headers: reply.headers });
  };
  const integrity = `sha256-${FILES[name]}`;
  const reply = name === "index.html"
    ? await download({ cache: "reload" })
    : await download({ integrity, cache: "force-cache" }).catch(() => download({ integrity, cache: "reload" }));
  await cache.put(keyOf(name), reply.clone());
  return reply;
}

async function forgetOtherVersions() {
  const cache = await shelf();
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  const stored = await cache.keys();
  // A still newer version may be filling the cache.
  if (registration.installing || registration.waiting) return;
  await Promise.all(stored.filter(({ url }) => !wanted.has(url)).map((key) => cache.delete(key)));
}

/** A page asks when it is between matches. Another tab may be in one. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length === 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(Promise.all(Object.keys(FILES).map(kept))));
worker.addEventListener("activate", (event) => event.waitUntil(forgetOtherVersions().then(() => worker.clients.claim())));
worker.addEventListener("message", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const name = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(FILES, name)) event.respondWith(kept(name));
});
