// Asks every few seconds whether a campaign page is out of date, and has it drawn again if so.
(() => {
  const EVERY_MS = 4000;

  async function poll() {
    const url = document.querySelector("[data-poll]")?.dataset.poll;
    if (!url || document.hidden) return;
    // A missed poll needs no alarm: the next one makes up for it.
    const answer = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(EVERY_MS) }).catch(() => null);
    if (answer?.status === 404 || answer?.type === "opaqueredirect") location.reload(); // Removed, or signed out.
    if (answer?.status === 205) document.dispatchEvent(new Event("page:stale"));
  }

  setInterval(poll, EVERY_MS);
  document.addEventListener("visibilitychange", poll);
})();
