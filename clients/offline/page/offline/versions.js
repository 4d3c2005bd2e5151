// @ts-check
// Keeps the app on the device, and lets a new version take over. A WebView app carries its own
// files and may have no service worker.

const { serviceWorker } = /** @type {Partial<Navigator>} */ (navigator);

/** After a first visit's download, says whether the app was kept. Otherwise it gives nothing.
 * @returns {Promise<boolean | undefined>} */
export async function install() {
  if (!serviceWorker || serviceWorker.controller) return undefined;
  const registration = await serviceWorker.register("service-worker.js").catch(console.warn);
  const worker = registration?.installing;
  if (!worker) return undefined;
  return new Promise((resolve) => {
    worker.onstatechange = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
  });
}

/** Call it when a reload would lose nothing. A version that is found now takes over the next time. */
export async function renew() {
  const registration = await serviceWorker?.getRegistration();
  if (!serviceWorker?.controller || !registration) return;
  if (registration.waiting) {
    serviceWorker.oncontrollerchange = () => location.reload();
    registration.waiting.postMessage("take over");
  }
  // With no network, this version simply stays.
  await registration.update().catch(() => {});
}
