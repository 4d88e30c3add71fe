// Asks the server for everything, and answers from what is kept only when that fails.
// The view that serves this puts VERSION, OFFLINE_PAGE, START_PAGES and FILES before it.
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

const isOurs = (response) => response.headers.get("Answered-By") === "Pointwright";
// While the app is down, a proxy answers in its place. Its other answers, such as a sign-in, must be shown.
const isAnOutage = (response) => (response.status >= 500 || response.status === 404) && !isOurs(response);

async function page(request) {
  const answer = fetch(request).catch(() => null);
  const copy = await kept(request.url);
  // Any other page is waited for, because a plan or a download may rightly take long.
  const hasFallback = copy || START_PAGES.includes(new URL(request.url).pathname);
  const patience = new Promise((giveUp) => hasFallback && setTimeout(giveUp, PATIENCE_MS));
  const response = await Promise.race([answer, patience]);
  if (!response || isAnOutage(response)) {
    return copy ?? (await kept(OFFLINE_PAGE)) ?? response ?? Response.error();
  }
  if (copy && response.status >= 500) return copy;
  if (copy && response.status === 404) await forget(request.url); // It was deleted, or handed over.
  return response;
}

// An address with a version always means the same content, so a weak signal need not be waited for.
async function file(request) {
  const same = request.url.includes("?v=") && (await caches.match(request.url, { ignoreVary: true }));
  if (same) return same;
  const response = await fetch(request).catch(() => Response.error());
  return response.ok ? response : (await kept(request.url)) ?? response;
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
