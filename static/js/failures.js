// The "Not saved" bar. It lists each change that did not get through, on every page of this tab, until the
// change is sent again or dismissed.
const Failures = (() => {
  const part = (name) => document.getElementById(`unsaved-${name}`);
  const changes = (requests) => requests.filter(({ saves }) => saves);
  const store = (name, requests) =>
    Stored.set(name, changes(requests).map(({ form, control, edits, xhr, ...plain }) => plain));
  let failed = [];

  const reverses = ({ toggle: a }, { toggle: b }) => a && b && a[0] !== b[0] && a[1] === b[1];
  const others = (request) => failed.filter((each) => each.key !== request.key && !reverses(each, request));

  function show(requests) {
    failed = requests;
    const labels = changes(failed).map(({ label }) => label);
    document.getElementById("unsaved").hidden = !failed.length;
    part("what").textContent = labels.length ? `Not saved: ${labels.join("; ")}.` : "Could not load that.";
    part("why").textContent = failed.at(-1)?.why ?? "";
    part("sign-in").hidden = failed.at(-1)?.status !== 401;
    part("sign-in").search = `next=${encodeURIComponent(location.pathname + location.search)}`;
  }
  addEventListener("pageshow", ({ persisted }) => persisted && show(Stored.get("failed")));
  show(Stored.get("failed"));

  function update(requests) {
    if (!failed.length && !requests.length) return;
    show(requests);
    store("failed", failed);
  }

  function whyItFailed({ status, responseText }, timedOut) {
    if (timedOut) return "The server has not answered, so it may still arrive. Trying again is safe.";
    if (!status) return "The server cannot be reached.";
    if (status !== 422) {
      return responseText.match(/^[^<]+$/)?.[0] ?? `The server answered with error ${status}.`;
    }
    const page = new DOMParser().parseFromString(responseText, "text/html");
    return page.querySelector(".errorlist, .notice.error")?.textContent.trim() ?? "Try again to see why.";
  }

  return {
    store,
    any: () => changes(failed).length > 0,
    add({ xhr, timedOut, ...request }) {
      update([...others(request), { ...request, why: whyItFailed(xhr, timedOut), status: xhr.status }]);
    },
    settle: (request) => update(request.isQuiet ? others(request) : changes(others(request))),
    takeAll() {
      const all = failed;
      update([]);
      return all;
    },
  };
})();
