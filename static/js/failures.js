// The bar that names each change that did not get through. It follows the tab from page to page, until the
// change is sent again or dismissed.
const Failures = (() => {
  const bar = document.getElementById("unsaved");
  const page = document.getElementById("page");
  const part = (name) => bar.querySelector(`[data-${name}]`);
  const read = (name) => JSON.parse(sessionStorage.getItem(name)) ?? [];
  let failed = read("failed");

  const reverses = ({ toggle: a }, { toggle: b }) => a && b && a[0] !== b[0] && a[1] === b[1];
  const others = (request) => failed.filter((each) => each.key !== request.key && !reverses(each, request));

  function store(name, requests) {
    const plain = requests.filter(({ saves }) => saves).map(({ form, sent, xhr, button, link, ...rest }) =>
      rest
    );
    try {
      sessionStorage.setItem(name, JSON.stringify(plain));
    } catch {
      // Too large to keep. This page still has them.
    }
  }

  function set(requests, isNewPage) {
    if (!failed.length && !requests.length) return; // The usual case, which need not force a layout.
    failed = requests;
    store("failed", failed);
    const changes = failed.filter(({ saves }) => saves);
    const last = failed[failed.length - 1];
    const { top } = page.getBoundingClientRect();
    bar.hidden = !last;
    part("what").textContent = changes.length
      ? `Not saved: ${changes.map(({ label }) => label).join("; ")}.`
      : "Could not load that.";
    part("why").textContent = last?.why ?? "";
    part("sign-in").hidden = last?.status !== 401;
    part("sign-in").search = `next=${encodeURIComponent(location.pathname + location.search)}`;
    if (!isNewPage) scrollBy(0, page.getBoundingClientRect().top - top); // Nothing moves under a thumb.
  }
  set(failed, true);

  window.addEventListener("pageshow", ({ persisted }) => persisted && set(read("failed")));
  // Whoever comes to this browser next must not find them.
  document.addEventListener("submit", ({ target }) => target.matches("[data-forget]") && set([]));

  return {
    retryButton: part("retry"),
    dismissButton: part("dismiss"),
    any: () => failed.some(({ saves }) => saves),
    like: (request) => failed.find(({ key }) => key === request.key),
    add: (request, why, status) => set([...others(request), { ...request, why, status }]),
    settle: (request) => set(others(request).filter(({ saves }) => saves || request.quiet)),
    takeAll() {
      const all = failed;
      set([]);
      return all;
    },
    // Those that were still on their way when the last page was left.
    unanswered: () => read("unanswered"),
    keepUnanswered: (requests) => store("unanswered", requests),
  };
})();
