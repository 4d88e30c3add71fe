// Keeps a copy of each of the visitor's own sheets, which the service worker shows when there is no connection.
(() => {
  if (!("serviceWorker" in navigator && "caches" in window)) return; // They need HTTPS.
  const PREFIX = "copies-";
  const CALM_MS = 500;
  const POLICY = "default-src 'self'; script-src 'none'; form-action 'none'; frame-ancestors 'none'";
  const { visitor, worker } = document.body.dataset;
  const own = PREFIX + visitor;
  const names = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  let timer;

  function copyOfThePage() {
    const copy = document.documentElement.cloneNode(true);
    const all = (selector) => copy.querySelectorAll(selector);
    const note = copy.querySelector("#copy-note");
    all(
      "script, input[type=hidden], dialog, .shield, #unsaved, #dock, #sheet-actions, .callout, #more, header nav",
    )
      .forEach((each) => each.remove());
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

  // Whatever is on the page once it is calm has come from the server, so the copy follows each change.
  async function keep() {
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
  // However a sign-in ended, the next page is somebody else's or nobody's.
  names().then((all) => all.filter((name) => name !== own).forEach((name) => caches.delete(name)));
  if (!visitor) return;
  navigator.serviceWorker.register(worker).catch(() => {}); // A private window may refuse it.
  caches.open(own).then(keep);
  document.addEventListener("htmx:afterSettle", keepSoon);
  document.addEventListener("page:updated", keepSoon);
  document.addEventListener("submit", ({ target: { dataset } }) => {
    if (dataset.dropsCopy) drop((path) => path.includes(`/${dataset.dropsCopy}/`));
  });
})();
