// Asks whether the page is out of date. The answer is no, yes, or the parts that have changed.
(() => {
  const EVERY_MS = 4000;
  const asking = () => document.getElementById("poll")?.dataset ?? {};
  const basis = () =>
    [...document.querySelectorAll("[data-basis]")].map(({ dataset }) => dataset.basis).join();
  let shown = asking().version;
  let previewed = { basis: basis(), request: { isAnswered: true } };
  let isDue = false;

  function show(parts) {
    const afterwards = [Edits.beforeRedraw({ keepsNotices: true }), Taps.beforeRedraw(true)];
    Edits.patchParts(Object.assign(document.createElement("template"), { innerHTML: parts }).content);
    afterwards.forEach((step) => step());
    settle();
  }

  async function poll() {
    const url = asking().poll;
    if (!url || document.hidden || Live.isSaving()) return;
    // A missed poll needs no alarm: the next one makes up for it.
    const answer = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(EVERY_MS) }).catch(() =>
      null
    );
    const parts = answer?.status === 200 && await answer.text().catch(() => null);
    if (url !== asking().poll) return parts && poll();
    const isShutOut = answer?.status === 404 || answer?.type === "opaqueredirect"; // Removed, or signed out.
    if (isShutOut && !Edits.forms().some((form) => form.matches("[data-autosave]"))) location.reload();
    if (answer?.status === 205) document.dispatchEvent(new Event("page:stale"));
    // A step that is on its way is answered with what is new to the page as it was then.
    if (parts && Live.isSaving()) isDue = true;
    else if (parts) show(parts);
  }

  function preview() {
    if (previewed.basis === basis() && previewed.request?.isAnswered) return;
    const form = document.querySelector("form[data-current]");
    previewed = { basis: basis(), request: form && Live.submit(form, null, { quiet: true }) };
  }

  function settle() {
    if (document.documentElement.matches(".is-waiting")) return;
    if (isDue) poll();
    isDue = false;
    if (shown === asking().version) return;
    shown = asking().version;
    preview();
    document.dispatchEvent(new CustomEvent("page:updated", { detail: shown }));
  }

  // Only another tab can change a character that is in no campaign, so it is enough to ask on coming back.
  setInterval(() => "shared" in asking() && poll(), EVERY_MS);
  document.addEventListener("visibilitychange", poll);
  document.addEventListener("page:check", poll);
  document.addEventListener("page:changed", () => (isDue = true)); // By an answer that does not show it.
  document.addEventListener("live:changed", settle);
  window.addEventListener("focus", poll);
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") poll();
  });
})();
