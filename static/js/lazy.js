// Fills the child of each [data-lazy] element from that address, and again when a redraw changes the address.
//
// These requests are simulations. They stay out of the queue, so that no tap ever waits for one.
(() => {
  const SETTLE_MS = 250; // A run of taps asks only once.
  const RETRY_MS = 10000;
  const asked = new WeakMap(); // For each place, the address that it last asked for.
  const places = () => [...document.querySelectorAll("[data-lazy] > *")];
  const addressOf = (place) => place.parentElement.dataset.lazy;
  const waitingFor = (url) =>
    places().filter((place) => addressOf(place) === url && place.matches("[aria-busy]"));

  async function load(url) {
    if (!waitingFor(url).length) return;
    try {
      const response = await fetch(url, { headers: { "HX-Request": "true" }, redirect: "error" });
      const text = await response.text();
      const afterMorph = Taps.beforeMorph(true);
      for (const place of waitingFor(url)) {
        if (response.ok) {
          Idiomorph.morph(place, text, { morphStyle: "innerHTML" });
          place.removeAttribute("aria-busy");
          htmx.process(place);
        } else {
          const isOurs = response.headers.get("Content-Type")?.startsWith("text/plain");
          place.textContent = isOurs ? text : "The odds did not load.";
        }
      }
      afterMorph();
      if (response.status === 429 || response.status >= 500) setTimeout(load, RETRY_MS, url);
    } catch {
      setTimeout(load, RETRY_MS, url); // The old figures stay faded meanwhile.
    }
  }

  function loadChanged() {
    const changed = places().filter((place) => asked.get(place) !== addressOf(place));
    const delay = changed.some((place) => asked.has(place)) ? SETTLE_MS : 0;
    for (const place of changed) {
      asked.set(place, addressOf(place));
      place.setAttribute("aria-busy", "true");
    }
    new Set(changed.map(addressOf)).forEach((url) => setTimeout(load, delay, url));
  }

  document.addEventListener("live:changed", loadChanged);
  loadChanged();
})();
