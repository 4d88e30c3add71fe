// Follows the page's stream of versions, and dispatches page:stale whenever the page has fallen behind.
(() => {
  const SILENCE_MS = 5000; // A proxy that buffers the stream lets not even its first event through.
  const POLL_MS = 2000;
  const MOST_STREAMS = 3; // Over HTTP/1.1 a browser allows six connections to a host, for all of its tabs.

  const page = () => document.getElementById("changes")?.dataset ?? {};
  const tabs = new BroadcastChannel("streams");
  const me = Math.random();
  const laterTabs = new Set(); // These tabs opened their streams after this one did.
  let source;
  let followed;
  let timer;
  let isBuffered = false;
  let isBehind; // This is the latest event's test, which waits until the page has its own answers.

  function check() {
    if (!isBehind || document.documentElement.matches(".is-waiting")) return;
    const isStale = isBehind(Number(page().version));
    isBehind = undefined;
    if (isStale) document.body.dispatchEvent(new Event("page:stale", { bubbles: true }));
  }

  function close() {
    clearTimeout(timer);
    if (source) tabs.postMessage({ tab: me, isOpen: false });
    source?.close();
    source = undefined;
  }

  function openLater() {
    close();
    timer = setTimeout(open, POLL_MS);
  }

  function open() {
    close();
    followed = page().stream;
    if (!followed || document.hidden) return;
    const polls = isBuffered || laterTabs.size >= MOST_STREAMS;
    source = new EventSource(polls ? `${followed}?once` : followed);
    if (!polls) {
      laterTabs.clear();
      tabs.postMessage({ tab: me, isOpen: true });
      timer = setTimeout(() => {
        isBuffered = true;
        open();
      }, SILENCE_MS);
    }
    let shownAtFirst = Number(page().version);
    source.onmessage = ({ data }) => {
      clearTimeout(timer);
      // A version can have gone down while the page was away, as when a backup is restored.
      const hasGoneDown = Number(data) < shownAtFirst;
      isBehind = (shown) => hasGoneDown || shown < Number(data);
      shownAtFirst = 0; // Only a stream's first event is compared with it.
      check();
    };
    source.onerror = openLater;
    source.addEventListener("gone", () => {
      close(); // The user has been signed out or removed. A reload says so, but would lose unsaved text.
      if (!Edits.forms().some((form) => form.matches(".text-form"))) location.reload();
    });
  }

  function comeBack() {
    laterTabs.clear();
    isBuffered = false;
    open();
  }

  tabs.onmessage = ({ data: { tab, isOpen } }) => {
    if (isOpen) laterTabs.add(tab);
    else laterTabs.delete(tab);
    if (isOpen && laterTabs.size === MOST_STREAMS) open();
  };
  document.addEventListener("live:changed", () => (page().stream === followed ? check() : open()));
  document.addEventListener("visibilitychange", comeBack);
  for (const name of ["focus", "online", "pageshow"]) window.addEventListener(name, comeBack);
  window.addEventListener("pagehide", close);
})();
