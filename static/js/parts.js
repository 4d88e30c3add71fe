// On a phone, a builder shows one part at a time. A link to a part that is in the page shows it at once.
(() => {
  let wanted;

  function show() {
    for (const each of document.querySelectorAll(".part, .part-tabs a")) {
      each.classList.toggle("current", [`part-${wanted}`, `tab-${wanted}`].includes(each.id));
    }
    document.querySelectorAll("#page input[name=part]").forEach((field) => (field.value = wanted));
  }

  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[hx-boost]");
    if (!link) return;
    wanted = link.pathname === location.pathname && new URLSearchParams(link.search).get("part");
    if (!wanted) return;
    show();
    // A filter's link, or one that opens a row, stays in its part and must not move the page.
    const top = document.getElementById("builder");
    if (!link.closest(".narrowing, .opener") && top?.getBoundingClientRect().top < 0) top.scrollIntoView();
  });

  // The response to an earlier tap still has the earlier part in view.
  document.addEventListener("htmx:afterSwap", () => wanted && show());
  document.addEventListener("live:changed", () => {
    if (!document.documentElement.matches(".is-waiting")) wanted = undefined;
  });
})();
