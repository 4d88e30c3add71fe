// Sends the requests that hx- attributes trigger, one at a time, each with the values that it had at the tap.
//
// hx-sync="queue all" cannot do this: it reads a queued form only when its turn comes, after earlier responses
// have redrawn or removed it.
const Queue = (() => {
  const RETRY_MS = 3000; // A redraw that fails is tried again, and is not reported.
  const page = document.getElementById("page");
  const dialog = document.getElementById("question");
  const queue = []; // The request in flight stays first until its response has landed.
  const stale = new Set(); // The elements that heard page:stale. They fetch again once the queue is empty.
  let current;
  let asker; // The request whose question is open in the dialog.
  let unread = []; // Refusals and warnings that came while later taps were waiting.
  let afterMorph = [];
  let afterSaves;
  let isLeaving = false;

  const isSaving = () => queue.some(({ saves }) => saves);
  const isUndo = ({ control, isResent }) => control?.name === "step" && !isResent;
  const isLink = ({ control }) => control?.matches("a");

  function add(element, button) {
    const request = { ...Requests.from(element, button), edits: Edits.snapshot(element) };
    const isOnItsWay = !element.matches("[hx-trigger]") && queue.some(({ key }) => key === request.key);
    if (button && isOnItsWay) return;
    // As in a browser without JavaScript, a tap ends the loading of a link.
    const endsLinks = isLink(request) || (button && request.target === "#page");
    withdraw((each) => (endsLinks && isLink(each)) || (each.key === request.key && each !== current));
    document.dispatchEvent(new CustomEvent("live:queueing", { detail: request }));
    queue.push(request);
    next();
  }

  function withdraw(isUnwanted) {
    for (const request of queue.filter(isUnwanted)) {
      request.isWithdrawn = true;
      if (request === current) request.xhr.abort();
      else queue.splice(queue.indexOf(request), 1);
    }
  }

  function redraw(element) {
    if (page.querySelector("#dock")) stale.add(element); // Only a page with a dock is served as a fragment.
    next();
  }

  function queueARedraw() {
    // A morph would close a select's list of options.
    if (CSS.supports("selector(:open)") && page.querySelector("select:open")) return setTimeout(next, 500);
    const element = [...stale].find((each) => stale.delete(each) && each.isConnected);
    if (element) queue.push({ ...Requests.from(element), isQuiet: true, keepsNotices: true });
  }

  function next() {
    if (!queue.length && stale.size && !asker) queueARedraw();
    if (!current && !asker && queue.length) start(queue[0]);
    page.querySelectorAll(":is(a, button).htmx-request").forEach((each) =>
      each.classList.remove("htmx-request")
    );
    queue.forEach(({ control }) => control?.matches("a, button") && control.classList.add("htmx-request"));
    document.documentElement.classList.toggle("is-waiting", queue.length > 0);
    Failures.store("unanswered", queue);
    document.dispatchEvent(new Event("live:changed"));
  }

  function start(request) {
    current = request;
    // The version and the step to undo depend on the requests ahead in the queue, so they are read only now.
    if (!request.xhr && !request.isResent && request.values.some(([name]) => name === "version")) {
      const version = request.page === location.pathname && page.querySelector("[name=version]")?.value;
      Requests.set(request, "version", version || "");
    }
    if (!request.xhr && isUndo(request)) Requests.set(request, "step", request.control.value);
    const target = document.querySelector(request.target) ?? page;
    htmx.ajax(request.method, request.url, {
      source: page,
      target,
      swap: request.swap,
      values: Requests.body(request),
      headers: request.isQuiet ? { "Quiet-Redraw": "true" } : {},
    })
      .catch(() => {})
      .then(() => finish(request));
  }

  function finish(request) {
    if (isLeaving && !request.isAnswered) return; // It stays stored, and the next page sends it again.
    afterMorph.splice(0).forEach((step) => step());
    queue.shift();
    current = undefined;
    if (request.isAnswered) Failures.settle(request);
    else if (request.isQuiet) {
      if (!request.xhr.status || request.xhr.status >= 500) setTimeout(redraw, RETRY_MS, request.control);
    } else if (!request.isWithdrawn) {
      Failures.add(request);
      if (request.saves) withdraw(isUndo); // A queued Undo would now undo another step than the one meant.
    }
    if (request.saves && (!request.isAnswered || request.xhr.status !== 200 || asker)) afterSaves = undefined;
    next();
    if (isSaving()) return;
    const leave = afterSaves;
    afterSaves = undefined;
    leave?.();
  }

  // A response lands only on the page that asked for it. One that leads elsewhere is followed, unless resent.
  function lands({ page: origin, control, xhr, isQuiet, isResent, isUnprompted }, target) {
    if (isQuiet && !control.isConnected) return false; // Its drawer was closed meanwhile.
    if (origin === location.pathname) return document.querySelector(target);
    if (target !== "#page") return false;
    if (xhr.status === 422) return !isUnprompted;
    const destination = xhr.getResponseHeader("HX-Push-Url");
    return !isResent && destination && new URL(destination, location.href).pathname !== origin;
  }

  function keepUnread() {
    const notices = document.getElementById("notices");
    notices.prepend(...unread.filter((old) => ![...notices.children].some((each) => each.isEqualNode(old))));
    const troubles = queue.slice(1).some(({ saves }) => saves)
      ? notices.querySelectorAll(".error, .warning")
      : [];
    unread = [...troubles].map((each) => each.cloneNode(true));
  }

  htmx.on("htmx:confirm", (event) => {
    const { elt, triggeringEvent } = event.detail;
    if (elt === page) return; // This is the queue's own request.
    event.preventDefault();
    if (triggeringEvent.type === "page:stale") return redraw(elt);
    const { submitter } = triggeringEvent;
    const button = submitter?.matches(".without-script") ? undefined : submitter;
    if (elt.matches("[hx-trigger]") && !button) return Saving.triggered(elt, triggeringEvent);
    Saving.flush(elt);
    add(elt, button);
  });
  htmx.on("htmx:beforeRequest", ({ detail }) => Object.assign(current, { xhr: detail.xhr, timedOut: false }));
  htmx.on("htmx:timeout", () => (current.timedOut = true));

  htmx.on("htmx:beforeOnLoad", (event) => {
    const request = current;
    const { status, responseText, responseURL } = request.xhr;
    const target = request.xhr.getResponseHeader("HX-Retarget") ?? request.target;
    request.isAnswered = [200, 409, 422].includes(status);
    if (!request.isAnswered) return;
    if (target === "#question") {
      asker = request;
      afterMorph = [() => dialog.showModal(), Taps.beforeMorph(false)];
      return;
    }
    if (status !== 422) Edits.accept(request, queue.slice(1).some(({ form }) => form === request.form));
    if (!lands(request, target)) {
      event.preventDefault();
      request.isAnswered = status !== 422;
      const unused = new DOMParser().parseFromString(responseText, "text/html");
      document.getElementById("notices").append(...unused.querySelectorAll("#notices > *"));
      if (request.saves) htmx.trigger(document.body, "page:stale");
    } else if (/^<!doctype/i.test(responseText)) {
      event.preventDefault();
      location.href = responseURL;
    } else {
      afterMorph = [Edits.beforeMorph(request), Taps.beforeMorph(request.isQuiet)];
      if (!request.keepsNotices) afterMorph.unshift(keepUnread);
    }
  });

  // An ordinary link or form leaves the page only once everything on it is saved.
  function leaveAfterSaves(event, leave) {
    if (event.defaultPrevented) return;
    Saving.flush();
    if (!isSaving()) return;
    event.preventDefault();
    afterSaves = leave;
  }
  document.addEventListener("submit", (event) => {
    leaveAfterSaves(event, () => event.target.requestSubmit(event.submitter));
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
    if (link && !opensElsewhere) leaveAfterSaves(event, () => (location.href = link.href));
  });

  // A form that saves itself must not go on showing a value that will never be saved.
  function giveUp(requests) {
    requests.forEach(({ form }) => form?.matches("[hx-trigger]") && Edits.drop(form));
    htmx.trigger(document.body, "page:stale");
  }

  dialog.addEventListener("submit", (event) => {
    event.preventDefault();
    if (event.submitter?.name === "agreed") {
      Requests.set(asker, "agreed", event.submitter.value);
      queue.unshift({ ...asker, isAnswered: false });
      asker = undefined;
    }
    dialog.close();
    next();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open || !asker) return;
    const declined = asker;
    withdraw(isUndo);
    asker = undefined;
    giveUp([declined]);
  });

  function resend(requests, isUnprompted) {
    queue.push(...requests.map((request) => ({ ...request, isResent: true, isUnprompted })));
    next();
  }
  htmx.on("#unsaved-retry", "click", () => resend(Failures.takeAll(), false));
  htmx.on("#unsaved-dismiss", "click", () => giveUp(Failures.takeAll()));
  document.addEventListener("DOMContentLoaded", () => resend(Stored.get("unanswered"), true));
  addEventListener("pagehide", () => (isLeaving = true));
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted && queue.length) location.reload();
    isLeaving = false;
  });

  return { add, redraw, isSaving, of: (form) => queue.filter((request) => request.form === form) };
})();
