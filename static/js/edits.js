// Tracks the fields that the user has edited and the server has not yet accepted, and keeps morphs off them.
const Edits = (() => {
  const FIELDS = "input, select, option, textarea";
  const edited = new Set();
  const isTick = (field) => ["checkbox", "radio"].includes(field.type);
  const stateOf = (field) => (isTick(field) ? field.checked : field.value);
  const within = (form) => [...edited].filter((field) => field.isConnected && field.form === form);
  const drop = (form) => within(form).forEach((field) => edited.delete(field));
  let landing = {}; // The request whose response is being morphed in.

  document.addEventListener("input", ({ target }) => target.form && edited.add(target), { capture: true });

  // A form that saves itself keeps its error through other responses, until its field gets a new value.
  function keepsItsError(form, fresh) {
    const refused = form.matches("[hx-trigger]") && form.querySelector("[aria-invalid=true]");
    const latest = refused && fresh.elements[refused.id];
    if (latest && latest.defaultValue !== refused.defaultValue) drop(form);
    return refused;
  }

  // If the option has gone, none is picked: another must not take its place unasked.
  function pickAgain({ form, name, value }) {
    const radios = [...form.querySelectorAll(`[type=radio][name="${name}"]`)];
    radios.forEach((radio) => (radio.checked = radio.value === value));
    if (!radios.some(({ checked }) => checked)) radios.forEach((radio) => edited.add(radio));
  }

  Object.assign(Idiomorph.defaults.callbacks, {
    beforeNodeMorphed(old, fresh) {
      if (!old.matches) return true;
      if (old.id === "notices" && landing.keepsNotices) return false;
      // Not hx-preserve: in Safari that detaches the element, and idiomorph then inserts a copy of it.
      if (fresh.matches("[data-preserve]")) {
        if (landing.saves) old.querySelectorAll("[hx-trigger^='page:stale']").forEach(Queue.redraw);
        return false;
      }
      // A field that is matched by position may now stand for something else.
      if (old.name !== fresh.name || (isTick(old) && old.value !== fresh.value)) edited.delete(old);
      const isAnotherForm = old.matches("form") && old !== landing.form;
      if (isAnotherForm && (old.matches(".text-form") || keepsItsError(old, fresh))) {
        return !within(old).length;
      }
      if (old === document.activeElement && old.type === "text" && old.value.trim() === fresh.value) {
        fresh.setAttribute("value", old.value); // The server has trimmed a space that was just typed.
      }
      // Skipping equal subtrees makes a morph much faster, but isEqualNode ignores what fields hold.
      return !old.isEqualNode(fresh) || old.matches(FIELDS) || !!old.querySelector(FIELDS);
    },
    beforeAttributeUpdated(name, element, change) {
      // HTMX would otherwise keep its listener on an element that has lost its attribute.
      if (change === "remove" && name.startsWith("hx-")) queueMicrotask(() => htmx.process(element));
      return name !== "open" && !(edited.has(element) && name === (isTick(element) ? "checked" : "value"));
    },
  });

  return {
    within,
    drop,
    forms: () => [...new Set([...edited].filter((field) => field.isConnected).map(({ form }) => form))],
    snapshot: (form) => new Map(within(form).map((field) => [field, stateOf(field)])),
    // A field that was edited again after the snapshot stays protected.
    accept({ form, control, edits }, isSentAgain) {
      const isUsedUp = (field) => field.matches(".real-dice") && control.matches("[data-rolls]");
      const isKept = (field) => (isSentAgain || form.matches("[data-keep]")) && !isUsedUp(field);
      edits?.forEach((state, field) => state === stateOf(field) && !isKept(field) && edited.delete(field));
    },

    // Returns what to call after the morph.
    beforeMorph(request) {
      landing = request;
      // A choice among several is lost when the morph marks another option, which nobody has edited.
      const menus = [...edited].filter((field) => field.matches("select")).map((menu) => [menu, menu.value]);
      const radios = [...edited].filter((field) => field.isConnected && field.matches("[type=radio]:checked"))
        .map(({ form, name, value }) => ({ form, name, value }));
      return () => {
        menus.forEach(([menu, value]) => edited.has(menu) && (menu.value = value));
        radios.forEach(pickAgain);
        if (request.xhr.status !== 422) return;
        document.querySelectorAll("[aria-invalid=true]").forEach((field) => edited.add(field));
      };
    },
  };
})();
