// What a tab stores for its user. None of it may reach the next person at this browser.
const Stored = (() => {
  const { visitor } = document.body.dataset; // Empty when signed out, and missing on an error page.

  if (visitor && sessionStorage.visitor !== visitor) {
    sessionStorage.clear();
    sessionStorage.visitor = visitor;
  }
  document.addEventListener(
    "submit",
    ({ target }) => target.matches("[data-forget]") && sessionStorage.clear(),
  );

  // Back can restore a page from the browser's cache after its user has signed out.
  addEventListener("pageshow", ({ persisted }) => {
    const isRestored = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (!isRestored && visitor !== undefined) localStorage.visitor = visitor;
    if (!visitor || localStorage.visitor === visitor) return;
    document.body.hidden = true;
    location.replace(location.pathname + location.search);
  });

  return {
    get: (name) => JSON.parse(sessionStorage.getItem(`${visitor}:${name}`)) ?? [],
    set(name, list) {
      try {
        sessionStorage.setItem(`${visitor}:${name}`, JSON.stringify(list));
      } catch {
        // The list is over the browser's quota, so it lasts only as long as this page.
      }
    },
  };
})();
