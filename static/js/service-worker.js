// Asks the server for everything, and answers from what is kept only when that fails.
// The view that serves this puts VERSION, OFFLINE_PAGE and FILES before it.
const KEPT = `files-${VERSION}`;
const PATIENCE_MS = 8000; // A weak signal hangs rather than fails.

async function keepFiles() {
  const requests = [OFFLINE_PAGE, ...FILES].map((url) => new Request(url, { credentials: "omit" }));
  await (await caches.open(KEPT)).addAll(requests);
  await self.skipWaiting();
}

async function dropOlderFiles() {
  const older = (await caches.keys()).filter((name) => name.startsWith("files-") && name !== KEPT);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

// A copy from before an upgrade names files that are gone, and gets their successors.
const kept = (url) => caches.match(url, { ignoreSearch: true, ignoreVary: true });

async function forget(url) {
  for (const name of await caches.keys()) await (await caches.open(name)).delete(url, { ignoreSearch: true });
}

async function page(request) {
  const answer = fetch(request).catch(() => null);
  const copy = await kept(request.url);
  const patience = new Promise((giveUp) => copy && setTimeout(giveUp, PATIENCE_MS));
  const response = await Promise.race([answer, patience]);
  if (copy && response?.status === 404) await forget(request.url); // Deleted, or handed over.
  return response ?? copy ?? (await kept(OFFLINE_PAGE)) ?? Response.error();
}

// An address with a version always means the same content, so a weak signal need not be waited for.
async function file(request) {
  const same = request.url.includes("?v=") && (await caches.match(request.url, { ignoreVary: true }));
  return same || fetch(request).catch(async () => (await kept(request.url)) ?? Response.error());
}

self.addEventListener("install", (event) => {
  // Where the browser can, a click goes straight to the server, and does not wait for this worker to wake.
  event.addRoutes?.({ condition: { requestMethod: "POST" }, source: "network" });
  event.waitUntil(keepFiles());
});
self.addEventListener("activate", (event) => event.waitUntil(dropOlderFiles()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request));
  else if (new URL(request.url).pathname.startsWith("/static/")) event.respondWith(file(request));
});
