// Forms that send themselves, and the words that say whether all is saved.
(() => {
  const PREVIEW_PAUSE_MS = 250;
  const TEXT_PAUSE_MS = 900;
  const KEEPALIVE_BYTES = 60_000; // Browsers refuse more.
  const SAVES_ITSELF = "[data-autosave], [data-auto][method=post]:not([data-preview])";
  const unsent = new Map(); // Each form whose last edit has not been sent, with its timer.
  const revisions = new WeakMap(); // Of a text: the versions that this page has shown or sent.
  let isStepping = false;

  // As `core.texts.revision` on the server.
  function crc32(text) {
    let crc = ~0;
    for (const byte of new TextEncoder().encode(text)) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return String(~crc >>> 0);
  }

  // If the answer to one save is lost, the next must not take our own text for someone else's.
  function withRevisions(form, button) {
    const { value, type } = form.elements.text;
    const known = revisions.get(form) ?? [];
    revisions.set(form, [
      ...known.slice(0, 1),
      ...known.slice(1).slice(-50),
      crc32(type === "text" ? value.trim() : value),
    ]);
    const { values } = Requests.fromForm(form, button);
    return {
      values: [...values, ...known.map((each) => ["revision", each])],
      isText: !button?.hasAttribute("formaction"),
    };
  }

  function send(form, button) {
    clearTimeout(unsent.get(form));
    unsent.delete(form);
    if (!form.isConnected) return undefined;
    if (!form.matches("[data-autosave]")) return Live.submit(form, button);
    const more = withRevisions(form, button);
    return Live.submit(form, button, more.isText ? { ...more, key: Requests.meaningOf(form) } : more);
  }

  const flush = () =>
    [...unsent.keys()].filter((form) => form.matches(SAVES_ITSELF)).map((form) => send(form));

  document.addEventListener("beforeinput", ({ target: { form } }) => {
    if (form?.matches("[data-autosave]") && !Edits.within(form).length) revisions.delete(form);
  });

  // Arrow keys and letters step through a closed menu, and each step is a change.
  document.addEventListener("keydown", ({ target, key, altKey }) => {
    if (!target.matches("select")) return;
    if (key === "Enter" && unsent.has(target.form)) send(target.form);
    isStepping = !altKey && ![" ", "Enter", "Tab"].includes(key);
    setTimeout(() => (isStepping = false));
  });

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (target.dataset.clears) form.elements[target.dataset.clears].value = "";
    if (form?.matches("[data-auto], [data-autosave]")) {
      const isText = form.matches("[data-autosave]");
      const isPicked = target.matches("select, [type=checkbox], [type=radio]");
      // A number that is saved, or a menu under the arrow keys, waits for Enter or for the field to be left.
      const waits = form.dataset.auto === "change" || (isStepping && form.matches(SAVES_ITSELF));
      if (isText && !revisions.has(form)) {
        revisions.set(form, [form.querySelector("input[name=revision]").value]);
      }
      clearTimeout(unsent.get(form));
      unsent.set(form, waits ? 0 : setTimeout(send, isText ? TEXT_PAUSE_MS : PREVIEW_PAUSE_MS, form));
      target.toggleAttribute("data-unsent", isPicked && waits);
      if (isPicked && !waits) send(form);
    }
    showState();
  });

  document.addEventListener("focusout", ({ target: { form } }) => {
    if (unsent.has(form) && form.matches(SAVES_ITSELF)) send(form);
  });

  document.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter } = event;
      if (!form.matches("[data-auto], [data-autosave]") || submitter?.matches("[data-leaves]")) return;
      event.preventDefault();
      const button = submitter?.matches(".without-script") ? undefined : submitter;
      if (button || Edits.within(form).length) send(form, button);
    },
    { capture: true },
  );

  document.addEventListener("live:flush", flush);

  // A phone may freeze or close a hidden page without another word, and only keepalive outlives it.
  function saveNow() {
    const edited = Edits.forms().filter((form) => form.matches(SAVES_ITSELF));
    for (const request of edited.map((form) => send(form))) {
      const body = Requests.body(request);
      const keepalive = new Blob([...body.values()]).size < KEEPALIVE_BYTES;
      fetch(request.url, {
        method: "POST",
        body,
        keepalive,
        redirect: "manual",
        headers: { "HX-Request": "true" },
      }).catch(() => {});
    }
  }
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  window.addEventListener("pagehide", saveNow);

  // Text in a form that has a button of its own is a draft until that is pressed.
  const isDraft = (form) =>
    form.matches("[data-live][method=post]:not([data-auto], [data-autosave], [data-keep])") &&
    (form.matches(".menu") ||
      Edits.within(form).some((control) => control.matches("textarea, [type=text]") && control.value));

  const isRefused = (form) => form.matches(SAVES_ITSELF) && !unsent.has(form) && !Live.isSending(form);

  window.addEventListener("beforeunload", (event) => {
    if (Live.isSaving() || Edits.forms().some((form) => isDraft(form) || isRefused(form))) {
      event.preventDefault();
    }
  });

  function showState() {
    const forms = Edits.forms();
    const show = (element, words) => {
      element.textContent = words;
      element.classList.toggle("lost", words.startsWith("Not"));
    };
    for (const element of document.querySelectorAll("[data-text-state]")) {
      const form = element.closest("form");
      show(
        element,
        !forms.includes(form)
          ? (revisions.has(form) ? "Saved" : "")
          : isRefused(form)
          ? "Not saved"
          : "Saving…",
      );
    }
    const isLost = Failures.any() || forms.some(isRefused) || document.querySelector("#page .notice.error");
    const isSaving = Live.isSaving() ||
      [...unsent].some(([form, timer]) => timer && form.matches(SAVES_ITSELF));
    const isUnsent = forms.some((form) => isDraft(form) || (unsent.has(form) && form.matches(SAVES_ITSELF)));
    const state = document.getElementById("save-state");
    if (state) {
      show(state, isSaving ? "Saving…" : isLost ? "Not saved" : isUnsent ? "Not saved yet" : "Saved");
    }
  }
  document.addEventListener("live:changed", showState);
  showState();
})();
