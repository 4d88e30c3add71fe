// Sends the links and forms marked data-live through HTMX, and says so when one does not get through.
//
// Requests queue on #page, and each carries the values that its form held at the click. With hx-post on the
// forms, a queued request would read its form after earlier answers had redrawn it.
(() => {
  const DOUBLE_TAP_MS = 350;
  const WITH_TEXT = ":not([data-auto='']):has(textarea, input[type=text]), form.menu:not([data-auto])";
  const page = document.getElementById("page");
  const banner = document.getElementById("unsaved");
  const part = (name) => banner.querySelector(`[data-${name}]`);
  const queue = []; // The first is the one in flight.
  const typedIn = new Set(); // Forms with text that has not been sent.
  let failed = [];
  let reason = "";
  let pause;
  let lastTap = {};
  let waitingLink;

  function send(request) {
    queue.push(request);
    showState();
    const { method, url, values, target } = request;
    htmx.ajax(method, url, { source: page, values, target: target ?? page }).catch(() => {});
  }

  const hasUnsentText = () => [...typedIn].some((form) => form.isConnected && form.matches(WITH_TEXT));

  function showState() {
    const changes = failed.filter((request) => request.saves);
    banner.hidden = !failed.length;
    part("what").textContent = changes.length
      ? `Not saved: ${changes.map((request) => request.label).join("; ")}.`
      : "Could not load that.";
    part("why").textContent = reason;
    const saving = queue.some((request) => request.saves);
    const lost = changes.length > 0 || page.querySelector(".notice.error") !== null;
    const state = document.getElementById("save-state");
    if (state) {
      state.textContent = saving ? "Saving…" : lost ? "Not saved" : hasUnsentText() ? "Not saved yet" : "Saved";
      state.classList.toggle("lost", state.textContent.startsWith("Not"));
    }
  }

  function whyItFailed(xhr) {
    if (xhr.status === 0) return "The server cannot be reached.";
    const isOurs = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    return isOurs ? xhr.responseText : `The server answered with error ${xhr.status}.`;
  }

  // The same button, or the next row's, which has slid into the place of one that was removed.
  const isUnderTheSameThumb = (button, last) => button && (button === last || (last?.isConnected === false && button.name === last.name));

  const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches("[data-live]")) return;
    event.preventDefault();
    if (form.matches("[data-auto=change]") && !typedIn.has(form)) return; // Enter, after its change was sent.
    const button = event.submitter;
    const values = new FormData(form, button);
    // Two quick taps on Undo are two steps. On most buttons the second would meet the opposite of the first.
    if (form.matches("[data-each-click]")) values.set("request_id", newRequestId());
    else if (event.timeStamp - lastTap.at < DOUBLE_TAP_MS && isUnderTheSameThumb(button, lastTap.button)) return;
    lastTap = { button, at: event.timeStamp };
    const method = button?.getAttribute("formmethod") ?? form.getAttribute("method");
    const target = button?.dataset.target ?? form.dataset.live;
    const named = button?.matches(".without-script") === false ? button : form.querySelector("[aria-label], label, button");
    if (!form.matches("[data-keep]")) typedIn.delete(form); // Such a form is used again as it was left.
    send({
      method,
      url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
      values,
      target: target || undefined,
      form,
      saves: method === "post" && (button?.name === "roll" || !form.matches("[data-preview]")),
      label: named.getAttribute("aria-label") ?? named.textContent.trim(),
    });
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (!link.matches("[data-live]") || link.hash) {
      if (!queue.some((request) => request.saves)) return;
      event.preventDefault();
      waitingLink = link; // Followed once the saves are through.
      return;
    }
    event.preventDefault();
    send({ method: "get", url: link.getAttribute("href"), target: link.dataset.live || undefined, label: link.href });
  });

  document.addEventListener("page:stale", () => {
    const isChoosing = CSS.supports("selector(:open)") && page.querySelector("select:open");
    if (!queue.length && !isChoosing) send({ method: "get", url: location.pathname + location.search, quiet: true });
  });

  document.addEventListener("input", ({ target }) => {
    const form = target.form;
    if (!form?.matches("[data-live]")) return;
    typedIn.add(form);
    if (target.dataset.clears) form.elements[target.dataset.clears].value = "";
    if (!form.matches("[data-auto='']")) return showState();
    // A menu or a tick is sent at once, typing after a pause.
    const submit = () => typedIn.has(form) && form.requestSubmit();
    if (target.matches("select, [type=checkbox], [type=radio]")) return submit();
    clearTimeout(pause);
    pause = setTimeout(submit, 250);
  });

  // A number that is saved waits until it is whole: for Enter, or for the field to be left.
  document.addEventListener("change", ({ target: { form } }) => {
    if (form?.matches("[data-auto=change]")) form.requestSubmit(); // At once: the tap that left it comes next.
  });

  document.addEventListener("focusout", ({ target }) => {
    const isAsSaved = target.value === target.defaultValue && !target.matches("[aria-invalid]");
    if (target.form?.matches("[data-auto=change]") && isAsSaved && typedIn.delete(target.form)) showState();
  });

  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, successful } }) => {
    const request = queue.shift();
    failed = failed.filter((earlier) => earlier.saves && earlier.label !== request.label);
    if (!successful && !request.quiet) {
      failed.push(request);
      reason = whyItFailed(xhr);
      part("sign-in").hidden = xhr.status !== 401;
      part("sign-in").search = `next=${encodeURIComponent(location.pathname)}`;
    }
    const textIsUnsaved = !successful || xhr.status === 422;
    if (textIsUnsaved && request.form?.matches(WITH_TEXT)) typedIn.add(request.form);
    showState();
    if (!successful || xhr.status >= 400) waitingLink = undefined; // There is something to read first.
    if (waitingLink && !queue.length) {
      location.href = waitingLink.href;
      waitingLink = undefined;
    }
  });

  document.addEventListener("htmx:timeout", () => {
    reason = "The server has not answered, so it may still arrive. Trying again is safe.";
    showState();
  });

  // Signing in from another tab replaces the token that this page was drawn with.
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (token && detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
  });

  part("retry").addEventListener("click", () => failed.splice(0).forEach(send));
  part("dismiss").addEventListener("click", () => {
    failed = [];
    showState();
  });

  window.addEventListener("beforeunload", (event) => {
    if (hasUnsentText() || queue.some((request) => request.saves)) event.preventDefault();
  });

  // An answer must not wipe out what has been typed, picked or unfolded since its request left.
  const isWaiting = (form) => typedIn.has(form) || queue.slice(1).some((request) => request.form === form);
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeNodeMorphed(old, fresh) {
      if (fresh.hasAttribute?.("data-unchanged")) return false;
      // A refresh that nobody asked for leaves the messages, and the form in hand, as they are.
      if (queue[0]?.quiet && (old.id === "notices" || old === document.activeElement.form)) return false;
      if (old.matches?.("li, tr") && !old.querySelector("select, input")) return !old.isEqualNode(fresh);
      if (old.tagName !== "FORM" || !old.querySelector("textarea, select, input:not([type=hidden])")) return true;
      return !isWaiting(old) || old === queue[0]?.form;
    },
    beforeAttributeUpdated(name, element) {
      if (name === "open") return false;
      const isEntry = ["value", "checked", "selected"].includes(name) && element.type !== "hidden";
      return !(isEntry && element.tagName !== "BUTTON" && isWaiting(element.form));
    },
  });
})();
