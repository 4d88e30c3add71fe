// On a phone, a builder shows one part at a time. All are in the page, so a tab need not wait for the server.
(() => {
  let wanted;

  function show() {
    if (!wanted) return;
    for (const each of document.querySelectorAll(".part, .part-tabs a")) {
      each.classList.toggle("current", [`part-${wanted}`, `tab-${wanted}`].includes(each.id));
    }
    document.querySelectorAll("#page input[name=part]").forEach((field) => (field.value = wanted));
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-live]");
    if (!link) return;
    wanted = link.dataset.part;
    show();
    const tabs = document.getElementById("part-tabs");
    if (wanted && tabs.getBoundingClientRect().top < 0) tabs.scrollIntoView();
  });

  // The answer to an earlier tap still has the earlier part in view.
  document.addEventListener("htmx:afterSwap", show);
  document.addEventListener("live:changed", () => {
    if (!document.documentElement.matches(".is-waiting")) wanted = undefined;
  });
})();
