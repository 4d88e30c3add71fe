// Forms that send themselves (those with hx-trigger), drafts, and the words that say whether all is saved.
const Saving = (() => {
  const SAVES_ITSELF = "[hx-post][hx-trigger]:not([data-preview])";
  const KEEPALIVE_BYTES = 60_000; // Browsers refuse a larger keepalive request.
  const unsent = new Set(); // The forms that were edited since they were last sent.
  const revisions = new WeakMap(); // For each text's form, the checksums of the last texts that it sent.
  let isStepping = false;

  const send = (form) => unsent.delete(form) && form.isConnected && Queue.add(form);
  const flush = (except) =>
    unsent.forEach((form) => form !== except && form.matches(SAVES_ITSELF) && send(form));

  // One edit can fire several triggers, such as change and then submit. Only the first one sends it.
  function triggered(form, { type }) {
    if (type === "submit" && Edits.within(form).length && !Queue.of(form).length) unsent.add(form);
    if (!(isStepping && form.matches(SAVES_ITSELF))) send(form);
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.matches("[hx-trigger]")) unsent.add(form);
    showState();
  });
  document.addEventListener("focusout", ({ target: { form } }) => form?.matches(SAVES_ITSELF) && send(form));

  // Arrow keys step through a closed select, and each step fires change. It is saved on Enter or when left.
  document.addEventListener("keydown", ({ target, key, altKey }) => {
    if (!target.matches("select")) return;
    if (key === "Enter") send(target.form);
    isStepping = !altKey && ![" ", "Enter", "Tab"].includes(key);
    setTimeout(() => (isStepping = false));
  });

  // The same checksum as `revision` in characters/core/texts.py.
  function crc32(text) {
    let crc = ~0;
    for (const byte of new TextEncoder().encode(text)) {
      crc ^= byte;
      for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return String(~crc >>> 0);
  }

  // A save names the texts that this page has sent, or after a lost response they would look like a conflict.
  document.addEventListener("live:queueing", ({ detail: request }) => {
    const { form, control } = request;
    unsent.delete(form);
    if (!form?.matches(".text-form")) return;
    const { value, type } = form.elements.text;
    const sent = revisions.get(form) ?? [];
    request.values.push(...sent.map((each) => ["revision", each]));
    revisions.set(form, [...sent.slice(-20), crc32(type === "text" ? value.trim() : value)]);
    if (control.matches("[formaction]")) return;
    Object.assign(request, { key: Requests.subjectOf(form), keepsNotices: true });
  });

  // A phone may freeze or close a hidden page without warning, and only a keepalive request outlives it.
  function saveNow() {
    flush();
    for (const request of Edits.forms().filter((form) => form.matches(SAVES_ITSELF)).flatMap(Queue.of)) {
      const body = Requests.body(request);
      const keepalive = new Blob([...body.values()]).size < KEEPALIVE_BYTES;
      const headers = { "HX-Request": "true" };
      fetch(request.url, { method: "POST", body, keepalive, headers, redirect: "manual" }).catch(() => {});
    }
  }
  document.addEventListener("visibilitychange", () => document.hidden && saveNow());
  addEventListener("pagehide", saveNow);

  const hasText = (form) =>
    Edits.within(form).some((field) => field.matches("textarea, [type=text]") && field.value);
  const needsItsButton = (form) => form.matches("[hx-post]:not([hx-trigger], [data-keep])") && hasText(form);
  const isRefused = (form) => form.matches(SAVES_ITSELF) && !unsent.has(form) && !Queue.of(form).length;

  addEventListener("beforeunload", (event) => {
    const wouldBeLost = (form) => needsItsButton(form) || isRefused(form);
    if (Queue.isSaving() || Edits.forms().some(wouldBeLost)) event.preventDefault();
  });

  function stateOfThePage(forms) {
    if (Queue.isSaving()) return "Saving…";
    if (Failures.any() || forms.some(isRefused) || document.querySelector("#page .notice.error")) {
      return "Not saved";
    }
    const isPending = (form) =>
      form.matches(SAVES_ITSELF) ||
      (form.matches("[method=post]:not([hx-trigger], [data-keep])") &&
        Edits.within(form).some(({ value }) => value));
    return Drafts.isWaiting() || forms.some(isPending) ? "Not saved yet" : "Saved";
  }

  function stateOfAText(form) {
    if (Edits.within(form).length) return isRefused(form) ? "Not saved" : "Saving…";
    return revisions.has(form) ? "Saved" : "";
  }

  function showState() {
    for (const label of document.querySelectorAll(".save-state")) {
      const text = label.closest(".text-form");
      label.textContent = text ? stateOfAText(text) : stateOfThePage(Edits.forms());
      label.classList.toggle("lost", label.textContent.startsWith("Not"));
    }
  }
  document.addEventListener("live:changed", showState);

  return { triggered, flush };
})();
