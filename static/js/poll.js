// Asks whether the page is out of date, and has it drawn again if so.
(() => {
  const EVERY_MS = 4000;

  async function poll() {
    const url = document.querySelector("[data-poll]")?.dataset.poll;
    if (!url || document.hidden || Live.isSaving()) return;
    // A missed poll needs no alarm: the next one makes up for it.
    const answer = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(EVERY_MS) }).catch(() =>
      null
    );
    if (url !== document.querySelector("[data-poll]")?.dataset.poll) return;
    const isShutOut = answer?.status === 404 || answer?.type === "opaqueredirect"; // Removed, or signed out.
    if (isShutOut && !Edits.forms().some((form) => form.matches("[data-autosave]"))) location.reload();
    if (answer?.status === 205) document.dispatchEvent(new Event("page:stale"));
  }

  // Only another tab can change a character that is in no campaign, so it is enough to ask on coming back.
  setInterval(() => document.querySelector("[data-poll][data-shared]") && poll(), EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("page:check", poll);
  window.addEventListener("focus", poll);
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") poll();
  });
})();
