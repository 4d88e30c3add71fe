// Keeps a copy of each of the visitor's own sheets, which the service worker shows when there is no connection.
(() => {
  if (!("serviceWorker" in navigator && "caches" in window)) return; // They need HTTPS.
  const PREFIX = "copies-";
  const CALM_MS = 500;
  const POLICY =
    "default-src 'self'; img-src 'self' data:; script-src 'none'; form-action 'none'; frame-ancestors 'none'";
  const LEFT_OUT = `script, input[type=hidden], dialog, .shield, #unsaved, #dock, #sheet-actions, #more,
    .callout.on-screen, header nav`;
  const { visitor, worker } = document.body.dataset;
  const own = PREFIX + visitor;
  const names = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  let timer;

  // A copy holds its portrait, because the server cannot be asked for it offline.
  function asData(picture) {
    const { naturalWidth: width, naturalHeight: height } = picture;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    if (width) canvas.getContext("2d").drawImage(picture, 0, 0);
    return canvas.toDataURL("image/webp");
  }

  function copyOfThePage() {
    // The copy is made in a document of its own, where its images do not load.
    const copy = document.implementation.createHTMLDocument().importNode(document.documentElement, true);
    const all = (selector) => copy.querySelectorAll(selector);
    const note = copy.querySelector("#copy-note");
    all("img").forEach((each, place) => (each.src = asData(document.images[place])));
    all(LEFT_OUT).forEach((each) => each.remove());
    all("button, input, select, textarea").forEach((each) => (each.disabled = true));
    all("#page a:not([href^='#'])").forEach((each) => each.removeAttribute("href"));
    note.querySelector("time").textContent = new Date().toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    note.querySelector("a").href = location.pathname;
    note.hidden = false;
    copy.querySelector("body").prepend(note);
    copy.classList.add("is-a-copy");
    return `<!DOCTYPE html>${copy.outerHTML}`;
  }

  // The copy is made while no request is waiting or has failed, so it shows only what the server has sent.
  async function keep() {
    await Promise.allSettled([...document.images].map((each) => each.decode()));
    const note = document.getElementById("copy-note");
    if (!note) return drop((path) => path === location.pathname);
    if (!("isToday" in note.dataset) || Failures.any() || document.documentElement.matches(".is-waiting")) {
      return;
    }
    const headers = {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": POLICY,
      "Character-Name": encodeURIComponent(document.getElementById("character").dataset.whose),
    };
    if (!(await caches.has(own))) return; // Another tab has signed out since this page was loaded.
    await (await caches.open(own)).put(location.pathname, new Response(copyOfThePage(), { headers }));
  }

  async function drop(isUnwanted) {
    if (!(await caches.has(own))) return;
    const cache = await caches.open(own);
    for (const request of await cache.keys()) {
      if (isUnwanted(new URL(request.url).pathname)) await cache.delete(request);
    }
  }

  async function list(into) {
    for (const name of await names()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys()) {
        const textContent = decodeURIComponent((await cache.match(request)).headers.get("Character-Name"));
        const link = Object.assign(document.createElement("a"), { href: request.url, textContent });
        into.appendChild(document.createElement("li")).append(link);
      }
    }
  }

  function keepSoon() {
    clearTimeout(timer);
    timer = setTimeout(keep, CALM_MS);
  }

  if (document.getElementById("copies")) list(document.getElementById("copies"));
  if (visitor === undefined) return; // An error page does not know who is there.
  // Each page deletes the copies of other users, which covers every way in which a sign-in can end.
  names().then((all) => all.filter((name) => name !== own).forEach((name) => caches.delete(name)));
  if (!visitor) return;
  navigator.serviceWorker.register(worker).catch(() => {}); // A private window may refuse it.
  caches.open(own).then(keep);
  document.addEventListener("live:changed", keepSoon);
  // The next page drops a deleted character's copy, because this page may be gone before the cache answers.
  document.addEventListener("submit", ({ target: { dataset } }) => {
    if (dataset.dropsCopy) Stored.set("deleted", [dataset.dropsCopy]);
  });
  Stored.get("deleted").forEach((slug) => drop((path) => path.includes(`/${slug}/`)));
  Stored.set("deleted", []);
})();
