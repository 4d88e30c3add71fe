// Sends the links and forms marked data-live through HTMX, one at a time, and lands each answer.
//
// Each request carries the values that its form held at the tap. With hx-post on the forms, a queued request
// would read its form after earlier answers had redrawn it.
const Live = (() => {
  const page = document.getElementById("page");
  const dialog = document.getElementById("question");
  const queue = [];
  let current; // The one in flight. It stays first in the queue until it has landed.
  let asker; // The one whose question is open.
  let unread = []; // Refusals and warnings that came while later taps were waiting.
  let afterSaves;
  let afterRedraw = [];
  let isLeaving = false;

  const isSaving = () => queue.some(({ saves }) => saves);
  const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
  const pathOf = (url) => new URL(url, location.href).pathname;

  // A tapped control shows at once that it was taken. What comes of it is for the server to say.
  function markSent() {
    const sent = queue.map(({ button, link }) => button ?? link);
    page.querySelectorAll("[data-sent]").forEach((control) =>
      sent.includes(control) || control.removeAttribute("data-sent")
    );
    sent.forEach((control) => control?.toggleAttribute("data-sent", true));
  }

  function changed() {
    markSent();
    Failures.keepUnanswered(queue);
    document.documentElement.classList.toggle("is-waiting", queue.length > 0);
    document.dispatchEvent(new Event("live:changed"));
  }

  function send(request) {
    // The same change again is the same request, so that it cannot count twice.
    request.id = Failures.like(request)?.id ?? request.id;
    queue.push(request);
    next();
  }

  function withdraw(unwanted) {
    for (const request of queue.filter(unwanted)) {
      request.isWithdrawn = true;
      if (request === current) request.xhr.abort();
      else queue.splice(queue.indexOf(request), 1);
    }
  }

  function next() {
    if (!current && !dialog.open && queue.length) start(queue[0]);
    changed(); // Second, so that the server is at work meanwhile.
  }

  function start(request) {
    current = request;
    if (!request.xhr && !request.isResent) readLate(request);
    const { method, url, target } = request;
    const { version = "", poll = "" } = document.getElementById("poll")?.dataset ?? {};
    const headers = {
      "Page-Version": version,
      "Page-Poll": poll,
      "Page-Has": [...page.querySelectorAll("[data-digest]")].map(({ dataset }) => dataset.digest).join(" "),
    };
    htmx
      .ajax(method, url, { source: page, values: Requests.body(request), target: target || page, headers })
      .catch(() => {})
      .then(() => finish(request));
  }

  // What only the answers ahead of it in the queue could tell.
  function readLate(request) {
    const isHere = request.page === location.pathname;
    const version = isHere ? page.querySelector("[name=version]")?.value : "";
    const named = request.values.map(([name]) => name);
    if (named.includes("version")) {
      request.values = Requests.withValue(request.values, "version", version ?? "");
    }
    if (named.includes("step") && request.button?.isConnected) {
      request.values = Requests.withValue(request.values, "step", request.button.value);
    }
  }

  function whyItFailed({ xhr, timedOut }) {
    if (timedOut) return "The server has not answered, so it may still arrive. Trying again is safe.";
    if (!xhr.status) return "The server cannot be reached.";
    if (xhr.status === 422) {
      const error = parsed(xhr.responseText).querySelector(".errorlist li, .notice.error");
      return error?.textContent.trim() ?? "It needs another look: try again to see why.";
    }
    const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return isOurs ? xhr.responseText : `The server answered with error ${xhr.status}.`;
  }

  function finish(request) {
    if (isLeaving && !request.isAnswered) return; // It is still stored, and the next page sends it again.
    queue.shift();
    current = undefined;
    if (request.isAnswered) Failures.settle(request);
    else if (!request.isWithdrawn && !request.quiet) {
      Failures.add(request, whyItFailed(request), request.xhr.status);
      // An Undo behind it would meet another step than the one that was meant.
      if (request.saves) withdraw(({ button, isResent }) => button?.name === "step" && !isResent);
    }
    if (request.saves && !(request.isAnswered && request.xhr.status === 200 && !dialog.open)) {
      afterSaves = undefined;
    }
    next();
    if (afterSaves && !isSaving()) {
      const action = afterSaves;
      afterSaves = undefined;
      action();
    }
  }

  // An answer lands only on the page that asked. One that leads elsewhere is followed, unless it was resent.
  function lands(request) {
    const { xhr } = request;
    if (request.page === location.pathname || request.target) return true;
    if (xhr.status === 422) return !request.isUnprompted;
    return !request.isResent &&
      pathOf(xhr.getResponseHeader("HX-Push-Url") ?? location.href) !== request.page;
  }

  function showOnlyNotices(html) {
    const notices = parsed(html).querySelectorAll("#notices > *");
    document.getElementById("notices").append(...notices);
    document.dispatchEvent(new Event("page:check"));
  }

  document.addEventListener(
    "htmx:beforeRequest",
    ({ detail }) => Object.assign(current, { xhr: detail.xhr, timedOut: false }),
  );
  document.addEventListener("htmx:timeout", () => (current.timedOut = true));

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const request = current;
    const { status, responseText, responseURL } = detail.xhr;
    request.isAnswered = detail.shouldSwap;
    if (!detail.shouldSwap) return;
    if (detail.target === dialog) {
      asker = request;
      afterRedraw = [() => dialog.showModal(), Taps.beforeRedraw(false)];
      return;
    }
    const isTaken = status !== 422 && !request.form?.matches("[data-keep]");
    if (isTaken && !queue.slice(1).some(({ form }) => form === request.form)) Edits.taken(request.sent);
    if (!lands(request)) {
      detail.shouldSwap = false;
      request.isAnswered = status !== 422;
      showOnlyNotices(responseText);
    } else if (/^<!doctype/i.test(responseText)) {
      detail.shouldSwap = false;
      location.href = responseURL;
    } else {
      const keepsNotices = request.quiet || request.isText;
      afterRedraw = [
        Edits.beforeRedraw({ form: request.form, keepsNotices }),
        Taps.beforeRedraw(request.quiet),
      ];
      if (!keepsNotices) afterRedraw.unshift(keepUnread);
      if (status === 422) {
        afterRedraw.push(() => page.querySelectorAll("[aria-invalid=true]").forEach(Edits.add));
      }
    }
  });

  function keepUnread() {
    const notices = document.getElementById("notices");
    notices.prepend(...unread.filter((old) => ![...notices.children].some((each) => each.isEqualNode(old))));
    const isBusy = queue.slice(1).some(({ saves }) => saves);
    unread = isBusy
      ? [...notices.querySelectorAll(".error, .warning")].map((each) => each.cloneNode(true))
      : [];
  }

  document.addEventListener("htmx:afterSwap", () => afterRedraw.splice(0).forEach((step) => step()));

  function submit(form, button, more = {}) {
    const request = { ...Requests.fromForm(form, button), form, button, sent: Edits.snapshot(form), ...more };
    if (button && queue.some(({ key }) => key === request.key)) return; // It is on its way.
    withdraw((earlier) => earlier.key === request.key && earlier !== current);
    // As in a browser, a tap on this page ends the loading of another.
    withdraw((earlier) => earlier.quiet || (earlier.isLink && button && !request.target));
    send(request);
    return request;
  }

  // Whatever leaves the page waits until all on it is saved.
  function holds(event, action) {
    document.dispatchEvent(new Event("live:flush"));
    if (!isSaving()) return;
    event.preventDefault();
    afterSaves = action;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (dialog.contains(form)) return;
    const leaves = !form.matches("[data-live]") || submitter?.matches("[data-leaves]");
    if (leaves) return holds(event, () => form.requestSubmit(submitter));
    if (event.defaultPrevented) return;
    event.preventDefault();
    document.dispatchEvent(new Event("live:flush"));
    submit(form, submitter);
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) {
      return;
    }
    if (!link.matches("[data-live]") || link.hash) return holds(event, () => (location.href = link.href));
    event.preventDefault();
    document.dispatchEvent(new Event("live:flush"));
    withdraw((earlier) => earlier.quiet || earlier.isLink);
    send({ ...Requests.fromLink(link.getAttribute("href"), link.dataset.live), isLink: true, link });
  });

  function refresh() {
    const isChoosing = CSS.supports("selector(:open)") && page.querySelector("select:open");
    if (queue.length || dialog.open || isChoosing || !page.querySelector("#dock")) return;
    redraw(location.pathname + location.search);
  }

  const redraw = (url, target) => send({ ...Requests.fromLink(url, target), quiet: true });

  // What saves itself must not go on showing a value that will never be saved.
  function giveUp(requests) {
    requests.filter(({ form }) => form?.matches("[data-auto], [data-autosave]")).forEach(({ form }) =>
      Edits.drop(form)
    );
    changed();
    refresh();
  }

  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    const isYes = event.submitter?.name === "agreed";
    if (isYes) {
      queue.unshift({
        ...asker,
        isAnswered: false,
        values: Requests.withValue(asker.values, "agreed", event.submitter.value),
      });
    }
    asker = isYes ? undefined : asker;
    dialog.close();
    changed();
  });

  dialog.addEventListener("close", () => {
    if (asker) {
      withdraw(({ button }) => button?.name === "step");
      giveUp([asker]);
    }
    asker = undefined;
    next();
  });

  Failures.retryButton.addEventListener("click", () => {
    Failures.takeAll().forEach((request) => send({ ...request, isResent: true, isUnprompted: false }));
  });
  Failures.dismissButton.addEventListener("click", () => giveUp(Failures.takeAll()));

  document.addEventListener("page:stale", refresh);
  window.addEventListener("pagehide", () => (isLeaving = true));
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted && queue.length) location.reload();
    isLeaving = false;
  });

  // HTMX must first have met the page.
  const unanswered = Failures.unanswered();
  document.addEventListener("DOMContentLoaded", () => {
    unanswered.forEach((request) => send({ ...request, isResent: true, isUnprompted: true }));
  });

  return {
    submit,
    redraw,
    isSaving,
    isSending: (form) => queue.some((request) => request.form === form),
    stopRedrawing: (part) => withdraw(({ quiet, target }) => quiet && target === part),
  };
})();
